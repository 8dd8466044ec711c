// The elements of a table's lines: its head, and a line of a Tree.

/** @import {Line} from './tree.js' */
/** @import {Column} from './types.js' */
import { button, html, span, styled } from 'heapsnap/dom.js';
import { formatCount } from 'heapsnap/format.js';
import { NotInReport } from 'heapsnap/notices.js';

const INDENT_PIXELS = 12;
/** Of the table's width. Deeper lines have their level as a number instead. */
const INDENT_SHARE = 1 / 8;

/** @param {string} sort a column's name, which a "-" before it reverses */
export const sortQuery = (sort) => ({ sort: sort.replace('-', ''), reverse: sort.startsWith('-') });

/**
 * @param {Column[]} columns
 * @param {string} sort
 * @param {(sort: string) => void} choose
 */
export function headCells(columns, sort, choose) {
  const chosen = sortQuery(sort);
  return columns.map(({ name, title, isMinor }) => {
    const isRising = (name === 'label' || name === 'distance') !== chosen.reverse;
    const order = name !== chosen.sort ? 'none' : isRising ? 'ascending' : 'descending';
    const control = button(title, () => choose(sort === name ? `-${name}` : name));
    return html('div', { role: 'columnheader', 'aria-sort': order, 'data-minor': isMinor }, control);
  });
}

/** @param {number} width the table's, in pixels */
export const deepestIndent = (width) =>
  Math.max(Math.floor((width * INDENT_SHARE) / INDENT_PIXELS), 2);

/** @param {Line} line one that has no row */
function noteOf({ branch, position }) {
  const error = branch.failureAt(position);
  if (error instanceof NotInReport) return 'Cut from this report';
  if (error !== undefined) return 'Could not be loaded';
  if (position < branch.total) return '…';
  if (branch.cut) return `${formatCount(branch.cut)} more, cut from this report`;
  return branch.isLoaded ? 'Nothing' : 'Loading…';
}

/**
 * @param {Line} line
 * @param {Column[]} columns
 * @param {{deepest: number, canOpen: boolean, canFree: boolean}} traits
 */
export function lineElement(line, columns, { deepest, canOpen, canFree }) {
  const { row, branch } = line;
  const note = row ? '' : noteOf(line);
  const cells = (row ? columns : columns.slice(0, 1)).map(({ name, cell, isMinor }) =>
    html(
      'div',
      { role: 'gridcell', class: name, 'data-minor': isMinor },
      ...(row ? cell(row) : [span('note', note)]),
    ),
  );
  const level = branch.depth > deepest ? branch.depth + 1 : undefined;
  const indent = html('span', { class: 'indent', 'data-level': level });
  const width = `${Math.min(branch.depth, deepest) * INDENT_PIXELS}px`;
  cells[0].prepend(styled(indent, { width }), span('twist'));
  const texts = [row?.edge, row?.label, row?.source, row?.preview, note];
  cells[0].title = texts.filter(Boolean).join('  ');
  if (row?.node !== undefined && canFree) {
    const title = 'What would this free? (f)';
    cells[0].append(html('button', { class: 'what-if', tabindex: -1, title }));
  }
  const attributes = {
    class: row?.on_path ? 'line on-path' : 'line',
    role: 'row',
    'aria-level': branch.depth + 1,
    'aria-expanded': canOpen ? false : undefined,
  };
  return html('div', attributes, ...cells);
}
