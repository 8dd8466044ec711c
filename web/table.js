// Draws a Tree as a table. Only the lines in sight have elements.

/** @import {Child} from './dom.js' */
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
import { Tree } from 'heapsnap/tree.js';

const LINE_HEIGHT = 24;
const SPARE_LINES = 4;
/** Browsers cap an element's height, so a longer table scrolls faster than its scroll bar. */
const TALLEST_TABLE = 8_000_000;
const DEEPEST_INDENT = 24;

/**
 * @typedef {object} Column
 * @property {string} name the figure that it sorts by
 * @property {string} title
 * @property {string} width
 * @property {(row: Row) => Child[]} cell
 */

/**
 * @typedef {object} TableContent
 * @property {Query} query
 * @property {TreeShape} shape
 * @property {Column[]} columns
 * @property {string} sort a column's name, after "-" if it is reversed
 * @property {[string, string?]} whenEmpty
 * @property {string} [selected] a row's key
 * @property {boolean} [keepsOpen] whether these are the last rows in another order, or filtered
 */

/**
 * @typedef {object} TableActions
 * @property {(sort: string) => void} sort
 * @property {(row: Row) => void} [whatIf]
 * @property {(row: Row, key: string, isRestored: boolean) => void} [select]
 * @property {(row: Row) => void} [follow] on Enter or a double click, in place of opening the row
 */

/** @param {string} sort */
export const sortQuery = (sort) => ({ sort: sort.replace('-', ''), reverse: sort.startsWith('-') });

/** @param {import('./tree.js').Branch} branch */
function noteOf({ error, cut, isLoaded }) {
  if (error instanceof NotInReport) return 'Cut from this report';
  if (error !== undefined) return messageOf(error);
  if (cut) return `${formatCount(cut)} more, cut from this report`;
  return isLoaded ? 'Nothing' : 'Loading…';
}

export class TreeTable {
  #head = html('div', { class: 'line head', role: 'row' });
  #lines = div('lines');
  #body = div('body', this.#lines);
  #notice = div('table-notice');
  /** @type {{tree: Tree, content: TableContent} | undefined} */
  #shown;
  /** @type {Tree | undefined} replaces the one shown when it has rows, so that nothing flickers */
  #latest;
  /** @type {Line | undefined} */
  #cursor;
  #cursorIsAnnounced = true;
  #wantedKey = '';
  /** @type {Map<Row, HTMLElement>} the lines in sight, which a redraw keeps */
  #drawn = new Map();

  /**
   * @param {string} label
   * @param {Source} source
   * @param {TableActions} actions
   */
  constructor(label, source, actions) {
    this.source = source;
    this.actions = actions;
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
    );
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  /** @param {TableContent} content */
  show(content) {
    /** @type {Set<string>} */
    const openKeys = (content.keepsOpen && this.#latest?.openKeys) || new Set();
    const key = content.selected ?? '';
    for (const dot of key.matchAll(/\./g)) openKeys.add(key.slice(0, dot.index));
    this.element.ariaBusy = 'true';
    if (!content.keepsOpen) {
      this.#shown = undefined;
      this.#drawHead(content);
      this.#showNotice(notice('loading', 'Loading…'));
    }
    this.#latest = new Tree(this.source, content.query, content.shape, openKeys, (tree) => {
      if (tree === this.#latest && tree !== this.#shown?.tree) this.#adopt(tree, content);
      if (tree !== this.#shown?.tree) return;
      this.#draw();
      this.#restoreCursor(!content.keepsOpen);
    });
  }

  /**
   * @param {Tree} tree
   * @param {TableContent} content
   */
  #adopt(tree, content) {
    this.#shown = { tree, content };
    this.#cursor = undefined;
    this.#wantedKey = content.selected ?? '';
    this.element.ariaBusy = 'false';
    this.element.scrollTop = 0;
    this.#drawHead(content);
    const { error, total, cut } = tree.root;
    if (error !== undefined) this.#showNotice(failure(error, () => this.show(content)));
    else this.#showNotice(!total && !cut && notice('empty', ...content.whenEmpty));
  }

