// Draws a Tree as a table. Only the lines in sight have elements.

/** @import {Child} from './dom.js' */
/** @import {StateChange, StateName, Store} from './store.js' */
/** @import {Line, TreeShape} from './tree.js' */
/** @import {Query, Row, Source} from './types.js' */
import {
  NotInReport,
  button,
  div,
  failure,
  fill,
  reconcile,
  html,
  messageOf,
  notice,
  span,
  styled,
} from 'heapsnap/dom.js';
import { formatCount } from 'heapsnap/format.js';
import { releaseAddress } from 'heapsnap/store.js';
import { Tree } from 'heapsnap/tree.js';

const LINE_HEIGHT = 24;
const SPARE_LINES = 4;
/** Browsers cap an element's height, so a longer table scrolls faster than its scroll bar. */
const TALLEST_TABLE = 8_000_000;
const INDENT_PIXELS = 12;
/** Of the table's width. Deeper lines have their level as a number instead. */
const INDENT_SHARE = 1 / 8;
const RETRY_MS = 3000;

/**
 * @typedef {object} Column
 * @property {string} name the figure that it sorts by
 * @property {string} title
 * @property {string} width
 * @property {(row: Row) => Child[]} cell
 */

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

/** @param {string} sort */
const sortQuery = (sort) => ({ sort: sort.replace('-', ''), reverse: sort.startsWith('-') });

/** @param {Line} line one that has no row */
function noteOf({ branch, position }) {
  const error = branch.failureAt(position);
  if (error instanceof NotInReport) return 'Cut from this report';
  if (error !== undefined) return 'Could not be loaded';
  if (position < branch.total) return '…';
  if (branch.cut) return `${formatCount(branch.cut)} more, cut from this report`;
  return branch.isLoaded ? 'Nothing' : 'Loading…';
}

