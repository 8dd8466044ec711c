// The tables of classes and functions: Summary, Comparison and Allocations.

/** @import {Choices, Context, View} from './types.js' */
import { classPane } from 'heapsnap/class-pane.js';
import { COMPARISON_COLUMNS, FUNCTION_COLUMNS, summaryColumns } from 'heapsnap/columns.js';
import { fill, html, options, span } from 'heapsnap/dom.js';
import { formatSigned, formatSize, snapshotTitle } from 'heapsnap/format.js';
import { followQuietly } from 'heapsnap/notices.js';
import { currentBase, currentRange, currentSnapshot } from 'heapsnap/state.js';
import { whenChanged } from 'heapsnap/store.js';
import { tableView } from 'heapsnap/table-view.js';

/** @param {Choices} group */
const optionGroup = ({ label, choices }) =>
  html(
    'optgroup',
    { label },
    ...choices.map(({ label, only, reason }) =>
      html('option', { value: only, title: reason, disabled: !only || undefined }, label),
    ),
  );

/** @type {(context: Context) => View} */
export function summaryView(context) {
  const { store, source, snapshots } = context;
  const only = html('select', {
    'aria-label': 'Objects to show',
    change: () => store.go({ only: only.value }),
  });
  const followSnapshot = followQuietly(
    only,
    () => ({ kind: 'filters', snapshot: currentSnapshot(context) }),
    source.ask,
    ({ groups } = { groups: [] }) => {
      fill(only, ...options([['', 'All objects']]), ...groups.map(optionGroup));
      only.value = store.get('only');
    },
  );
  return tableView(context, {
    title: 'Summary',
    filter: ['filter', 'Class Filter'],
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
  const followPair = whenChanged(query, (pair) => {
    const others = snapshots.flatMap(({ name }, at) =>
      at !== pair.snapshot && source.has({ ...pair, base: at })
        ? [[String(at), `${snapshotTitle(at)}: ${name}`]]
        : [],
    );
    fill(base, ...options(others));
    base.value = String(pair.base);
    fill(title, `${snapshotTitle(pair.snapshot)} against`);
  });
  const followOutcome = followQuietly(
    outcome,
    () => ({ ...query(), kind: 'comparison' }),
    source.ask,
    (answer) =>
      fill(
        outcome,
        answer && `${formatSigned(answer.total_size_delta, formatSize)} in all`,
        answer?.reason && span('caution', ` Net changes by class name only: ${answer.reason}`),
      ),
  );
  return tableView(context, {
    title: 'Comparison',
    filter: ['filter', 'Class Filter'],
    sort: 'size_delta',
    below: (row) => ({ kind: 'changed', class: row.class }),
    query,
    columns: () => COMPARISON_COLUMNS,
    whenEmpty: 'No object was allocated or freed between these snapshots',
    pane: (row, pair) => classPane(context, row, pair),
    tools: [title, base, outcome],
    updateTools() {
      followPair();
      followOutcome();
    },
  });
}

/** @type {(context: Context) => View} */
export const allocationsView = (context) =>
  tableView(context, {
    title: 'Allocations',
    filter: ['function', 'Function Filter'],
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
