// The right-hand pane: the selected object or class, or else the heap as a whole.

/** @import {Child} from './dom.js' */
/** @import {TreeShape} from './tree.js' */
/** @import {Context, HeapInfo, ObjectInfo, Query, Row} from './types.js' */
import { referenceColumns } from 'heapsnap/columns.js';
import { Slot, button, div, fill, html, notice, span, styled, tabList } from 'heapsnap/dom.js';
import {
  counted,
  formatCount,
  formatSize,
  nodeName,
  pathText,
  snapshotTitle,
  stackList,
} from 'heapsnap/format.js';
import { currentSnapshot, objectAddress } from 'heapsnap/store.js';
import { TreeTable, sortQuery } from 'heapsnap/table.js';

const HEAP_PARTS = [
  ['other_js', 'Objects', 'object'],
  ['js_arrays', 'Arrays', 'array'],
  ['strings', 'Strings', 'string'],
  ['code', 'Code', 'code'],
  ['native', 'Native, with typed arrays', 'native'],
  ['system', 'System', 'system'],
];

const SHORTCUTS = [
  ['↑ ↓ ← →', 'Move, close and open rows'],
  ['Enter', 'Go to a retainer, or zoom into a tile'],
  ['F', 'What would this object or reference free?'],
  ['R', 'Move between the view and the retainers'],
  ['/', 'Filter'],
  ['1 2 3 …', 'Choose a view'],
  ['[ ]', 'Previous and next snapshot'],
];

/** @type {(label: string, value: string) => HTMLElement} */
const fact = (label, value) => span('fact', span('muted', `${label} `), value);

/** @type {(className: string, rows: Child[][]) => HTMLElement} */
const plainTable = (className, rows) =>
  html(
    'table',
    { class: className },
    ...rows.map((cells) => html('tr', {}, ...cells.map((cell) => html('td', {}, cell)))),
  );

/**
 * Retainers, with the best path from the root open and first at each level.
 * @param {ObjectInfo} info
 * @param {string} sort
 * @returns {{query: Query, shape: TreeShape}}
 */
function retainerTree({ row: { snapshot, node }, chain }, sort) {
  const query = { kind: 'retainers', snapshot, ...sortQuery(sort) };
  /** @type {TreeShape} */
  const shape = {
    below({ row, branch }) {
      if (row.node === node || row.distance === 1) return undefined;
      for (let line = branch.parent; line; line = line.branch.parent) {
        if (line.row?.node === row.node) return undefined;
      }
      return { ...query, node: row.node, first: row.on_path ? chain[branch.depth + 1] : undefined };
    },
    startsOpen: ({ row, branch }) =>
      row.node === chain[branch.depth]?.[0] &&
      Boolean(row.on_path) &&
      branch.depth + 1 < chain.length,
  };
  return { query: { ...query, node, first: chain[0] }, shape };
}

export class Inspector {
  #subject = new Slot('subject');
  #freed = new Slot('freed-result');
  #freedBox = html('section', { class: 'freed', 'aria-label': 'What this would free' });
  #followPane = () => {};
  #wantsFocus = false;

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    const attributes = { class: 'inspector', 'aria-label': 'Selection' };
    this.element = html('aside', attributes, this.#subject.element, this.#freedBox);
    const followSubject = context.store.whenChanged(
      ['object', 'snapshot', 'view', 'only', 'range', 'base'],
      () => this.#showSelection(),
    );
    this.update = () => {
      followSubject();
      this.#followPane();
    };
  }

