// What stands in for an answer: that it is awaited, that it is empty, or why there is none.

/** @import {Child} from './dom.js' */
import { button, div, fill, html, span } from 'heapsnap/dom.js';
import { whenChanged } from 'heapsnap/store.js';

const RETRY_MS = 3000;

/** @type {(kind: 'loading' | 'empty' | 'error', title: string, ...rest: Child[]) => HTMLElement} */
export const notice = (kind, title, ...details) =>
  html(
    'div',
    { class: `notice ${kind}`, role: kind === 'error' ? 'alert' : 'status' },
    html('strong', {}, title),
    ...details.map((detail) => detail && html('p', {}, detail)),
  );

/** A query that a report has no answer to. */
export class NotInReport extends Error {}

/** @type {(error: unknown, retry: () => void) => HTMLElement} */
export const failure = (error, retry) =>
  error instanceof NotInReport
    ? notice('empty', 'Cut from this report', error.message)
    : notice('error', 'That did not work', messageOf(error), button('Try again', retry));

/** @type {(error: unknown) => string} */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** An element that shows the result of the latest request, and meanwhile that it is waiting. */
export class Slot {
  #latest = 0;

  /** @param {string} className */
  constructor(className) {
    this.element = div(className);
  }

  /** @param {Child[]} children */
  show(...children) {
    this.#latest++;
    fill(this.element, ...children);
  }

  /**
   * @template Answer
   * @param {string} activity
   * @param {() => Promise<Answer>} request
   * @param {(answer: Answer) => Child[]} render
   */
  async load(activity, request, render) {
    this.show(notice('loading', activity));
    const mine = this.#latest;
    try {
      const answer = await request();
      if (mine === this.#latest) this.show(...render(answer));
    } catch (error) {
      const retry = () => this.load(activity, request, render);
      if (mine === this.#latest) this.show(failure(error, retry));
    }
  }
}

/** Says why part of a view is missing, and asks for it again in a while. */
export class RetryBar {
  element = html('div', { class: 'retry-bar', role: 'alert', hidden: true });
  #timer = 0;

  /**
   * @param {unknown} error
   * @param {() => void} retry
   */
  show(error, retry) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.element.isConnected && retry(), RETRY_MS);
    // A new button would take the focus from the old one, and be announced again.
    if (!this.element.hidden) return;
    fill(this.element, span('more', messageOf(error)), button('Try again', retry));
    this.element.hidden = false;
  }

  hide() {
    clearTimeout(this.#timer);
    this.element.hidden = true;
  }
}

/**
 * A function that asks whenever `read` gives another query, for a part that has no room to say
 * that it failed: it asks again in a while. Until the answer comes, `show` is given none.
 * @template Query
 * @param {Element} element
 * @param {() => Query} read
 * @param {(query: Query) => Promise<any>} ask
 * @param {(answer?: any) => void} show
 */
export function followQuietly(element, read, ask, show) {
  /** @param {Query} query */
  async function load(query) {
    const isWanted = () => JSON.stringify(query) === JSON.stringify(read());
    try {
      const answer = await ask(query);
      if (isWanted()) show(answer);
    } catch (error) {
      if (error instanceof NotInReport) return;
      setTimeout(() => element.isConnected && isWanted() && load(query), RETRY_MS);
    }
  }
  return whenChanged(read, (query) => {
    show();
    load(query);
  });
}
