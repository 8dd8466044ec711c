// The tables of classes and functions: Summary, Comparison and Allocations.

/** @import {Context, HeapInfo, View} from './types.js' */
import { classPane } from 'heapsnap/class-pane.js';
import { COMPARISON_COLUMNS, FUNCTION_COLUMNS, summaryColumns } from 'heapsnap/columns.js';
import { fill, html, span } from 'heapsnap/dom.js';
import { formatSigned, formatSize, snapshotTitle } from 'heapsnap/format.js';
import { currentBase, currentRange, currentSnapshot, whenChanged } from 'heapsnap/store.js';
import { options, tableView } from 'heapsnap/table-view.js';

const SUBSETS = [
  ['detached_dom', 'Retained by detached DOM nodes'],
  ['console', 'Retained by the DevTools console'],
  ['event_handlers', 'Retained by event handlers'],
  ['contexts', 'Retained by contexts'],
  ['duplicated_strings', 'Duplicated strings'],
  ['shared_native_context', 'Shared by native contexts'],
  ['no_native_context', 'In no native context'],
];

/** @type {(label: string, choices: HTMLElement[]) => HTMLElement | false} */
const optionGroup = (label, choices) =>
  choices.length > 0 && html('optgroup', { label }, ...choices);

/**
 * An id tells an object's age only as far back as the snapshots have the same ids.
 * @param {Context} context
 */
function ageOptions(context) {
  const snapshots = context.snapshots.slice(0, currentSnapshot(context) + 1);
  const first = snapshots.findLastIndex(({ unrelated }, at) => unrelated || at === 0);
  const ages = snapshots.slice(first).map(({ last_id }, step) => {
    const at = first + step;
    return step
      ? [
          `ids:${snapshots[at - 1].last_id}-${last_id}`,
          `Allocated between snapshots ${at} and ${at + 1}`,
        ]
      : [`ids:0-${last_id}`, `Allocated before snapshot ${at + 1}`];
  });
  const attributes = { disabled: true, title: snapshots[first].unrelated ?? '' };
  const refusal = `The ids of snapshots ${first} and ${first + 1} are unrelated`;
  return [
    ...(first ? [html('option', attributes, refusal)] : []),
    ...options(ages.length > 1 ? ages : []),
  ];
}

/** @type {(context: Context) => View} */
export function summaryView(context) {
  const { store, source, snapshots } = context;
  const only = html('select', {
    'aria-label': 'Objects to show',
    change: () => store.go({ only: only.value }),
  });

  /** @param {HeapInfo['contexts']} contexts */
  function offerFilters(contexts) {
    const realms = contexts.map(({ id, label, size }) => [
      `context:${id}`,
      `${label} (${formatSize(size)})`,
    ]);
    fill(
      only,
      ...options([['', 'All objects']]),
      optionGroup('By age', ageOptions(context)),
      optionGroup('By holder', options(SUBSETS)),
      optionGroup('By native context', options(realms)),
    );
    only.value = store.get('only');
  }
  const followSnapshot = whenChanged(
    () => currentSnapshot(context),
    (snapshot) => {
      offerFilters([]);
      source.ask({ kind: 'heap', snapshot }).then(
        (heap) => snapshot === currentSnapshot(context) && offerFilters(heap.contexts),
        () => {}, // The table shows the failure.
      );
    },
  );

  return tableView(context, {
    title: 'Summary',
    filterTitle: 'Class Filter',
    sort: 'retained_size',
    below: (row) => ({ kind: 'instances', class: row.class }),
    query: () => ({
      kind: 'classes',
      snapshot: currentSnapshot(context),
      only: store.get('only'),
      range: currentRange(store),
    }),
    columns: () => summaryColumns(snapshots[currentSnapshot(context)]),
    whenEmpty: 'No objects of this kind',
    pane: (row, query) => classPane(context, row, query),
    tools: [!source.cut && only],
    updateTools() {
      followSnapshot();
      only.value = store.get('only');
    },
  });
}

/** @type {(context: Context) => View} */
export function comparisonView(context) {
  const { store, source, snapshots } = context;
  const base = html('select', {
    'aria-label': 'Compare with',
    change: () => store.go({ base: base.value }),
  });
  const [title, outcome] = [span('muted'), span('outcome')];
  const query = () => ({
    kind: 'changes',
    snapshot: currentSnapshot(context),
    base: currentBase(context),
  });
  return tableView(context, {
    title: 'Comparison',
    filterTitle: 'Class Filter',
    sort: 'size_delta',
    below: (row) => ({ kind: 'changed', class: row.class }),
    query,
    columns: () => COMPARISON_COLUMNS,
    whenEmpty: 'No object was allocated or freed between these snapshots',
    pane: (row, pair) => classPane(context, row, pair),
    tools: [title, base, outcome],
    updateTools: whenChanged(query, async (pair) => {
      const others = snapshots.flatMap(({ name }, at) =>
        at !== pair.snapshot && source.has({ ...pair, base: at })
          ? [[String(at), `${snapshotTitle(at)}: ${name}`]]
          : [],
      );
      fill(base, ...options(others));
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
    }),
  });
}

/** @type {(context: Context) => View} */
export const allocationsView = (context) =>
  tableView(context, {
    title: 'Allocations',
    filterTitle: 'Function Filter',
    sort: 'live_size',
    query: () => ({
      kind: 'functions',
      snapshot: currentSnapshot(context),
      range: currentRange(context.store),
    }),
    columns: () => FUNCTION_COLUMNS,
    whenEmpty: 'This snapshot has no allocation stacks',
    tools: [span('muted', 'Live figures are of the survivors, and follow the time range.')],
  });