  #showSelection() {
    const { store, source } = this.context;
    const [, snapshot, node] = /^(\d+)-(\d+)$/.exec(store.get('object'))?.map(Number) ?? [];
    this.closeWhatIf();
    if (node === undefined) {
      const number = currentSnapshot(this.context);
      const request = () => source.ask({ kind: 'heap', snapshot: number });
      this.#subject.load('Measuring the heap…', request, (heap) => this.#heap(number, heap));
    } else {
      const request = () => source.ask({ kind: 'object', snapshot, node });
      this.#subject.load('Finding what holds it…', request, (info) => this.#object(info));
    }
  }

  /**
   * @param {number} number
   * @param {HeapInfo} heap
   */
  #heap(number, { statistics, warnings }) {
    const { name, total_size, node_count } = this.context.snapshots[number];
    const parts = HEAP_PARTS.filter(([key]) => statistics[key] > 0);
    const bar = parts.map(([key, , family]) =>
      styled(span(`swatch ${family}`), { flexGrow: String(statistics[key]) }),
    );
    const legend = parts.map(([key, title, family]) => [
      span('', span(`swatch ${family}`), title),
      formatSize(statistics[key]),
    ]);
    const facts = [fact('Size', formatSize(total_size)), fact('Nodes', formatCount(node_count))];
    return [
      div('heading', html('h2', {}, name), div('facts', ...facts)),
      div(
        'scroll',
        ...warnings.map((warning) => html('p', { class: 'caution' }, warning)),
        div('heap-bar', ...bar),
        plainTable('figures', legend),
        html('h3', {}, 'Select an object to see what holds it'),
        plainTable(
          'keys',
          SHORTCUTS.map(([keys, effect]) => [html('kbd', {}, keys), effect]),
        ),
      ),
    ];
  }

  /** @param {ObjectInfo} info */
  #object(info) {
    const { store, snapshots } = this.context;
    const { row } = info;
    const showInTreemap = () =>
      store.go({ view: 'treemap', snapshot: row.snapshot, focus: row.node, row: '' });
    const heading = div(
      'heading',
      html('h2', {}, ...nodeName(row)),
      div(
        'facts',
        fact('Retained', formatSize(row.retained_size)),
        fact('Shallow', formatSize(row.shallow_size)),
        fact('Distance', String(row.distance ?? '–')),
        info.source && fact('Defined at', info.source),
        snapshots.length > 1 && fact('In', snapshotTitle(row.snapshot ?? 0)),
      ),
      info.path === null
        ? div('caution', 'Unreachable: no strong path holds it.')
        : pathText(info.path),
      div(
        'actions',
        button('What would this free?', () => this.whatIf(row)),
        button('Show in treemap', showInTreemap),
      ),
    );
    /** @type {[string, string, () => HTMLElement][]} */
    const panes = [
      ['retainers', 'Retainers', () => this.#references(info, 'retainers')],
      ['members', 'Members', () => this.#references(info, 'members')],
    ];
    if (snapshots[row.snapshot ?? 0].has_stacks) {
      const unknown = notice(
        'empty',
        'No stack',
        'It is older than the recording, or the engine’s.',
      );
      const stack = info.stack.length ? div('scroll', stackList(info.stack)) : unknown;
      panes.push(['stack', 'Allocation stack', () => stack]);
    }
    if (info.text) panes.push(['text', 'Text', () => html('pre', { class: 'scroll' }, info.text)]);

    const titles = panes.map(([name, title]) => /** @type {[string, string]} */ ([name, title]));
    const tabs = tabList('Details', titles, '', (pane) => store.set({ pane }));
    const body = div('pane');
    this.#followPane = store.whenChanged(['pane'], () => {
      const [name, , make] = panes.find((pane) => pane[0] === store.get('pane')) ?? panes[0];
      tabs.select(name);
      fill(body, make());
    });
    this.#followPane();
    if (this.#wantsFocus) queueMicrotask(() => this.focus());
    this.#wantsFocus = false;
    return [heading, tabs.element, body];
  }

  /**
   * @param {ObjectInfo} info
   * @param {'retainers' | 'members'} kind
   */
  #references(info, kind) {
    const { store, source, snapshots } = this.context;
    const { snapshot = 0, node } = info.row;
    /** @type {(sort: string, keepsOpen?: boolean) => void} */
    const show = (sort, keepsOpen = true) => {
      const query = { kind, snapshot, node, ...sortQuery(sort) };
      /** @type {TreeShape} */
      const shape = { below: ({ row }) => ({ ...query, node: row.node }) };
      table.show({
        ...(kind === 'retainers' ? retainerTree(info, sort) : { query, shape }),
        columns: referenceColumns(snapshots[snapshot], kind),
        sort,
        keepsOpen,
        whenEmpty: [kind === 'retainers' ? 'No other object holds it' : 'It refers to nothing'],
      });
    };
    const table = new TreeTable(kind === 'retainers' ? 'Retainers' : 'Members', source, {
      sort: show,
      whatIf: (row) => this.whatIf(row),
      follow: (row) => {
        this.#wantsFocus = objectAddress(row) !== store.get('object');
        store.go({ object: objectAddress(row) });
      },
    });
    show(kind === 'retainers' ? 'distance' : 'retained_size', false);
    return table.element;
  }

  /**
   * @param {Row} row
   * @param {Query} table the query of the table that it is in
   */
  showClass(row, table) {
    const { store, source } = this.context;
    const query = { ...table, class: row.class };
    const count = row.count ?? row.new;
    const noun = row.count === undefined ? 'new object' : 'object';
    const holders = new Slot('scroll');
    /** @param {{text: string, count: number, retained_size: number, node: number}} path */
    const holder = ({ text, count, retained_size, node }) => {
      const object = objectAddress({ snapshot: Number(table.snapshot), node });
      const figures = `${counted(count, 'object')}, ${formatSize(retained_size)} `;
      const example = button('Inspect one', () => store.go({ object }), { class: 'link' });
      return div('holder', html('strong', {}, figures), example, pathText(text));
    };
    const findHolders = () =>
      holders.load(
        'Following the paths…',
        () => source.ask({ ...query, kind: 'holders' }),
        ({ paths, other_count, unreachable_count }) => [
          ...paths.map(holder),
          other_count > 0 && div('muted', `${formatCount(other_count)} more, by other paths`),
          unreachable_count > 0 && div('muted', `${formatCount(unreachable_count)} unreachable`),
        ],
      );
    const whatIf = () => this.#askWhatIf(query, `Letting go of ${counted(count, noun)}`);
    const actions = [
      button('What holds them?', findHolders),
      button('What would they free?', whatIf),
    ];
    holders.show(
      notice('empty', 'Open the class and select an object', 'Its retainers appear here.'),
    );
    this.closeWhatIf();
    this.#subject.show(
      div(
        'heading',
        html('h2', {}, row.label),
        div(
          'facts',
          span('fact', counted(count, noun)),
          row.source && fact('Defined at', row.source),
        ),
        count > 0 && !row.is_leaf && div('actions', ...actions),
      ),
      holders.element,
    );
  }

  /**
   * Shows what would be freed without a row's reference, or if it has none, without its object.
   * @param {Row} row
   */
  whatIf({ snapshot, node, reference, edge, label, id }) {
    const query = { kind: 'free', snapshot };
    if (reference === undefined)
      this.#askWhatIf({ ...query, node }, `Letting go of ${label} @${id}`);
    else this.#askWhatIf({ ...query, reference }, `Cutting the reference “${edge}”`);
  }

  /**
   * @param {Query} query
   * @param {string} title
   */
  #askWhatIf(query, title) {
    const close = button('×', () => this.closeWhatIf(), { class: 'close', 'aria-label': 'Close' });
    fill(this.#freedBox, div('freed-title', html('h3', {}, title), close), this.#freed.element);
    this.#freed.load(
      'Working out what would go…',
      () => this.context.source.ask({ ...query, kind: 'free' }),
      ({ size, count, classes, class_count }) => {
        if (!count) return [html('p', {}, 'Frees nothing: other references keep it all alive.')];
        /** @param {Row} row */
        const cells = (row) => [row.label, `×${formatCount(row.count)}`, formatSize(row.size)];
        const more = class_count - classes.length;
        return [
          html('p', { class: 'outcome' }, `Frees ${formatSize(size)} in ${counted(count, 'node')}`),
          plainTable('figures', classes.map(cells)),
          more > 0 && div('muted', `and ${counted(more, 'more class', 'more classes')}`),
        ];
      },
    );
  }

  closeWhatIf() {
    fill(this.#freedBox);
  }

  focus() {
    const first = this.element.querySelector('.table') ?? this.element.querySelector('button');
    /** @type {HTMLElement | null} */ (first)?.focus();
  }
}
