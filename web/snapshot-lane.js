// The lane that has a block for each snapshot.

/** @import {Context, View} from './types.js' */
import { fill, html, span, styled } from 'heapsnap/dom.js';
import { formatSize, snapshotTitle } from 'heapsnap/format.js';
import { Lane } from 'heapsnap/lane.js';
import { currentBase, currentSnapshot, showSnapshot } from 'heapsnap/state.js';
import { whenChanged } from 'heapsnap/store.js';

const BLOCK_WIDTH = 132;

/** @type {(context: Context) => View} */
export function snapshotLane(context) {
  const { store, source, snapshots } = context;
  const isTimed = snapshots[0].time_ms !== null;
  const times = snapshots.map(({ time_ms }, at) => (isTimed ? Number(time_ms) : at));
  const largest = Math.max(...snapshots.map(({ total_size }) => total_size), 1);

  const blocks = snapshots.map(({ name, total_size }, at) => {
    const level = styled(span('level'), { height: `${(100 * total_size) / largest}%` });
    const text = [
      span('block-title', snapshotTitle(at)),
      html('strong', {}, formatSize(total_size)),
    ];
    const attributes = { class: 'block', title: name, click: () => showSnapshot(store, at) };
    return html('button', attributes, level, ...text);
  });

  /** Each block's middle, the room that each has, and its width. */
  function layOut() {
    const pixels = times.map((time) => lane.pixelOf(time));
    const gaps = pixels.slice(1).map((pixel, at) => Math.abs(pixel - pixels[at]) - 4);
    const room = Math.min(lane.track.clientWidth, ...gaps);
    return { pixels, room, width: Math.max(Math.min(BLOCK_WIDTH, room), 6) };
  }

  /** @type {(from: number, to: number) => void} */
  function chooseTouched(from, to) {
    const { pixels, width } = layOut();
    const [left, right] = [lane.pixelOf(from) - width / 2, lane.pixelOf(to) + width / 2];
    const touched = [...pixels.keys()].filter((at) => left <= pixels[at] && pixels[at] <= right);
    const snapshot = touched.pop();
    if (snapshot === undefined) return;
    const base = touched.find((at) => source.has({ kind: 'changes', snapshot, base: at }));
    showSnapshot(store, snapshot, base === undefined ? {} : { view: 'comparison', base });
  }

  function draw() {
    const [current, view] = [currentSnapshot(context), store.get('view')];
    const { pixels, room, width } = layOut();
    lane.track.style.setProperty('--room', `${room}px`);
    blocks.forEach((block, at) => {
      styled(block, { left: `${pixels[at] - width / 2}px`, width: `${width}px` });
      block.ariaPressed = String(view !== 'leaks' && at === current);
      block.classList.toggle('base', view === 'comparison' && at === currentBase(context));
    });
    lane.drawTicks(
      isTimed ? undefined : snapshots.map(({ name }, at) => [at, room > 60 ? name : '']),
    );
    lane.mark();
  }
  const hint = span('muted', 'Drag over two to compare');
  const lane = new Lane('Snapshots', draw, chooseTouched, hint);
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const margin = isTimed ? (last - first) / 12 : Math.max(0.5, last / 12);
  lane.setExtent(first - margin, last + margin);
  lane.track.classList.toggle('untimed', !isTimed);
  fill(lane.content, ...blocks);
  const update = whenChanged(
    () => [store.get('snapshot'), store.get('base'), store.get('view')],
    draw,
  );
  return { element: lane.element, update };
}
