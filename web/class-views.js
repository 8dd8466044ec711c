// The views that are one big table: Summary, Comparison and Allocations.

/** @import {Inspector} from './inspector.js' */
/** @import {StateName} from './store.js' */
/** @import {Column} from './table.js' */
/** @import {Context, HeapInfo, Query, View} from './types.js' */
import { COMPARISON_COLUMNS, FUNCTION_COLUMNS, summaryColumns } from 'heapsnap/columns.js';
import { div, fill, html, span } from 'heapsnap/dom.js';
import { formatSigned, formatSize, snapshotTitle } from 'heapsnap/format.js';
import {
  NO_SELECTION,
  currentBase,
  currentRange,
  currentSnapshot,
  objectAddress,
} from 'heapsnap/store.js';
import { TreeTable, sortQuery } from 'heapsnap/table.js';

const SUBSETS = [
  ['detached_dom', 'Retained by detached DOM nodes'],
  ['console', 'Retained by the DevTools console'],
  ['event_handlers', 'Retained by event handlers'],
  ['contexts', 'Retained by contexts'],
  ['duplicated_strings', 'Duplicated strings'],
  ['shared_native_context', 'Shared by native contexts'],
  ['no_native_context', 'In no native context'],
];

/**
 * @typedef {object} TableViewKind
 * @property {string} title
 * @property {string} filterTitle
 * @property {string} sort the order at first
 * @property {string} below the kind of query that lists a class's objects
 * @property {StateName[]} dependsOn
 * @property {() => Query} query
 * @property {() => Column[]} columns
 * @property {string} whenEmpty
 * @property {HTMLElement[]} tools
 * @property {() => void} [updateTools]
 */

/**
 * @param {Context} context
 * @param {Inspector} inspector
 * @param {TableViewKind} kind
 * @returns {View}
 */
function tableView({ store, source }, inspector, kind) {
  const table = new TreeTable(kind.title, source, {
    sort: (sort) => store.set({ sort }),
    whatIf: (row) => inspector.whatIf(row),
    select(row, key, isRestored) {
      const object = row.node === undefined ? '' : objectAddress(row);
      if (!isRestored) store.set({ row: key, object });
      if (row.class !== undefined && !store.get('object')) inspector.showClass(row, kind.query());
    },
  });
  const filter = html('input', {
    type: 'search',
    class: 'filter',
    placeholder: `${kind.filterTitle}${kind.below && !source.cut ? ', or @id' : ''}`,
    'aria-label': kind.filterTitle,
    spellcheck: false,
    input: () => store.set({ filter: filter.value }),
    keydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key === 'Enter' || event.key === 'ArrowDown') table.element.focus();
    },
  });

  let lastRows = '';
  function showRows() {
    const [rows, text] = [kind.query(), store.get('filter').trim()];
    const sort = store.get('sort') || kind.sort;
    const order = sortQuery(sort);
    const namesNode = kind.below && /^[@#]\d+$/.test(text);
    const keepsOpen = lastRows === JSON.stringify(rows);
    lastRows = JSON.stringify(rows);
    table.show({
      query: namesNode
        ? { ...rows, kind: 'lookup', name: text }
        : { ...rows, ...order, filter: text },
      shape: {
        below({ row }) {
          const { snapshot, node } = row;
          if (node !== undefined) return { kind: 'members', snapshot, node, ...order };
          return kind.below ? { ...rows, ...order, kind: kind.below, class: row.class } : undefined;
        },
      },
      columns: kind.columns(),
      sort,
      selected: store.get('row'),
      keepsOpen,
      whenEmpty: text ? [`Nothing matches “${text}”`, 'Try a shorter filter.'] : [kind.whenEmpty],
    });
  }
  const updateRows = store.whenChanged([...kind.dependsOn, 'filter', 'sort'], showRows);
  const updateTools = store.whenChanged(kind.dependsOn, () => kind.updateTools?.());
  return {
    element: div('view', div('toolbar', filter, ...kind.tools), table.element),
    update() {
      if (filter.value !== store.get('filter')) filter.value = store.get('filter');
      updateTools();
      updateRows();
    },
  };
}

/** @type {(choices: string[][]) => HTMLOptionElement[]} */
const options = (choices) => choices.map(([value, title]) => html('option', { value }, title));

