// A tree of lists that may each have millions of rows, of which only the pages in sight are read.

/** @import {Page, Query, Row, Source} from './types.js' */
import { NotInReport } from 'heapsnap/notices.js';

const PAGE_ROWS = 100;

/**
 * One line of the table. Without a `row` it is not read yet, or is its branch's note. Its `key`
 * joins its row's key to those of the rows above it, as in ".4.35487".
 * @typedef {{branch: Branch, position: number, row?: Row, key?: string}} Line
 */

/** @param {number} position */
const pageOf = (position) => Math.floor(position / PAGE_ROWS);

/** The rows below one row. */
export class Branch {
  total = 0;
  /** How many more a report left out. */
  cut = 0;
  isLoaded = false;
  /** @type {Map<number, Row[] | undefined>} */
  pages = new Map();
  /** @type {Map<number, unknown>} why a page could not be read */
  failures = new Map();
  /** @type {Map<number, number | undefined>} by a row's key; undefined if it was only asked for */
  positions = new Map();
  /** @type {Map<number, Branch>} */
  children = new Map();

  /**
   * @param {Query} query
   * @param {Line} [parent]
   */
  constructor(query, parent) {
    this.query = query;
    this.parent = parent;
    this.key = parent?.key ?? '';
    /** @type {number} */
    this.depth = parent ? parent.branch.depth + 1 : 0;
  }

  /** Whether a last line says that it is loading, failed, empty or cut. */
  get hasNote() {
    return this.total === 0 || this.cut > 0;
  }

  /** @param {number} position */
  failureAt(position) {
    return this.failures.get(pageOf(position));
  }

  /**
   * @param {number} position
   * @returns {Line}
   */
  line(position) {
    const row = this.pages.get(pageOf(position))?.[position % PAGE_ROWS];
    return { branch: this, position, row, key: row && `${this.key}.${row.key}` };
  }
}

/**
 * @typedef {object} TreeShape
 * @property {(line: Line & {row: Row}) => Query | undefined} below the query for a row's children
 * @property {(line: Line & {row: Row}) => boolean} [startsOpen] asked of each list's first row
 */

export class Tree {
  /** @type {{branch: Branch, from: number, start: number}[]} runs of lines of one branch */
  #runs = [];
  length = 0;
  /** How many answers it waits for. */
  pending = 0;
  /** @type {Set<string>} the lines that are open though they start closed, or the reverse */
  #toggled = new Set();
  #selected = '';

  /**
   * @param {Source} source
   * @param {Query} query
   * @param {TreeShape} shape
   * @param {(tree: Tree) => void} onChange
   */
  constructor(source, query, shape, onChange) {
    this.source = source;
    this.shape = shape;
    this.onChange = onChange;
    this.root = new Branch(query);
    this.request(this.root, 0);
  }

  /**
   * Opens and closes lines to match the address, and reads those that it names, wherever they are.
   * @param {string[]} toggled
   * @param {string} selected
   */
  follow(toggled, selected) {
    this.#toggled = new Set(toggled);
    this.#selected = selected;
    this.#settle();
  }