export class TreeTable {
  #head = html('div', { class: 'line head', role: 'row' });
  #lines = div('lines');
  #body = div('body', this.#lines);
  #notice = div('table-notice');
  #alert = html('div', { class: 'table-alert', role: 'alert', hidden: true });
  /** @type {Tree | undefined} replaces the one shown when it has rows, so that nothing flickers */
  #latest;
  /** @type {{tree: Tree, content: TableContent} | undefined} */
  #shown;
  #asked = { rows: '', query: '', row: '' };
  /** @type {Line | undefined} where the keys have led, while it has no row for the address to name */
  #unnamed;
  #mustReveal = false;
  #retryTimer = 0;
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
    this.element = html(
      'div',
      {
        class: 'table',
        role: 'treegrid',
        'aria-label': label,
        tabindex: 0,
        scroll: () => this.#draw(),
        keydown: (event) => this.#onKey(event),
        // Lines are redrawn at any time, so one may not last from a press to a click.
        mousedown: (event) => this.#onPress(event),
      },
      this.#head,
      this.#notice,
      this.#body,
      this.#alert,
    );
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  get #sort() {
    return this.store.get(this.kind.names.sort) || this.kind.firstSort;
  }

  /**
   * Follows the address.
   * @param {TableContent} content
   */
  update(content) {
    const { store, kind } = this;
    const order = sortQuery(this.#sort);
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
    } else if (tree === this.#shown?.tree && root.total && this.#body.hidden) {
      this.#showNotice(undefined);
    }
    if (tree !== this.#shown?.tree) return;
    this.#draw();
    if (this.#mustReveal && tree.selected) this.#reveal(tree.indexOf(tree.selected));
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
    fill(this.#lines);
    this.#drawn.clear();
    this.#body.hidden = Boolean(message);
    this.#alert.hidden = true;
  }

  /**
   * Says why some rows are missing, and asks for them again in a while.
   * @param {Tree} tree
   */
  #showFailure(tree) {
    const error = this.#body.hidden ? undefined : tree.failure;
    clearTimeout(this.#retryTimer);
    if (error === undefined) {
      if (!tree.pending) this.#alert.hidden = true;
      return;
    }
    const retry = () => tree === this.#shown?.tree && this.element.isConnected && tree.retry();
    this.#retryTimer = setTimeout(retry, RETRY_MS);
    if (!this.#alert.hidden) return;
    fill(this.#alert, span('more', messageOf(error)), button('Try again', retry));
    this.#alert.hidden = false;
  }

  /** @param {Column[]} columns */
  #drawHead(columns) {
    const sort = this.#sort;
    const chosen = sortQuery(sort);
    const hadFocus = [...this.#head.children].findIndex((cell) => cell.matches(':focus-within'));
    const cells = columns.map(({ name, title }) => {
      const isRising = (name === 'label' || name === 'distance') !== chosen.reverse;
      const order = name !== chosen.sort ? 'none' : isRising ? 'ascending' : 'descending';
      const choose = () =>
        this.store.set({ [this.kind.names.sort]: sort === name ? `-${name}` : name });
      return html('div', { role: 'columnheader', 'aria-sort': order }, button(title, choose));
    });
    this.element.style.setProperty('--columns', columns.map(({ width }) => width).join(' '));
    fill(this.#head, ...cells);
    cells[hadFocus]?.querySelector('button')?.focus();
  }

  /** The height that shows lines, and how many pixels of lines pass for each one scrolled. */
  #geometry() {
    const full = (this.#shown?.tree.length ?? 0) * LINE_HEIGHT;
    const sight = this.element.clientHeight - this.#head.offsetHeight;
    const height = Math.min(full, TALLEST_TABLE);
    return { height, sight, speed: full > height ? (full - sight) / (height - sight) : 1 };
  }

  #draw() {
    if (!this.#shown || this.#body.hidden) return;
    const { tree, content } = this.#shown;
    const { height, sight, speed } = this.#geometry();
    this.#body.style.height = `${height}px`;
    this.element.ariaRowCount = String(tree.length + 1);
    const top = this.element.scrollTop * speed;
    const first = Math.max(Math.floor(top / LINE_HEIGHT) - SPARE_LINES, 0);
    const end = Math.min(Math.ceil((top + sight) / LINE_HEIGHT) + SPARE_LINES, tree.length);
    const elements = [];
    const deepest = Math.max(
      Math.floor((this.element.clientWidth * INDENT_SHARE) / INDENT_PIXELS),
      2,
    );
    const before = deepest === this.#deepestIndent ? this.#drawn : new Map();
    const cursor = this.#cursorIndex(tree);
    this.#deepestIndent = deepest;
    this.#drawn = new Map();
    for (let index = first, line; index < end && (line = tree.lineAt(index)); index++) {
      if (line.position < line.branch.total) tree.request(line.branch, line.position);
      const kept = line.row && before.get(line.row);
      const element = kept ?? this.#lineElement(tree, content.columns, line);
      if (line.row) this.#drawn.set(line.row, element);
      this.#markLine(element, tree, line, index, index === cursor);
      elements.push(element);
    }
    this.#lines.style.top = `${this.element.scrollTop - top + first * LINE_HEIGHT}px`;
    reconcile(this.#lines, elements);
    const current = elements.find((element) => element.id);
    this.element.setAttribute('aria-activedescendant', current?.id ?? '');
  }

  /**
   * @param {Tree} tree
   * @param {Column[]} columns
   * @param {Line} line
   */
  #lineElement(tree, columns, line) {
    const { row, branch } = line;
    const canOpen = tree.queryBelow(line) !== undefined;
    const note = row ? '' : noteOf(line);
    const cells = (row ? columns : columns.slice(0, 1)).map(({ name, cell }) =>
      html('div', { role: 'gridcell', class: name }, ...(row ? cell(row) : [span('note', note)])),
    );
    const level = branch.depth > this.#deepestIndent ? branch.depth + 1 : undefined;
    const indent = html('span', { class: 'indent', 'data-level': level });
    const width = `${Math.min(branch.depth, this.#deepestIndent) * INDENT_PIXELS}px`;
    cells[0].prepend(styled(indent, { width }), span('twist'));
    const texts = [row?.edge, row?.label, row?.source, row?.preview, note];
    cells[0].title = texts.filter(Boolean).join('  ');
    if (row?.node !== undefined && !this.source.cut) {
      const title = 'What would this free? (F)';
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
    if (isCursor) element.id = `heapsnap-${this.element.ariaLabel}-${index}`;
    else element.removeAttribute('id');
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

  /** @param {number} index */
  #reveal(index) {
    const { sight, speed } = this.#geometry();
    const [top, wanted] = [this.element.scrollTop * speed, index * LINE_HEIGHT];
    if (wanted < top) this.element.scrollTop = Math.floor(wanted / speed);
    else if (wanted + LINE_HEIGHT > top + sight) {
      this.element.scrollTop = Math.ceil((wanted + LINE_HEIGHT - sight) / speed);
    }
  }

  /**
   * @param {Tree} tree
   * @param {number} wanted
   */
  #moveTo(tree, wanted) {
    const index = Math.max(Math.min(wanted, tree.length - 1), 0);
    const line = tree.lineAt(index);
    this.#reveal(index);
    if (line) this.#select(line);
  }

  /**
   * @param {Tree} tree
   * @param {Line} line
   */
  #activate(tree, line) {
    if (this.kind.follow && line.row) this.kind.follow(line.row);
    else this.#toggle(tree, line);
  }

  /** @param {Line} [line] */
  #whatIf(line) {
    if (line?.row?.node !== undefined) this.store.set({ free: releaseAddress(line.row) });
  }

  /** @param {MouseEvent} event */
  #onPress(event) {
    const target = /** @type {Element} */ (event.target);
    const index = Number(target.closest('[aria-rowindex]')?.ariaRowIndex) - 2;
    const tree = this.#shown?.tree;
    const line = tree?.lineAt(index);
    if (!tree || !line || event.button !== 0) return;
    event.preventDefault();
    this.element.focus({ preventScroll: true });
    this.#moveTo(tree, index);
    if (target.matches('.twist')) this.#toggle(tree, line);
    else if (target.matches('.what-if')) this.#whatIf(line);
    else if (event.detail === 2) this.#activate(tree, line);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const tree = this.#shown?.tree;
    if (!tree || event.target !== this.element || event.altKey) return;
    const index = this.#cursorIndex(tree);
    const line = tree.lineAt(index);
    if (event.ctrlKey || event.metaKey) {
      if (event.key === 'c' && line?.row && !String(getSelection())) {
        const { label, id } = line.row;
        navigator.clipboard?.writeText(id ? `${label} @${id}` : label);
      }
      return;
    }
    const page = Math.floor(this.#geometry().sight / LINE_HEIGHT) - 1;
    const parent = line?.branch.parent;
    /** @type {Record<string, () => unknown>} */
    const keys = {
      ArrowDown: () => this.#moveTo(tree, index + 1),
      ArrowUp: () => this.#moveTo(tree, index - 1),
      PageDown: () => this.#moveTo(tree, index + page),
      PageUp: () => this.#moveTo(tree, index - page),
      Home: () => this.#moveTo(tree, 0),
      End: () => this.#moveTo(tree, Infinity),
      ArrowRight: () =>
        line && !tree.isOpen(line) ? this.#toggle(tree, line) : this.#moveTo(tree, index + 1),
      ArrowLeft: () =>
        line && tree.isOpen(line)
          ? this.#toggle(tree, line)
          : parent && this.#moveTo(tree, tree.indexOf(parent)),
      ' ': () => line && this.#toggle(tree, line),
      Enter: () => line && this.#activate(tree, line),
    };
    if (line?.row?.node !== undefined) keys.f = () => this.#whatIf(line);
    if (!(event.key in keys)) return;
    event.preventDefault();
    keys[event.key]();
  }
}
