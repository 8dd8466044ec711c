// A tree of lists that may each have millions of rows, of which only the pages in sight are read.

/** @import {Page, Query, Row, Source} from './types.js' */

const PAGE_ROWS = 100;

/**
 * One line of the table. Without a `row` it is still loading, or is its branch's note.
 * @typedef {{branch: Branch, position: number, row?: Row, key?: string}} Line
 */

/** The rows below one row. */
export class Branch {
  total = 0;
  /** How many more a report left out. */
  cut = 0;
  isLoaded = false;
  /** @type {unknown} */
  error;
  /** @type {Map<number, Row[] | undefined>} */
  pages = new Map();
  /** @type {Map<number, Branch>} */
  children = new Map();

  /**
   * @param {Query} query
   * @param {Line} [parent]
   */
  constructor(query, parent) {
    this.query = query;
    this.parent = parent;
    /** @type {number} */
    this.depth = parent ? parent.branch.depth + 1 : 0;
  }

  /** Whether a last line says that it is loading, failed, empty or cut. */
  get hasNote() {
    return this.total === 0 || this.cut > 0 || this.error !== undefined;
  }

  /**
   * @param {number} position
   * @returns {Line}
   */
  line(position) {
    const row = this.pages.get(Math.floor(position / PAGE_ROWS))?.[position % PAGE_ROWS];
    if (!row) return { branch: this, position };
    const own = row.reference ?? row.class ?? `${row.change?.[0] ?? ''}${row.node ?? position}`;
    return { branch: this, position, row, key: `${this.parent?.key ?? ''}.${own}` };
  }
}

/**
 * @typedef {object} TreeShape
 * @property {(line: Line & {row: Row}) => Query | undefined} below the query for a row's children
 * @property {(line: Line & {row: Row}) => boolean} [startsOpen]
 */

export class Tree {
  /** @type {{branch: Branch, from: number, start: number}[]} runs of lines of one branch */
  #runs = [];
  length = 0;

  /**
   * @param {Source} source
   * @param {Query} query
   * @param {TreeShape} shape
   * @param {Set<string>} openKeys the rows to open when they are read; the tree keeps it current
   * @param {(tree: Tree) => void} onChange
   */
  constructor(source, query, shape, openKeys, onChange) {
    this.source = source;
    this.shape = shape;
    this.openKeys = openKeys;
    this.onChange = onChange;
    this.root = new Branch(query);
    this.request(this.root, 0);
  }

  /**
   * Reads the page that has this row, unless that has been done.
   * @param {Branch} branch
   * @param {number} position
   */
  async request(branch, position) {
    const number = Math.floor(position / PAGE_ROWS);
    if (branch.pages.has(number)) return;
    branch.pages.set(number, undefined);
    const start = number * PAGE_ROWS;
    try {
      /** @type {Page} */
      const page = await this.source.ask({ ...branch.query, start, count: PAGE_ROWS });
      Object.assign(branch, { total: page.total, cut: page.cut ?? 0 });
      branch.pages.set(number, page.rows);
      page.rows.forEach((row, at) => {
        const line = { ...branch.line(start + at), row };
        if (this.openKeys.has(line.key ?? '') || this.shape.startsOpen?.(line)) this.#open(line);
      });
    } catch (error) {
      branch.error = error;
    }
    branch.isLoaded = true;
    this.#layOut();
  }

  /** @param {Line} line */
  #open(line) {
    const query = this.queryBelow(line);
    if (!query) return;
    const child = new Branch(query, line);
    line.branch.children.set(line.position, child);
    this.openKeys.add(line.key ?? '');
    this.request(child, 0);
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

  /** @param {Line} line */
  toggle(line) {
    if (line.branch.children.delete(line.position)) this.openKeys.delete(line.key ?? '');
    else this.#open(line);
    this.#layOut();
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

  /**
   * The line with this key, among those that have been read.
   * @param {string} key
   */
  find(key) {
    for (const branch of new Set(this.#runs.map((run) => run.branch))) {
      if (key.slice(0, key.lastIndexOf('.')) !== (branch.parent?.key ?? '')) continue;
      for (const [number, rows = []] of branch.pages) {
        const lines = rows.map((_, at) => branch.line(number * PAGE_ROWS + at));
        const line = lines.find((each) => each.key === key);
        if (line) return line;
      }
    }
    return undefined;
  }
}