  /**
   * Reads the page that has this row, unless that has been tried.
   * @param {Branch} branch
   * @param {number} position
   */
  request(branch, position) {
    const number = pageOf(position);
    if (branch.pages.has(number)) return;
    branch.pages.set(number, undefined);
    const start = number * PAGE_ROWS;
    this.#ask(branch, number, { start, count: PAGE_ROWS }, ({ total, cut = 0, rows }) => {
      Object.assign(branch, { total, cut });
      branch.pages.set(number, rows);
      rows.forEach((row, at) => branch.positions.set(row.key, start + at));
    });
  }

  /**
   * @param {Branch} branch
   * @param {number} number of the page that a failure is noted under
   * @param {object} part
   * @param {(page: Page) => void} take
   */
  async #ask(branch, number, part, take) {
    this.pending++;
    try {
      take(await this.source.ask({ ...branch.query, ...part }));
    } catch (error) {
      branch.failures.set(number, error);
    }
    this.pending--;
    branch.isLoaded = true;
    this.#settle();
  }

  /** The open branches, each before those below it. */
  *#branches() {
    const branches = [this.root];
    for (const branch of branches) {
      yield branch;
      branches.push(...branch.children.values());
    }
  }

  /** Why some rows are missing, if to ask again might help. */
  get failure() {
    const errors = [...this.#branches()].flatMap(({ failures }) => [...failures.values()]);
    return errors.find((error) => !(error instanceof NotInReport));
  }

  /** Asks again for all that failed. */
  retry() {
    for (const branch of this.#branches()) {
      const failed = [...branch.failures.keys()];
      branch.failures.clear();
      for (const number of failed) branch.pages.delete(number);
      for (const [key, at] of branch.positions) if (at === undefined) branch.positions.delete(key);
      if (failed.includes(0)) branch.isLoaded = false;
      for (const number of failed) if (number >= 0) this.request(branch, number * PAGE_ROWS);
    }
    this.#settle();
  }

  #settle() {
    const named = [...this.#toggled, this.#selected];
    for (const branch of this.#branches()) {
      if (!branch.total) continue;
      const keys = named
        .filter((key) => key.slice(0, key.lastIndexOf('.')) === branch.key)
        .flatMap((key) => /\.(\d+)$/.exec(key)?.slice(1).map(Number) ?? []);
      this.#seek(branch, keys);
      const positions = keys.flatMap((key) => branch.positions.get(key) ?? []);
      for (const position of new Set([0, ...positions, ...branch.children.keys()])) {
        this.#openOrClose(branch.line(position));
      }
    }
    this.#layOut();
  }

  /**
   * @param {Branch} branch
   * @param {number[]} keys
   */
  #seek(branch, keys) {
    const find = keys.filter((key) => !branch.positions.has(key));
    if (!find.length || branch.total <= PAGE_ROWS) return;
    for (const key of find) branch.positions.set(key, undefined);
    this.#ask(branch, -1, { find, start: 0, count: 0 }, ({ positions = [] }) => {
      for (const position of positions) this.request(branch, position);
    });
  }

  /** @param {Line} line */
  #openOrClose(line) {
    const { branch, position, row, key = '' } = line;
    const startsOpen = Boolean(row && this.shape.startsOpen?.({ ...line, row }));
    const query = startsOpen !== this.#toggled.has(key) && this.queryBelow(line);
    if (!query) {
      branch.children.delete(position);
    } else if (!this.isOpen(line)) {
      const child = new Branch(query, line);
      branch.children.set(position, child);
      this.request(child, 0);
    }
  }

  /** @param {Line} line */
  queryBelow(line) {
    const { row } = line;
    return row && !row.is_leaf ? this.shape.below({ ...line, row }) : undefined;
  }

  /** @param {Line} line */
  isOpen(line) {
    return line.branch.children.has(line.position);
  }

  #layOut() {
    this.#runs = [];
    this.length = 0;
    const waiting = [{ branch: this.root, from: 0 }];
    for (let next; (next = waiting.pop());) {
      const { branch, from } = next;
      const open = Math.min(...[...branch.children.keys()].filter((position) => position >= from));
      const child = branch.children.get(open);
      const end = child ? open + 1 : branch.total + Number(branch.hasNote);
      if (end > from) this.#runs.push({ branch, from, start: this.length });
      this.length += end - from;
      if (child) waiting.push({ branch, from: end }, { branch: child, from: 0 });
    }
    this.onChange(this);
  }

  /** @param {number} index */
  lineAt(index) {
    const run = index < this.length && this.#runs.findLast(({ start }) => start <= index);
    return run ? run.branch.line(run.from + index - run.start) : undefined;
  }

  /**
   * Where a line is now, or -1 if it is hidden.
   * @param {Line} line
   */
  indexOf({ branch, position }) {
    const run = this.#runs.findLast((each) => each.branch === branch && each.from <= position);
    return run ? run.start + position - run.from : -1;
  }

  /** The line that the address selects, once it has been read. */
  get selected() {
    /** @type {Line | undefined} */
    let line;
    for (const key of this.#selected.split('.').slice(1)) {
      /** @type {Branch | undefined} */
      const branch = line ? line.branch.children.get(line.position) : this.root;
      const position = branch?.positions.get(Number(key));
      if (!branch || position === undefined) return undefined;
      line = branch.line(position);
    }
    return line;
  }
}
