// What the mouse and the keys do in a table.

/** @import {Line, Tree} from './tree.js' */

/**
 * @typedef {object} TableControls
 * @property {Tree} tree
 * @property {number} cursor the index of the selected line, or -1
 * @property {number} pageLines
 * @property {(index: number) => void} moveTo
 * @property {(line: Line) => void} toggle
 * @property {(line: Line) => void} activate
 * @property {(line: Line) => void} whatIf
 */

/**
 * Lines are redrawn at any time, so one may not last from a press to a click.
 * @param {MouseEvent} event
 * @param {TableControls} controls
 */
export function onTablePress(event, { tree, moveTo, toggle, activate, whatIf }) {
  const target = /** @type {Element} */ (event.target);
  const index = Number(target.closest('[aria-rowindex]')?.getAttribute('aria-rowindex')) - 2;
  const line = tree.lineAt(index);
  if (!line || event.button !== 0) return;
  event.preventDefault();
  /** @type {HTMLElement} */ (event.currentTarget).focus({ preventScroll: true });
  moveTo(index);
  if (target.matches('.twist')) toggle(line);
  else if (target.matches('.what-if')) whatIf(line);
  else if (event.detail === 2) activate(line);
}

/**
 * @param {KeyboardEvent} event
 * @param {TableControls} controls
 */
export function onTableKey(event, { tree, cursor, pageLines, moveTo, toggle, activate, whatIf }) {
  if (event.target !== event.currentTarget || event.altKey) return;
  const line = tree.lineAt(cursor);
  if (event.ctrlKey || event.metaKey) {
    if (event.key === 'c' && line?.row && !String(getSelection())) {
      const { label, id } = line.row;
      navigator.clipboard?.writeText(id ? `${label} @${id}` : label);
    }
    return;
  }
  const parent = line?.branch.parent;
  /** @type {Record<string, () => unknown>} */
  const keys = {
    ArrowDown: () => moveTo(cursor + 1),
    ArrowUp: () => moveTo(cursor - 1),
    PageDown: () => moveTo(cursor + pageLines),
    PageUp: () => moveTo(cursor - pageLines),
    Home: () => moveTo(0),
    End: () => moveTo(Infinity),
    ArrowRight: () => (line && !tree.isOpen(line) ? toggle(line) : moveTo(cursor + 1)),
    ArrowLeft: () =>
      line && tree.isOpen(line) ? toggle(line) : parent && moveTo(tree.indexOf(parent)),
    ' ': () => line && toggle(line),
    Enter: () => line && activate(line),
  };
  if (line?.row?.node !== undefined) keys.f = () => whatIf(line);
  if (!(event.key in keys)) return;
  event.preventDefault();
  keys[event.key]();
}
