// Scrolls through any number of lines of one height. Only those in sight have elements.

import { div, reconcile } from 'heapsnap/dom.js';

/** As in table.css. */
const LINE_HEIGHT = 24;
const SPARE_LINES = 4;
/** Browsers cap an element's height, so a longer table scrolls faster than its scroll bar. */
const TALLEST_TABLE = 8_000_000;

export class Scroller {
  #lines = div('lines');
  body = div('body', this.#lines);
  #length = 0;

  /**
   * @param {HTMLElement} window the element that scrolls
   * @param {HTMLElement} head stays at its top
   */
  constructor(window, head) {
    this.window = window;
    this.head = head;
  }

  /** The height that shows lines, and how many pixels of lines pass for each one scrolled. */
  #geometry() {
    const full = this.#length * LINE_HEIGHT;
    const sight = this.window.clientHeight - this.head.offsetHeight;
    const height = Math.min(full, TALLEST_TABLE);
    return { height, sight, speed: full > height ? (full - sight) / (height - sight) : 1 };
  }

  get linesInSight() {
    return Math.floor(this.#geometry().sight / LINE_HEIGHT);
  }

  /**
   * @param {number} length
   * @param {(index: number) => HTMLElement} elementAt
   */
  draw(length, elementAt) {
    this.#length = length;
    const { height, sight, speed } = this.#geometry();
    this.body.style.height = `${height}px`;
    const top = this.window.scrollTop * speed;
    const first = Math.max(Math.floor(top / LINE_HEIGHT) - SPARE_LINES, 0);
    const end = Math.min(Math.ceil((top + sight) / LINE_HEIGHT) + SPARE_LINES, length);
    this.#lines.style.top = `${this.window.scrollTop - top + first * LINE_HEIGHT}px`;
    reconcile(
      this.#lines,
      Array.from({ length: end - first }, (_, at) => elementAt(first + at)),
    );
  }

  clear() {
    this.#lines.replaceChildren();
  }

  /** @param {number} index */
  reveal(index) {
    const { sight, speed } = this.#geometry();
    const [top, wanted] = [this.window.scrollTop * speed, index * LINE_HEIGHT];
    if (wanted < top) this.window.scrollTop = Math.floor(wanted / speed);
    else if (wanted + LINE_HEIGHT > top + sight) {
      this.window.scrollTop = Math.ceil((wanted + LINE_HEIGHT - sight) / speed);
    }
  }
}
