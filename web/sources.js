// Where answers come from: the local server, a notebook's kernel, or the report's own page.

/** @import {Query, Row, Source} from './types.js' */
import { NotInReport } from 'heapsnap/dom.js';

/** @param {any} answer */
function unlessFailed(answer) {
  if ('error' in answer) throw new Error(answer.error);
  return answer;
}

/** @returns {Source} */
export function serverSource() {
  return {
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
    ask(query) {
      // Every view of a widget hears every answer, so a counter would not do.
      const ticket = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
      const answer = new Promise((resolve) => waiting.set(ticket, resolve));
      parent.postMessage({ ticket, query }, '*');
      return answer.then(unlessFailed);
    },
  };
}

/**
 * As `stored_key` in src/commands/explorer/stored_answers.cpp.
 * @param {Query} query
 */
const reportKey = (query) =>
  ['kind', 'snapshot', 'base', 'class', 'node', 'reference'].map((name) => query[name]).join('/');

/**
 * The few rows of a report's list, filtered and ordered as the server would.
 * @param {Row[]} rows
 * @param {Query} query
 */
function arranged(rows, query) {
  const column = String(query.sort);
  const wanted = String(query.filter ?? '').toLowerCase();
  const kept = rows.filter((row) => row.label.toLowerCase().includes(wanted));
  if (kept.length && column in kept[0]) {
    const sign = column === 'label' || column === 'distance' ? 1 : -1;
    /** @param {Row} row */
    const value = (row) =>
      column === 'label' && query.class !== undefined ? Number(row.id) : (row[column] ?? Infinity);
    kept.sort((a, b) => sign * (Number(value(a) > value(b)) - Number(value(a) < value(b))));
  }
  if (query.reverse) kept.reverse();
  return kept.sort((a, b) => Number(b.on_path ?? false) - Number(a.on_path ?? false));
}

/**
 * @param {{cut: Source['cut'], answers: [string, any][]}} report
 * @returns {Source}
 */
export function reportSource({ cut, answers }) {
  const stored = new Map(answers);
  return {
    cut,
    async ask(query) {
      const answer = stored.get(reportKey(query));
      if (!answer || query.only || query.range) {
        throw new NotInReport('Run “heapsnap explore” on the files to see everything.');
      }
      if (!answer.columns) return unlessFailed(answer);
      /** @param {unknown[]} values */
      const unpack = (values) => Object.fromEntries(values.map((v, at) => [answer.columns[at], v]));
      const rows = arranged(answer.rows.map(unpack), query);
      const start = Number(query.start);
      return {
        total: rows.length,
        cut: answer.total - answer.rows.length,
        rows: rows.slice(start, start + Number(query.count)),
      };
    },
  };
}
