// The pane about one object: what holds it, and what it holds.

/** @import {TreeShape} from './tree.js' */
/** @import {Context, ObjectInfo, Pane, Query, Source, View} from './types.js' */
import { referenceColumns } from 'heapsnap/columns.js';
import { button, div, fill, html } from 'heapsnap/dom.js';
import {
  fact,
  formatSize,
  nodeName,
  pathText,
  previewOf,
  snapshotTitle,
  stackList,
} from 'heapsnap/format.js';
import { Slot, notice } from 'heapsnap/notices.js';
import { objectAddress, releaseAddress } from 'heapsnap/state.js';
import { whenChanged } from 'heapsnap/store.js';
import { TreeTable } from 'heapsnap/table.js';
import { tabList } from 'heapsnap/tabs.js';

/**
 * Retainers, with the best path from the root open and first at each level.
 * @param {ObjectInfo} info
 * @returns {{rows: Query, shape: TreeShape}}
 */
function retainerTree({ row: { snapshot, node }, chain }) {
  const query = { kind: 'retainers', snapshot };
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
  return { rows: { ...query, node, first: chain[0] }, shape };
}

/**
 * @param {ObjectInfo} info
 * @returns {{rows: Query, shape: TreeShape}}
 */
function memberTree({ row: { snapshot, node } }) {
  const rows = { kind: 'members', snapshot, node };
  return { rows, shape: { below: ({ row }) => ({ ...rows, node: row.node }) } };
}

/**
 * @param {Context} context
 * @param {ObjectInfo} info
 * @param {'retainers' | 'members'} kind
 * @returns {View}
 */
function references({ store, source, snapshots }, info, kind) {
  const areRetainers = kind === 'retainers';
  const table = new TreeTable(areRetainers ? 'Retainers' : 'Members', source, store, {
    names: { sort: 'pane_sort', open: 'pane_open', row: 'pane_row' },
    firstSort: areRetainers ? 'distance' : 'retained_size',
    follow: (row) => store.go({ object: objectAddress(row) }),
  });
  const update = () =>
    table.update({
      ...(areRetainers ? retainerTree(info) : memberTree(info)),
      columns: referenceColumns(snapshots[info.row.snapshot ?? 0], kind),
      whenEmpty: [areRetainers ? 'No other object holds it' : 'It refers to nothing'],
    });
  return { element: table.element, update };
}

/** @type {(source: Source, query: Query) => View} */
function valuePart(source, query) {
  const slot = new Slot('scroll');
  slot.load(
    'Reading it…',
    () => source.ask(query),
    ({ text }) => [html('pre', {}, text)],
  );
  return { element: slot.element, update() {} };
}

/**
 * @param {Context} context
 * @param {ObjectInfo} info
 */
function heading({ store, source, snapshots }, info) {
  const { row } = info;
  const { snapshot, node } = row;
  const object = objectAddress(row);
  return div(
    'heading',
    html('h2', {}, ...nodeName(row), previewOf(row)),
    div(
      'facts',
      fact('Retained', formatSize(row.retained_size)),
      fact('Shallow', formatSize(row.shallow_size)),
      fact('Distance', String(row.distance ?? '–')),
      info.source && fact('Defined at', info.source),
      snapshots.length > 1 && fact('In', snapshotTitle(snapshot ?? 0)),
    ),
    info.path === null
      ? div('caution', 'Unreachable: no strong path holds it.')
      : pathText(info.path),
    div(
      'actions',
      source.has({ kind: 'free', snapshot, node }) &&
        button('What would this free?', () => store.set({ free: releaseAddress(row) })),
      source.has({ kind: 'treemap', snapshot, node }) &&
        button('Show in treemap', () => store.go({ view: 'treemap', focus: object, object })),
    ),
  );
}

/**
 * @param {Context} context
 * @param {number} snapshot
 * @param {number} node
 * @returns {Promise<Pane>}
 */
export async function objectPane(context, snapshot, node) {
  const { store, source, snapshots } = context;
  /** @type {ObjectInfo} */
  const info = await source.ask({ kind: 'object', snapshot, node });
  /** @type {(element: HTMLElement) => () => View} */
  const still = (element) => () => ({ element, update() {} });
  /** @type {[string, string, () => View][]} */
  const parts = [
    ['', 'Retainers', () => references(context, info, 'retainers')],
    ['members', 'Members', () => references(context, info, 'members')],
  ];
  if (snapshots[snapshot].has_stacks) {
    const stack = info.stack.length
      ? div('scroll', stackList(info.stack))
      : notice('empty', 'No stack', 'It is older than the recording, or the engine’s.');
    parts.push(['stack', 'Allocation stack', still(stack)]);
  }
  const value = { kind: 'value', snapshot, node };
  if (info.row.type === 'object' && source.has(value)) {
    parts.push(['value', 'Value', () => valuePart(source, value)]);
  } else if (info.text !== null) {
    const lack = info.text ? 'This is only its start.' : 'The file does not record its text.';
    const cut = info.text_is_cut && html('p', { class: 'caution' }, lack);
    parts.push(['value', 'Text', still(div('scroll', cut, html('pre', {}, info.text)))]);
  }

  const tabs = tabList('Details', parts, (pane) => store.set({ pane }));
  const body = div('pane');
  /** @type {View} */
  let shown;
  const followPart = whenChanged(
    () => store.get('pane'),
    (wanted) => {
      const [name, , make] = parts.find((part) => part[0] === wanted) ?? parts[0];
      tabs.select(name);
      shown = make();
      fill(body, shown.element);
    },
  );
  return {
    children: [heading(context, info), tabs.element, body],
    update() {
      followPart();
      shown.update();
    },
  };
}
