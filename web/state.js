// What the texts of the address mean.

/** @import {StateChange, Store} from './store.js' */
/** @import {Context} from './types.js' */

/** @type {(text: string, count: number) => number | undefined} */
const positionIn = (text, count) =>
  /^\d+$/.test(text) && +text < count ? +text : undefined;

/** @param {Context} context */
export const currentSnapshot = ({ store, snapshots }) =>
  positionIn(store.get('snapshot'), snapshots.length) ?? snapshots.length - 1;

/**
 * The snapshot to compare with: by default the one before.
 * @param {Context} context
 */
export function currentBase(context) {
  const snapshot = currentSnapshot(context);
  const chosen = positionIn(context.store.get('base'), context.snapshots.length) ?? snapshot;
  return chosen === snapshot ? Math.abs(snapshot - 1) : chosen;
}

/**
 * The leaks are those of the whole series, so from there a snapshot is shown in the Summary.
 * @param {Store} store
 * @param {number} snapshot
 * @param {StateChange} [change]
 */
export function showSnapshot(store, snapshot, change) {
  const view = store.get('view') === 'leaks' ? 'summary' : store.get('view');
  store.go({ view, snapshot, focus: '', ...change });
}

/** @param {Store} store */
export const viewHasRange = (store) => ['summary', 'allocations'].includes(store.get('view'));

/**
 * The time range, in a view that follows it. An end that is open is null.
 * @param {Store} store
 */
export function currentRange(store) {
  const ends = /^(\d+\.?\d*)?-(\d+\.?\d*)?$/.exec(store.get('range'))?.slice(1) ?? [];
  const [from, to] = ends.map((end) => (end === undefined ? null : Number(end)));
  const isValid = ends.some(Boolean) && (from ?? 0) <= (to ?? Infinity);
  return isValid && viewHasRange(store) ? [from, to] : undefined;
}

/** @param {{snapshot?: number, node?: number}} row */
export const objectAddress = (row) => `${row.snapshot}-${row.node ?? ''}`;

/**
 * The reverse of `objectAddress`.
 * @param {string} address
 */
export function objectAt(address) {
  const [, snapshot, node] = /^(\d+)-(\d+)?$/.exec(address) ?? [];
  if (snapshot === undefined) return undefined;
  return { snapshot: Number(snapshot), node: node === undefined ? undefined : Number(node) };
}

/**
 * The value of `free` that cuts a row's reference, or if it has none, lets go of its object.
 * @param {{snapshot?: number, node?: number, reference?: number}} row
 */
export const releaseAddress = ({ snapshot, node, reference }) =>
  reference === undefined ? `node.${snapshot}-${node}` : `reference.${snapshot}-${reference}`;
