// Answers from what a report has stored in its own page.

/** @import {Page, Query, Row, Source} from './types.js' */
import { NotInReport } from 'heapsnap/notices.js';
import { unlessFailed } from 'heapsnap/sources.js';

/**
 * As `stored_key` in src/commands/explorer/stored_answers.cpp.
 * @param {Query} query
 */
const reportKey = (query) =>
  ['kind', 'snapshot', 'base', 'class', 'node', 'reference'].map((name) => query[name]).join('/') +
  (query.by ?? '') +
  (query.owner ?? '');

/**
 * The few rows of a list, filtered and ordered as the server would.
 * @param {Row[]} rows
 * @param {Query} query
 */
function arranged(rows, query) {
  const column = String(query.sort);
  const wanted = String(query.filter ?? '').toLowerCase();
  const kept = rows.filter((row) => row.label.toLowerCase().includes(wanted));
  if (kept.some((row) => column in row)) {
    const sign = column === 'label' || column === 'distance' ? 1 : -1;
    /** @param {Row} row */
    const value = (row) =>
      column === 'label' && query.class !== undefined
        ? Number(row.id)
        : (row[column] ?? sign * Infinity);
    kept.sort((a, b) => sign * (Number(value(a) > value(b)) - Number(value(a) < value(b))));
  }
  if (query.reverse) kept.reverse();
  return kept.sort((a, b) => Number(b.on_path ?? false) - Number(a.on_path ?? false));
}

/**
 * Answers a query for part of a list whose rows are all here.
 * @param {Row[]} all
 * @param {Query & {find?: number[]}} query
 * @returns {Page}
 */
function pageOfRows(all, query) {
  const rows = arranged(all, query);
  const start = Number(query.start);
  return {
    total: rows.length,
    rows: rows.slice(start, start + Number(query.count)),
    positions: rows.flatMap(({ key }, at) => (query.find?.includes(key) ? [at] : [])),
  };
}

/**
 * @param {{cut: Source['cut'], answers: [string, any][]}} report
 * @returns {Source}
 */
export function reportSource({ cut, answers }) {
  const stored = new Map(answers);
  /** @param {Query} query */
  const has = (query) => stored.has(reportKey(query)) && !query.only && !query.range;
  return {
    cut,
    has,
    async ask(query) {
      if (!has(query)) {
        throw new NotInReport('Run “heapsnap explore” on the files to see everything.');
      }
      const answer = unlessFailed(stored.get(reportKey(query)));
      if (!answer.columns) return answer;
      /** @param {unknown[]} values */
      const unpack = (values) => Object.fromEntries(values.map((v, at) => [answer.columns[at], v]));
      const page = pageOfRows(answer.rows.map(unpack), query);
      return { ...page, cut: answer.total - answer.rows.length };
    },
  };
}