/** @type {(label: string, choices: string[][]) => HTMLElement | false} */
const optionGroup = (label, choices) =>
  choices.length > 0 && html('optgroup', { label }, ...options(choices));

/** @type {(context: Context, inspector: Inspector) => View} */
export function summaryView(context, inspector) {
  const { store, source, snapshots } = context;
  const only = html('select', {
    'aria-label': 'Objects to show',
    change: () => store.go({ only: only.value, ...NO_SELECTION }),
  });

  /** @param {HeapInfo['contexts']} contexts */
  function offerFilters(contexts) {
    const ages = snapshots
      .slice(0, currentSnapshot(context) + 1)
      .map(({ last_id }, at) => [
        `ids:${snapshots[at - 1]?.last_id ?? 0}-${last_id}`,
        at ? `Allocated between snapshots ${at} and ${at + 1}` : 'Allocated before snapshot 1',
      ]);
    const realms = contexts.map(({ id, label, size }) => [
      `context:${id}`,
      `${label} (${formatSize(size)})`,
    ]);
    fill(
      only,
      ...options([['', 'All objects']]),
      optionGroup('By age', ages.length > 1 ? ages : []),
      optionGroup('By holder', SUBSETS),
      optionGroup('By native context', realms),
    );
    only.value = store.get('only');
  }

  return tableView(context, inspector, {
    title: 'Summary',
    filterTitle: 'Class Filter',
    sort: 'retained_size',
    below: 'instances',
    dependsOn: ['snapshot', 'only', 'range'],
    query: () => ({
      kind: 'classes',
      snapshot: currentSnapshot(context),
      only: store.get('only'),
      range: currentRange(store),
    }),
    columns: () => summaryColumns(snapshots[currentSnapshot(context)]),
    whenEmpty: 'No objects of this kind',
    tools: source.cut ? [] : [only],
    updateTools() {
      const snapshot = currentSnapshot(context);
      offerFilters([]);
      source.ask({ kind: 'heap', snapshot }).then(
        (heap) => snapshot === currentSnapshot(context) && offerFilters(heap.contexts),
        () => {}, // The table shows the failure.
      );
    },
  });
}

/** @type {(context: Context, inspector: Inspector) => View} */
export function comparisonView(context, inspector) {
  const { store, source, snapshots } = context;
  const base = html('select', {
    'aria-label': 'Compare with',
    change: () => store.go({ base: base.value, ...NO_SELECTION }),
  });
  const [title, outcome] = [span('muted'), span('outcome')];
  const query = () => ({
    kind: 'changes',
    snapshot: currentSnapshot(context),
    base: currentBase(context),
  });
  return tableView(context, inspector, {
    title: 'Comparison',
    filterTitle: 'Class Filter',
    sort: 'size_delta',
    below: 'changed',
    dependsOn: ['snapshot', 'base'],
    query,
    columns: () => COMPARISON_COLUMNS,
    whenEmpty: 'No object was allocated or freed between these snapshots',
    tools: [title, base, outcome],
    async updateTools() {
      const pair = query();
      const all = snapshots.map(({ name }, at) => [String(at), `${snapshotTitle(at)}: ${name}`]);
      fill(base, ...options(all.toSpliced(pair.snapshot, 1)));
      base.value = String(pair.base);
      fill(title, `${snapshotTitle(pair.snapshot)} against`);
      fill(outcome);
      const answer = await source.ask({ ...pair, kind: 'comparison' }).catch(() => undefined);
      if (!answer || JSON.stringify(pair) !== JSON.stringify(query())) return;
      fill(
        outcome,
        `${formatSigned(answer.total_size_delta, formatSize)} in all`,
        answer.reason && span('caution', `Net changes by class name only: ${answer.reason}`),
      );
    },
  });
}

/** @type {(context: Context, inspector: Inspector) => View} */
export const allocationsView = (context, inspector) =>
  tableView(context, inspector, {
    title: 'Allocations',
    filterTitle: 'Function Filter',
    sort: 'live_size',
    below: '',
    dependsOn: ['snapshot', 'range'],
    query: () => ({
      kind: 'functions',
      snapshot: currentSnapshot(context),
      range: currentRange(context.store),
    }),
    columns: () => FUNCTION_COLUMNS,
    whenEmpty: 'This snapshot has no allocation stacks',
    tools: [span('muted', 'Live figures are of the survivors, and follow the time range.')],
  });
