// Keeps a table on screen in step with its Tree, and its Tree in step with the address.

/** @import {Child} from './dom.js' */
/** @import {StateChange, StateName, Store} from './store.js' */
/** @import {TableControls} from './table-input.js' */
/** @import {Line, TreeShape} from './tree.js' */
/** @import {Column, Query, Row, Source} from './types.js' */
import { div, fill, html } from 'heapsnap/dom.js';
import { RetryBar, failure, notice } from 'heapsnap/notices.js';
import { Scroller } from 'heapsnap/scroller.js';
import { releaseAddress } from 'heapsnap/state.js';
import { onTableKey, onTablePress } from 'heapsnap/table-input.js';
import { deepestIndent, headCells, lineElement, sortQuery } from 'heapsnap/table-lines.js';
import { Tree } from 'heapsnap/tree.js';

/**
 * @typedef {object} TableContent
 * @property {Query} rows
 * @property {object} [narrowed] what a filter adds to that query
 * @property {TreeShape} shape
 * @property {Column[]} columns
 * @property {[string, string?]} whenEmpty
 */

/**
 * @typedef {object} TableKind
 * @property {Record<'sort' | 'open' | 'row', StateName>} names of its parts of the address
 * @property {string} firstSort a column's name, which a "-" before it reverses
 * @property {(row: Row) => StateChange} [alsoSelects]
 * @property {(row: Row) => boolean} [isSelected] false once the selection has gone on from the row
 * @property {(row: Row) => void} [follow] on Enter or a double click, in place of opening the row
 */

export class TreeTable {
  #head = html('div', { class: 'line head', role: 'row' });
  #scroller;
  #notice = div('table-notice');
  #retryBar = new RetryBar();
  /** @type {Tree | undefined} replaces the one shown when it has rows, so that nothing flickers */
  #latest;
  /** @type {{tree: Tree, content: TableContent} | undefined} */
  #shown;
  #asked = { rows: '', query: '', row: '' };
  /** @type {Line | undefined} where the keys have led, while it has no row for the address to name */
  #unnamed;
  #mustReveal = false;
  #deepestIndent = 0;
  /** @type {Map<Row, HTMLElement>} the lines in sight, which a redraw keeps */
  #drawn = new Map();

  /**
   * @param {string} label
   * @param {Source} source
   * @param {Store} store
   * @param {TableKind} kind
   */
  constructor(label, source, store, kind) {
    this.source = source;
    this.store = store;
    this.kind = kind;
    this.element = html('div', {
      class: 'table',
      role: 'treegrid',
      'aria-label': label,
      tabindex: 0,
      scroll: () => this.#draw(),
      keydown: (event) => this.#shown && onTableKey(event, this.#controls(this.#shown.tree)),
      mousedown: (event) => this.#shown && onTablePress(event, this.#controls(this.#shown.tree)),
    });
    this.#scroller = new Scroller(this.element, this.#head);
    fill(this.element, this.#head, this.#notice, this.#scroller.body, this.#retryBar.element);
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  /** @param {Column[]} columns which may have lost the one that was chosen */
  #sortOf(columns) {
    const chosen = this.store.get(this.kind.names.sort);
    const isThere = columns.some(({ name }) => name === sortQuery(chosen).sort);
    return isThere ? chosen : this.kind.firstSort;
  }

  /**
   * Follows the address.
   * @param {TableContent} content
   */
  update(content) {
    const { store, kind } = this;
    const order = sortQuery(this.#sortOf(content.columns));
    const query = { ...content.rows, ...content.narrowed, ...order };
    const before = this.#asked;
    const row = store.get(kind.names.row);
    this.#asked = { rows: JSON.stringify(content.rows), query: JSON.stringify(query), row };
    const hasNewRows = this.#asked.rows !== before.rows;
    if (hasNewRows || row !== before.row) {
      this.#mustReveal = row !== '';
      this.#unnamed = undefined;
    }
    if (hasNewRows) {
      this.#shown = undefined;
      this.#drawHead(content.columns);
      this.#showNotice(notice('loading', 'Loading…'));
    }
    if (this.#asked.query !== before.query) {
      this.element.ariaBusy = 'true';
      /** @type {TreeShape['below']} */
      const below = (line) => {
        const children = content.shape.below(line);
        return children && { ...children, ...order };
      };
      this.#latest = new Tree(this.source, query, { ...content.shape, below }, (tree) =>
        this.#onChange(tree, content),
      );
    }
    this.#latest?.follow(store.list(kind.names.open), row);
  }

  /**
   * @param {Tree} tree
   * @param {TableContent} content
   */
  #onChange(tree, content) {
    const { root } = tree;
    if (tree === this.#latest && root.isLoaded && (tree !== this.#shown?.tree || !root.total)) {
      this.#adopt(tree, content);
    } else if (tree === this.#shown?.tree && root.total && this.#scroller.body.hidden) {
      this.#showNotice(undefined);
    }
    if (tree !== this.#shown?.tree) return;
    this.#draw();
    if (this.#mustReveal && tree.selected) this.#scroller.reveal(tree.indexOf(tree.selected));
    // Until then, a branch above the line may still push it down.
    if (!tree.pending && this.element.isConnected) this.#mustReveal = false;
    this.#showFailure(tree);
    const reached = this.#unnamed?.branch.line(this.#unnamed.position);
    if (reached?.row) this.#select(reached);
  }

  /**
   * @param {Tree} tree
   * @param {TableContent} content
   */
  #adopt(tree, content) {
    this.#shown = { tree, content };
    this.#unnamed = undefined;
    this.element.ariaBusy = 'false';
    this.element.scrollTop = 0;
    this.#drawHead(content.columns);
    const { total, cut } = tree.root;
    const error = tree.root.failureAt(0);
    if (error !== undefined) this.#showNotice(failure(error, () => tree.retry()));
    else this.#showNotice(!total && !cut && notice('empty', ...content.whenEmpty));
  }

  /** @param {Child} message */
  #showNotice(message) {
    fill(this.#notice, message);
    this.#scroller.clear();
    this.#drawn.clear();
    this.#scroller.body.hidden = Boolean(message);
    this.#retryBar.hide();
  }

  /** @param {Tree} tree */
  #showFailure(tree) {
    const error = this.#scroller.body.hidden ? undefined : tree.failure;
    if (error !== undefined) this.#retryBar.show(error, () => this.#shown?.tree.retry());
    else if (!tree.pending) this.#retryBar.hide();
  }