  /** @param {Child} message */
  #showNotice(message) {
    fill(this.#notice, message);
    fill(this.#lines);
    this.#drawn.clear();
    this.#body.hidden = Boolean(message);
  }

  /** @param {boolean} reveal */
  #restoreCursor(reveal) {
    const line = this.#wantedKey && this.#shown?.tree.find(this.#wantedKey);
    if (!line || !line.row) return;
    this.#cursor = line;
    this.actions.select?.(line.row, this.#wantedKey, true);
    this.#wantedKey = '';
    if (reveal) this.#reveal(this.#shown?.tree.indexOf(line) ?? 0);
    this.#draw();
  }

  /** @param {TableContent} content */
  #drawHead({ columns, sort }) {
    const chosen = sortQuery(sort);
    const hadFocus = [...this.#head.children].findIndex((cell) => cell.matches(':focus-within'));
    const cells = columns.map(({ name, title }) => {
      const isRising = (name === 'label' || name === 'distance') !== chosen.reverse;
      const order = name !== chosen.sort ? 'none' : isRising ? 'ascending' : 'descending';
      const choose = () => this.actions.sort(sort === name ? `-${name}` : name);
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
    const before = this.#drawn;
    this.#drawn = new Map();
    for (let index = first, line; index < end && (line = tree.lineAt(index)); index++) {
      if (line.position < line.branch.total) tree.request(line.branch, line.position);
      const kept = line.row && before.get(line.row);
      const element = kept ?? this.#lineElement(tree, content.columns, line);
      if (line.row) this.#drawn.set(line.row, element);
      this.#markLine(element, tree, line, index);
      elements.push(element);
    }
    this.#lines.style.top = `${this.element.scrollTop - top + first * LINE_HEIGHT}px`;
    reconcile(this.#lines, elements);
    const current = elements.find((element) => element.ariaSelected === 'true');
    this.element.setAttribute('aria-activedescendant', current?.id ?? '');
    this.#announceCursor();
  }

  /**
   * @param {Tree} tree
   * @param {Column[]} columns
   * @param {Line} line
   */
  #lineElement(tree, columns, line) {
    const { row, branch, position } = line;
    const canOpen = tree.queryBelow(line) !== undefined;
    const note = position < branch.total ? '…' : noteOf(branch);
    const cells = (row ? columns : columns.slice(0, 1)).map(({ name, cell }) =>
      html('div', { role: 'gridcell', class: name }, ...(row ? cell(row) : [span('note', note)])),
    );
    const marginLeft = `${Math.min(branch.depth, DEEPEST_INDENT) * 12}px`;
    cells[0].prepend(styled(span('twist'), { marginLeft }));
    cells[0].title = row ? [row.edge, row.label, row.source].filter(Boolean).join('  ') : note;
    if (this.#canAskWhatIf(row)) {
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
   */
  #markLine(element, tree, line, index) {
    const isCursor =
      line.branch === this.#cursor?.branch && line.position === this.#cursor.position;
    element.ariaRowIndex = String(index + 2);
    element.ariaSelected = String(isCursor);
    if (element.ariaExpanded) element.ariaExpanded = String(tree.isOpen(line));
    if (isCursor) element.id = `heapsnap-${this.element.ariaLabel}-${index}`;
    else element.removeAttribute('id');
  }

  /** @param {Row} [row] */
  #canAskWhatIf(row) {
    return row?.node !== undefined && this.actions.whatIf && !this.source.cut;
  }

  /** The cursor may have been moved to a line that was not yet read. */
  #announceCursor() {
    const line = this.#cursor?.branch.line(this.#cursor.position);
    if (this.#cursorIsAnnounced || !line?.row) return;
    this.#cursorIsAnnounced = true;
    this.actions.select?.(line.row, line.key ?? '', false);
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
    this.#cursor = tree.lineAt(index);
    this.#cursorIsAnnounced = false;
    this.#wantedKey = '';
    this.#reveal(index);
    this.#draw();
  }

  /**
   * @param {Tree} tree
   * @param {Line} line
   */
  #activate(tree, line) {
    if (this.actions.follow && line.row) this.actions.follow(line.row);
    else tree.toggle(line);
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
    if (target.matches('.twist')) tree.toggle(line);
    else if (target.matches('.what-if') && line.row) this.actions.whatIf?.(line.row);
    else if (event.detail === 2) this.#activate(tree, line);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const tree = this.#shown?.tree;
    if (!tree || event.target !== this.element || event.altKey) return;
    const index = this.#cursor ? tree.indexOf(this.#cursor) : -1;
    const line = tree.lineAt(index);
    if (event.ctrlKey || event.metaKey) {
      const text = this.#lines.querySelector('[aria-selected=true]')?.firstChild?.textContent;
      if (event.key === 'c' && text && !String(getSelection()))
        navigator.clipboard?.writeText(text);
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
        line && !tree.isOpen(line) ? tree.toggle(line) : this.#moveTo(tree, index + 1),
      ArrowLeft: () =>
        line && tree.isOpen(line)
          ? tree.toggle(line)
          : parent && this.#moveTo(tree, tree.indexOf(parent)),
      ' ': () => line && tree.toggle(line),
      Enter: () => line && this.#activate(tree, line),
      f: () => line?.row && this.#canAskWhatIf(line.row) && this.actions.whatIf?.(line.row),
    };
    if (!(event.key in keys)) return;
    event.preventDefault();
    keys[event.key]();
  }
}
