// The Owners view: the heap by the file or package that keeps it.

/** @import {Context, Pane, Row, Source, View} from './types.js' */
import { ownerColumns } from 'heapsnap/columns.js';
import { div, fill, html, span } from 'heapsnap/dom.js';
import { fact, formatCount, formatSigned, formatSize, snapshotTitle } from 'heapsnap/format.js';
import { pageOfRows } from 'heapsnap/sources.js';
import { currentSnapshot } from 'heapsnap/store.js';
import { options, tableView } from 'heapsnap/table-view.js';

/** @type {Record<string, string>} */
const KINDS = {
  application: 'What the variables of the program’s own code keep.',
  package: 'What the variables of this dependency keep.',
  shared: 'What several owners keep, so that none of them can free it alone.',
  globals: 'What only properties of the global object keep.',
  runtime: 'The engine’s and the embedder’s own, with compiled code and source text.',
  unknown: 'What only the stack holds, or nothing does.',
};

/**
 * The `owners` command as a list. It is asked once for each snapshot, and once for its growth.
 * @param {Source} source
 * @returns {Source}
 */
function ownerList(source) {
  /** @type {Map<string, Promise<{rows: Row[], cut: number}>>} */
  const lists = new Map();
  /** @type {(snapshot: number, by: unknown) => Promise<{rows: Row[], cut: number}>} */
  async function read(snapshot, by) {
    const query = { kind: 'owners', snapshot, by };
    const [{ owners, row_counts }, changes] = await Promise.all([
      source.ask(query),
      snapshot > 0 ? source.ask({ ...query, base: snapshot - 1 }) : { owners: [] },
    ]);
    /** @param {Row} owner */
    const identity = ({ kind, file, name }) => JSON.stringify([kind, file, name]);
    /** @type {Map<string, Row>} */
    const growth = new Map(changes.owners.map((/** @type {Row} */ row) => [identity(row), row]));
    const rows = owners.map((/** @type {Row} */ owner, /** @type {number} */ key) => ({
      ...growth.get(identity(owner)),
      ...owner,
      key,
      label: owner.name,
      is_leaf: owner.kind === 'runtime',
    }));
    return { rows, cut: row_counts.owners - owners.length };
  }
  return {
    ...source,
    async ask(query) {
      if (query.kind !== 'owners') return source.ask(query);
      const name = `${query.snapshot} ${query.by}`;
      const list = lists.get(name) ?? read(Number(query.snapshot), query.by);
      lists.set(name, list);
      list.catch(() => lists.delete(name));
      const { rows, cut } = await list;
      return { ...pageOfRows(rows, query), cut };
    },
  };
}

/** @type {(owner: Row) => Pane} */
const ownerPane = ({ label, kind, file, size, count, size_delta }) => ({
  children: [
    div(
      'heading',
      html('h2', {}, span('name', label)),
      div(
        'facts',
        fact('Keeps', formatSize(size)),
        fact('Nodes', formatCount(count)),
        size_delta !== undefined && fact('Growth', formatSigned(size_delta, formatSize)),
      ),
      file && html('code', { class: 'path' }, file),
    ),
    div('scroll muted', KINDS[kind], kind !== 'runtime' && ' Open the row to see the objects.'),
  ],
});

/** @type {(context: Context) => View} */
export function ownersView(context) {
  const { store, source, snapshots } = context;
  const grouping = () => (store.get('by') === 'package' ? 'package' : 'file');
  const by = html(
    'select',
    { 'aria-label': 'Owners to show', change: () => store.go({ by: by.value }) },
    ...options([
      ['file', 'By file'],
      ['package', 'By package'],
    ]),
  );
  const hint = span('muted');
  return tableView(context, {
    title: 'Owners',
    filterTitle: 'Owner Filter',
    sort: 'size',
    source: ownerList(source),
    below: ({ name }) => ({ kind: 'owned', owner: name }),
    query: () => ({ kind: 'owners', snapshot: currentSnapshot(context), by: grouping() }),
    columns: () => ownerColumns(snapshots[currentSnapshot(context)], currentSnapshot(context) > 0),
    whenEmpty: 'This snapshot is empty',
    pane: ownerPane,
    tools: [by, hint],
    updateTools() {
      const snapshot = currentSnapshot(context);
      by.value = grouping();
      const since = snapshot > 0 && ` Growth is since ${snapshotTitle(snapshot - 1)}.`;
      fill(hint, 'The rows add up to the heap.', since);
    },
  });
}
