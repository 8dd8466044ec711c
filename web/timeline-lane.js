// The lane that has a timeline's bars, and the time range that is chosen in it.

/** @import {Context, View} from './types.js' */
import { button, div, fill, html, span, svg } from 'heapsnap/dom.js';
import { formatSize } from 'heapsnap/format.js';
import { Lane } from 'heapsnap/lane.js';
import { currentRange, currentSnapshot, viewHasRange } from 'heapsnap/state.js';
import { whenChanged } from 'heapsnap/store.js';

const BAR_WIDTH = 3;

/** @type {(context: Context) => View} */
export function timelineLane(context) {
  const { store, source, snapshots } = context;
  const samples = () => snapshots[currentSnapshot(context)].samples;
  const duration = () => samples().at(-1)?.[0] ?? 0;

  /** @param {(number | null)[]} times the two ends; null leaves one open */
  function choose(times) {
    const ends = times.map((time) => (time === null ? '' : Number(Math.max(time, 0).toFixed(2))));
    const view = viewHasRange(store) ? store.get('view') : 'summary';
    store.go({ view, range: ends.every((end) => end === '') ? '' : ends.join('-') });
  }
  /** @param {boolean} isFinal until then, ends in the wrong order may be only half typed */
  function chooseTyped(isFinal) {
    const [from, to] = ends.map(({ value }) => (value === '' ? null : Number(value)));
    const isBackwards = from !== null && to !== null && from > to;
    for (const input of ends) input.ariaInvalid = String(isBackwards && !isFinal);
    if (!isBackwards) choose([from, to]);
    else if (isFinal) choose([to, from]);
    if (isFinal) showRange();
  }
  /** @type {HTMLInputElement[]} */
  const ends = ['From', 'To'].map((title) =>
    html('input', {
      type: 'number',
      min: 0,
      step: 'any',
      placeholder: title,
      'aria-label': `${title}, in milliseconds`,
      change: () => chooseTyped(false),
      keydown: ({ key }) => key === 'Enter' && chooseTyped(true),
      focusout: ({ relatedTarget }) =>
        ends[0].ariaInvalid === 'true' && !ends.includes(relatedTarget) && chooseTyped(true),
    }),
  );
  const clear = button('All', () => choose([]), { title: 'Select the whole recording' });
  function showRange() {
    const range = currentRange(store);
    ends.forEach((input, at) => {
      // To set the same text again would move the cursor.
      const text = String(range?.[at] ?? '');
      if (input.value !== text) input.value = text;
      input.ariaInvalid = 'false';
    });
    clear.disabled = !range;
    draw();
  }
  const scale = span('lane-scale');

  function draw() {
    /** @type {Map<number, number>} bytes by column; samples that share one add up */
    const columns = new Map();
    for (const [time, size] of samples()) {
      const x = Math.floor(lane.pixelOf(time) / BAR_WIDTH) * BAR_WIDTH;
      if (size && x >= 0 && x <= lane.track.clientWidth)
        columns.set(x, (columns.get(x) ?? 0) + size);
    }
    // The tallest bar usually holds all that is older than the recording, and would flatten the rest.
    const [tallest = 1, second = tallest] = [...columns.values()].sort((a, b) => b - a);
    const full = Math.min(tallest, second * 1.25);
    const bars = [...columns].map(([x, size]) => {
      const height = Math.max(100 * Math.min(size / full, 1), 3);
      const box = { x, y: `${100 - height}%`, width: BAR_WIDTH, height: `${height}%` };
      return svg('rect', box, svg('title', {}, `${formatSize(size)} still alive`));
    });
    fill(scale, columns.size > 0 && `full height: ${formatSize(full)}`);
    fill(lane.content, svg('svg', { class: 'bars' }, ...bars), scale);
    lane.drawTicks();
    lane.mark(currentRange(store)?.map((end, at) => end ?? at * duration() * 2));
  }
  const lane = source.cut
    ? new Lane('Timeline', draw)
    : new Lane('Timeline', draw, (...times) => choose(times), div('range', ...ends, 'ms', clear));
  const { element } = lane;
  const followSnapshot = whenChanged(
    () => currentSnapshot(context),
    () => {
      element.hidden = samples().length === 0;
      lane.setExtent(-duration() / 100, duration() * 1.02);
    },
  );
  const followRange = whenChanged(() => [currentSnapshot(context), currentRange(store)], showRange);
  return {
    element,
    update() {
      followSnapshot();
      followRange();
    },
  };
}