  /** @param {Column[]} columns */
  #drawHead(columns) {
    const hadFocus = [...this.#head.children].findIndex((cell) => cell.matches(':focus-within'));
    const cells = headCells(columns, this.#sortOf(columns), (sort) =>
      this.store.set({ [this.kind.names.sort]: sort }),
    );
    const widths = (/** @type {Column[]} */ shown) => shown.map(({ width }) => width).join(' ');
    this.element.style.setProperty('--columns', widths(columns));
    this.element.style.setProperty('--main-columns', widths(columns.filter((c) => !c.isMinor)));
    fill(this.#head, ...cells);
    cells[hadFocus]?.querySelector('button')?.focus();
  }

  #draw() {
    if (!this.#shown || this.#scroller.body.hidden) return;
    const { tree, content } = this.#shown;
    const deepest = deepestIndent(this.element.clientWidth);
    const before = deepest === this.#deepestIndent ? this.#drawn : new Map();
    const cursor = this.#cursorIndex(tree);
    this.#deepestIndent = deepest;
    this.#drawn = new Map();
    this.element.ariaRowCount = String(tree.length + 1);
    this.element.removeAttribute('aria-activedescendant');
    this.#scroller.draw(tree.length, (index) => {
      const line = /** @type {Line} */ (tree.lineAt(index));
      if (line.position < line.branch.total) tree.request(line.branch, line.position);
      const canOpen = tree.queryBelow(line) !== undefined;
      const element =
        before.get(line.row) ??
        lineElement(line, content.columns, { deepest, canOpen, canFree: !this.source.cut });
      if (line.row) this.#drawn.set(line.row, element);
      this.#markLine(element, tree, line, index, index === cursor);
      return element;
    });
  }

  /**
   * Sets what may change while a line is in sight.
   * @param {HTMLElement} element
   * @param {Tree} tree
   * @param {Line} line
   * @param {number} index
   * @param {boolean} isCursor
   */
  #markLine(element, tree, line, index, isCursor) {
    const isSelected = isCursor && (!line.row || (this.kind.isSelected?.(line.row) ?? true));
    element.ariaRowIndex = String(index + 2);
    element.ariaSelected = String(isSelected);
    element.classList.toggle('origin', isCursor && !isSelected);
    if (element.ariaExpanded) element.ariaExpanded = String(tree.isOpen(line));
    element.id = `heapsnap-${this.element.ariaLabel}-${index}`;
    if (isCursor) this.element.setAttribute('aria-activedescendant', element.id);
  }

  /** @param {Tree} tree */
  #cursorIndex(tree) {
    const line = this.#unnamed ?? tree.selected;
    return line ? tree.indexOf(line) : -1;
  }

  /** @param {Line} line */
  #select(line) {
    const { row, key } = line;
    this.#unnamed = row ? undefined : line;
    if (row) this.store.set({ [this.kind.names.row]: key, ...this.kind.alsoSelects?.(row) });
    this.#draw();
  }

  /**
   * @param {Tree} tree
   * @param {Line} line
   */
  #toggle(tree, line) {
    const { key } = line;
    if (!key || !tree.queryBelow(line)) return;
    const toggled = this.store.list(this.kind.names.open);
    const others = toggled.filter((each) => !`${each}.`.startsWith(`${key}.`));
    const keys = toggled.includes(key) ? others : [...others, key];
    this.store.set({ [this.kind.names.open]: keys.join('_') });
  }

  /**
   * @param {Tree} tree
   * @returns {TableControls}
   */
  #controls(tree) {
    const { follow } = this.kind;
    return {
      tree,
      cursor: this.#cursorIndex(tree),
      pageLines: Math.max(this.#scroller.linesInSight - 1, 1),
      moveTo: (wanted) => {
        const index = Math.max(Math.min(wanted, tree.length - 1), 0);
        const line = tree.lineAt(index);
        this.#scroller.reveal(index);
        if (line) this.#select(line);
      },
      toggle: (line) => this.#toggle(tree, line),
      activate: (line) => (follow && line.row ? follow(line.row) : this.#toggle(tree, line)),
      whatIf: ({ row }) => row && this.store.set({ free: releaseAddress(row) }),
    };
  }
}
