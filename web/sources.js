// Where answers come from: the local server, or a notebook's kernel.

/** @import {Source} from './types.js' */

/** @param {any} answer */
export function unlessFailed(answer) {
  if ('error' in answer) throw new Error(answer.error);
  return answer;
}

/** @returns {Source} */
export function serverSource() {
  return {
    has: () => true,
    async ask(query) {
      const request = { method: 'POST', body: JSON.stringify(query) };
      const response = await fetch(`query${location.search}`, request).catch(() => {
        throw new Error('The server does not answer. Is “heapsnap explore” still running?');
      });
      if (!response.ok) throw new Error(await response.text());
      return unlessFailed(await response.json());
    },
  };
}

/**
 * By way of widget.js, which has this page in a frame.
 * @returns {Source}
 */
export function notebookSource() {
  /** @type {Map<number, (answer: unknown) => void>} */
  const waiting = new Map();
  addEventListener('message', ({ source, data }) => {
    if (source !== parent) return;
    waiting.get(data.ticket)?.(data.answer);
    waiting.delete(data.ticket);
  });
  return {
    has: () => true,
    ask(query) {
      // Every view of a widget hears every answer, so a counter would not do.
      const ticket = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
      const answer = new Promise((resolve) => waiting.set(ticket, resolve));
      parent.postMessage({ ticket, query }, '*');
      return answer.then(unlessFailed);
    },
  };
}
