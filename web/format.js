// Figures and names as people read them.

/** @import {Frame, Row} from './types.js' */
import { div, html, span, styled } from 'heapsnap/dom.js';

const WHOLE_NUMBERS = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });

/** @param {number} number */
export const formatCount = (number) => WHOLE_NUMBERS.format(number);

/** @type {(number: number, format?: (number: number) => string) => string} */
export const formatSigned = (number, format = formatCount) =>
  (number > 0 ? '+' : number < 0 ? '−' : '') + format(Math.abs(number));

/** @type {(count: number, noun: string, plural?: string) => string} */
export const counted = (count, noun, plural = `${noun}s`) =>
  `${formatCount(count)} ${count === 1 ? noun : plural}`;

/**
 * In DevTools' decimal units.
 * @param {number} bytes
 */
export function formatSize(bytes) {
  if (bytes < 1000) return `${Math.round(bytes)} B`;
  const units = ['kB', 'MB', 'GB', 'TB', 'PB'];
  for (; bytes >= 999_950 && units.length > 1; units.shift()) bytes /= 1000;
  return `${(bytes / 1000).toFixed(1)} ${units[0]}`;
}

/** @param {number} ms */
export const formatTime = (ms) =>
  ms < 1000 ? `${Number(ms.toFixed(2))} ms` : `${Number((ms / 1000).toFixed(5))} s`;

/** @param {number} number */
export const snapshotTitle = (number) => `Snapshot ${number + 1}`;

/**
 * The family of node types that share a colour.
 * @param {Row} row
 */
export function familyOf({ type = 'object', label }) {
  if (type.endsWith('string') || type === 'regexp') return 'string';
  if (type === 'closure' || type === 'code') return 'code';
  if (type === 'array' || label === 'Array') return 'array';
  if (type === 'native') return 'native';
  return type === 'object' && !label.startsWith('system /') ? 'object' : 'system';
}

/**
 * The space keeps it apart from the text before it in a copy.
 * @type {(text: string, tone?: string, title?: string) => HTMLElement}
 */
export const badge = (text, tone = '', title = undefined) =>
  span('tag', ' ', html('span', { class: `badge ${tone}`, title }, text));

/** @param {Row} row */
export const nodeName = (row) => [
  span(`name ${familyOf(row)}${row.detached ? ' caution' : ''}`, row.label),
  span('id', ` @${row.id}`),
  row.detached && !row.label.startsWith('Detached ') && badge('detached', 'warning'),
];

/** @param {Row} row */
export const previewOf = ({ preview }) => preview && span('preview', preview);

/** @type {(label: string, value: string) => HTMLElement} */
export const fact = (label, value) => span('fact', span('muted', `${label} `), value);

/** @param {Frame[]} frames */
export const stackList = (frames) =>
  html(
    'ol',
    { class: 'stack' },
    ...frames.map(({ label, source }) => html('li', {}, label, ' ', span('source', source))),
  );

/** @param {string} path */
export const pathText = (path) => html('code', { class: 'path' }, path.replaceAll(' -> ', ' → '));

/** @type {(parts: [family: string, size: number][]) => HTMLElement | false} */
export function partsBar(parts) {
  const swatches = parts
    .filter(([, size]) => size > 0)
    .map(([family, size]) => styled(span(`swatch ${family}`), { flexGrow: String(size) }));
  return swatches.length > 0 && div('parts-bar', ...swatches);
}
