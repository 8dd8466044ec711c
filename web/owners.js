// The Owners view: the heap by the file or package that keeps it.

/** @import {Context, Pane, Row, View} from './types.js' */
import { ownerColumns } from 'heapsnap/columns.js';
import { div, fill, html, options, span } from 'heapsnap/dom.js';
import { fact, formatCount, formatSigned, formatSize, snapshotTitle } from 'heapsnap/format.js';
import { currentSnapshot } from 'heapsnap/state.js';
import { tableView } from 'heapsnap/table-view.js';

/** @type {(owner: Row, hasGrowth: boolean) => Pane} */
const ownerPane = ({ label, meaning, file, size, count, size_delta, is_leaf }, hasGrowth) => ({
  children: [
    div(
      'heading',
      html('h2', {}, span('name', label)),
      div(
        'facts',
        fact('Keeps', formatSize(size)),
        fact('Nodes', formatCount(count)),
        hasGrowth && fact('Growth', formatSigned(size_delta, formatSize)),
      ),
      file && html('code', { class: 'path' }, file),
    ),
    div('scroll muted', meaning, !is_leaf && ' Open the row to see the objects.'),
  ],
});

/** @type {(context: Context) => View} */
export function ownersView(context) {
  const { store, snapshots } = context;
  const grouping = () => (store.get('by') === 'package' ? 'package' : 'file');
  const by = html(
    'select',
    { 'aria-label': 'Owners to show', change: () => store.go({ by: by.value }) },
    ...options([
      ['file', 'By file'],
      ['package', 'By package'],
    ]),
  );
  const hasGrowth = () => currentSnapshot(context) > 0;
  const hint = span('muted');
  return tableView(context, {
    title: 'Owners',
    filter: ['owner', 'Owner Filter'],
    sort: 'size',
    below: ({ name }) => ({ kind: 'owned', owner: name }),
    query: () => ({ kind: 'owner_rows', snapshot: currentSnapshot(context), by: grouping() }),
    columns: () => ownerColumns(snapshots[currentSnapshot(context)], hasGrowth()),
    whenEmpty: 'This snapshot is empty',
    pane: (owner) => ownerPane(owner, hasGrowth()),
    tools: [by, hint],
    updateTools() {
      by.value = grouping();
      const before = snapshotTitle(currentSnapshot(context) - 1);
      fill(hint, 'The rows add up to the heap.', hasGrowth() && ` Growth is since ${before}.`);
    },
  });
}
