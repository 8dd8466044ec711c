// The explorer's state: a few named texts, which are its address. What the user does changes only
// these, and every part draws itself from them, so Back, Forward and Reload need no code elsewhere.

/**
 * @typedef {'view' | 'snapshot' | 'base' | 'filter' | 'only' | 'range' | 'by' | 'sort' | 'open'
 *   | 'row' | 'focus' | 'object' | 'holders' | 'free' | 'pane' | 'pane_sort' | 'pane_open'
 *   | 'pane_row'} StateName
 * @typedef {Partial<Record<StateName, string | number>>} StateChange
 */

/**
 * Where the state is kept.
 * @typedef {object} Address
 * @property {() => string} read
 * @property {(text: string, isStep: boolean) => void} write Back undoes a step
 * @property {(listener: () => void) => void} onMove for Back, Forward and an address that is typed
 * @property {() => void} [back] where the browser's own button does not reach
 */

/**
 * What loses its meaning when a name gets a new value, and so is cleared. Each comes before those
 * that it clears.
 * @type {[StateName, StateName[]][]}
 */
const DEPENDENTS = [
  ['view', ['sort', 'open', 'row', 'focus', 'object']],
  ['snapshot', ['only', 'range', 'open', 'row', 'focus', 'object']],
  ['base', ['open', 'row', 'object']],
  ['only', ['open', 'row', 'object']],
  ['range', ['open', 'row', 'object']],
  ['by', ['open', 'row', 'object']],
  ['row', ['holders', 'free']],
  ['object', ['free', 'pane_open', 'pane_row']],
  ['pane', ['pane_sort', 'pane_open', 'pane_row']],
];

export class Store {
  #address;
  #values;
  /** @type {Partial<Record<StateName, string>>} */
  defaults = {};
  onChange = () => {};

  /** @param {Address} address */
  constructor(address) {
    this.#address = address;
    this.#values = new URLSearchParams(address.read());
    address.onMove(() => {
      this.#values = new URLSearchParams(address.read());
      this.onChange();
    });
    this.back = address.back;
  }

  /** @param {StateName} name */
  get(name) {
    return this.#values.get(name) ?? this.defaults[name] ?? '';
  }

  /** @param {StateName} name */
  list(name) {
    return this.get(name).split('_').filter(Boolean);
  }

  /**
   * A change that the Back button passes over.
   * @param {StateChange} change
   */
  set(change) {
    this.#apply(change, false);
  }

  /**
   * A change that the Back button undoes.
   * @param {StateChange} change
   */
  go(change) {
    this.#apply(change, true);
  }

  /**
   * @param {StateChange} change
   * @param {boolean} isStep
   */
  #apply(change, isStep) {
    const wanted = { ...change };
    /** @param {StateName} name */
    const differs = (name) => name in wanted && String(wanted[name]) !== this.get(name);
    for (const [name, dependents] of DEPENDENTS) {
      if (differs(name)) for (const dependent of dependents) wanted[dependent] ??= '';
    }
    const names = /** @type {StateName[]} */ (Object.keys(wanted)).filter(differs);
    if (!names.length) return;
    for (const name of names) {
      if (wanted[name] === '') this.#values.delete(name);
      else this.#values.set(name, String(wanted[name]));
    }
    this.#address.write(String(this.#values), isStep);
    this.onChange();
  }
}

/**
 * A function that calls `action` with what `read` gives, if that has changed since it last did.
 * @template Value
 * @param {() => Value} read
 * @param {(value: Value) => void} action
 */
export function whenChanged(read, action) {
  /** @type {string | undefined} */
  let seen;
  return () => {
    const value = read();
    const now = JSON.stringify([value]);
    if (now === seen) return;
    seen = now;
    action(value);
  };
}

/** @type {(text: string, count: number) => number | undefined} */
export const positionIn = (text, count) =>
  /^\d+$/.test(text) && +text < count ? +text : undefined;

/** @param {import('./types.js').Context} context */
export const currentSnapshot = ({ store, snapshots }) =>
  positionIn(store.get('snapshot'), snapshots.length) ?? snapshots.length - 1;

/**
 * The snapshot to compare with: by default the one before.
 * @param {import('./types.js').Context} context
 */
export function currentBase(context) {
  const snapshot = currentSnapshot(context);
  const chosen = positionIn(context.store.get('base'), context.snapshots.length) ?? snapshot;
  return chosen === snapshot ? Math.abs(snapshot - 1) : chosen;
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
