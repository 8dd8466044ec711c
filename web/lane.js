// A strip with an axis. The wheel, + and − zoom; Shift and the arrow keys pan; 0 shows it all.

/** @import {Child} from './dom.js' */
import { button, div, fill, html, span, styled } from 'heapsnap/dom.js';
import { formatTime } from 'heapsnap/format.js';

const DRAG_PIXELS = 4;

export class Lane {
  content = div('lane-content');
  #ticks = div('ticks');
  #selection = div('lane-selection');
  #whole = [0, 1];
  #sight = [0, 1];

  /**
   * @param {string} label
   * @param {() => void} draw
   * @param {(from: number, to: number) => void} [onDrag]
   * @param {Child} [tools]
   */
  constructor(label, draw, onDrag, tools) {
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
    const zoom = div(
      'zoom',
      button('+', () => this.#move(0.5), { 'aria-label': 'Zoom in' }),
      button('−', () => this.#move(2), { 'aria-label': 'Zoom out' }),
    );
    const heading = div('lane-label', html('strong', {}, label), zoom, tools);
    this.element = div('lane', heading, this.track);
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
      const range = event.type === 'pointerup' && rangeTo(event);
      if (range) this.onDrag?.(range[0], range[1]);
      this.draw();
    };
    const { signal } = drag;
    addEventListener('pointermove', (event) => rangeTo(event) && this.mark(rangeTo(event)), {
      signal,
    });
    addEventListener('pointerup', finish, { signal });
    addEventListener('pointercancel', finish, { signal });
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
