// The swimlanes: a block for each snapshot, and a timeline's bars, each on an axis that zooms.

/** @import {Context, View} from './types.js' */
import { button, div, fill, html, span, styled, svg } from 'heapsnap/dom.js';
import { formatSize, formatTime, snapshotTitle } from 'heapsnap/format.js';
import {
  currentBase,
  currentRange,
  currentSnapshot,
  viewHasRange,
  whenChanged,
} from 'heapsnap/store.js';

const DRAG_PIXELS = 4;
const BLOCK_WIDTH = 132;
const BAR_WIDTH = 3;

/** A strip with an axis. The wheel, + and − zoom; Shift and the arrow keys pan; 0 shows it all. */
class Lane {
  content = div('lane-content');
  #ticks = div('ticks');
  #selection = div('lane-selection');
  #whole = [0, 1];
  #sight = [0, 1];

  /**
   * @param {string} label
   * @param {() => void} draw
   * @param {(from: number, to: number) => void} [onDrag]
   */
  constructor(label, draw, onDrag) {
    this.draw = draw;
    this.onDrag = onDrag;
    const attributes = {
      class: onDrag ? 'track draggable' : 'track',
      role: 'group',
      'aria-label': label,
      title: `${onDrag ? 'Drag to select a range. ' : ''}Scroll to zoom, and with Shift to pan.`,
      tabindex: 0,
      wheel: this.#onWheel.bind(this),
      keydown: this.#onKey.bind(this),
      pointerdown: this.#onPress.bind(this),
    };
    this.track = html('div', attributes, this.#ticks, this.content, this.#selection);
    this.zoomButtons = div(
      'zoom',
      button('+', () => this.#move(0.5), { 'aria-label': 'Zoom in' }),
      button('−', () => this.#move(2), { 'aria-label': 'Zoom out' }),
    );
    new ResizeObserver(draw).observe(this.track);
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  setExtent(from, to) {
    this.#whole = this.#sight = [from, Math.max(to, from + 1e-3)];
  }

  /** @param {number} time */
  pixelOf(time) {
    const [from, to] = this.#sight;
    return ((time - from) / (to - from)) * this.track.clientWidth;
  }

  /** @param {MouseEvent} event */
  #shareAt(event) {
    const { left, width } = this.track.getBoundingClientRect();
    return Math.min(Math.max((event.clientX - left) / width, 0), 1);
  }

  /** @param {MouseEvent} event */
  #timeAt(event) {
    const [from, to] = this.#sight;
    return from + this.#shareAt(event) * (to - from);
  }

  /** Scales what is in sight about `anchor`, and shifts it by `shift`; both are shares of it. */
  #move(scale = 1, anchor = 0.5, shift = 0) {
    const [[first, last], [from, to]] = [this.#whole, this.#sight];
    const length = Math.min(Math.max((to - from) * scale, (last - first) / 1e4), last - first);
    const wanted = from + (to - from - length) * anchor + length * shift;
    const start = Math.min(Math.max(wanted, first), last - length);
    this.#sight = [start, start + length];
    this.draw();
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    event.preventDefault();
    const pans = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    if (pans) this.#move(1, 0, (event.deltaX || event.deltaY) / this.track.clientWidth);
    else this.#move(1.003 ** event.deltaY, this.#shareAt(event));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    /** @type {Record<string, number[]>} */
    const moves = {
      '+': [0.5],
      '=': [0.5],
      '-': [2],
      0: [Infinity],
      ArrowLeft: [1, 0, -0.2],
      ArrowRight: [1, 0, 0.2],
    };
    if (!(event.key in moves) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.#move(...moves[event.key]);
  }

  /** @param {PointerEvent} press */
  #onPress(press) {
    if (press.button !== 0 || !this.onDrag) return;
    const drag = new AbortController();
    /** @param {PointerEvent} event */
    const rangeTo = (event) =>
      Math.abs(event.clientX - press.clientX) > DRAG_PIXELS
        ? [this.#timeAt(press), this.#timeAt(event)].sort((a, b) => a - b)
        : undefined;
    /** @param {PointerEvent} event */
    const finish = (event) => {
      drag.abort();
      const range = rangeTo(event);
      if (!range) return;
      this.onDrag?.(range[0], range[1]);
      this.draw();
    };
    const { signal } = drag;
    addEventListener('pointermove', (event) => rangeTo(event) && this.mark(rangeTo(event)), {
      signal,
    });
    addEventListener('pointerup', finish, { signal });
    addEventListener('pointercancel', () => drag.abort(), { signal });
  }

  /** @param {number[]} [range] */
  mark(range) {
    this.#selection.hidden = !range;
    const [left, right] = (range ?? []).map((time) => this.pixelOf(time));
    if (range) styled(this.#selection, { left: `${left}px`, width: `${right - left}px` });
  }

  /** @param {[number, string][]} [ticks] by default, round times */
  drawTicks(ticks = this.#roundTimes()) {
    /** @param {[number, string]} tick */
    const element = ([time, text]) => styled(span('', text), { left: `${this.pixelOf(time)}px` });
    fill(this.#ticks, ...ticks.map(element));
  }

  #roundTimes() {
    const [from, to] = this.#sight;
    const rough = (to - from) / Math.max(this.track.clientWidth / 90, 1);
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
    /** @type {[number, string][]} */
    const ticks = [];
    for (let at = Math.max(Math.ceil(from / step), 0); at * step <= to; at++) {
      ticks.push([at * step, formatTime(at * step)]);
    }
    return ticks;
  }
}

/** @type {(context: Context) => View} */
export function snapshotLane(context) {
  const { store, source, snapshots } = context;
  const isTimed = snapshots[0].time_ms !== null;
  const times = snapshots.map(({ time_ms }, at) => (isTimed ? Number(time_ms) : at));
  const largest = Math.max(...snapshots.map(({ total_size }) => total_size), 1);

  /** @type {(snapshot: number, change?: object) => void} */
  const choose = (snapshot, change) => {
    const view = store.get('view') === 'leaks' ? 'summary' : store.get('view');
    store.go({ view, snapshot, focus: '', ...change });
  };
  const blocks = snapshots.map(({ name, total_size }, at) => {
    const level = styled(span('level'), { height: `${(100 * total_size) / largest}%` });
    const text = [
      span('block-title', snapshotTitle(at)),
      html('strong', {}, formatSize(total_size)),
    ];
    const attributes = { class: 'block', title: name, click: () => choose(at) };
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
    choose(snapshot, base === undefined ? {} : { view: 'comparison', base });
  }

  function draw() {
    const [current, isComparing] = [currentSnapshot(context), store.get('view') === 'comparison'];
    const { pixels, room, width } = layOut();
    lane.track.style.setProperty('--room', `${room}px`);
    blocks.forEach((block, at) => {
      styled(block, { left: `${pixels[at] - width / 2}px`, width: `${width}px` });
      block.ariaPressed = String(at === current);
      block.classList.toggle('base', isComparing && at === currentBase(context));
    });
    lane.drawTicks(
      isTimed ? undefined : snapshots.map(({ name }, at) => [at, room > 60 ? name : '']),
    );
    lane.mark();
  }
  const lane = new Lane('Snapshots', draw, chooseTouched);
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const margin = isTimed ? (last - first) / 12 : Math.max(0.5, last / 12);
  lane.setExtent(first - margin, last + margin);
  lane.track.classList.toggle('untimed', !isTimed);
  fill(lane.content, ...blocks);
  const hint = span('muted', 'Drag over two to compare');
  const label = div('lane-label', html('strong', {}, 'Snapshots'), lane.zoomButtons, hint);
  const update = whenChanged(
    () => [store.get('snapshot'), store.get('base'), store.get('view')],
    draw,
  );
  return { element: div('lane', label, lane.track), update };
}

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
  const lane = new Lane(
    'Timeline',
    draw,
    source.cut ? undefined : (from, to) => choose([from, to]),
  );
  const range = !source.cut && div('range', ...ends, 'ms', clear);
  const label = div('lane-label', html('strong', {}, 'Timeline'), lane.zoomButtons, range);
  const element = div('lane', label, lane.track);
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
