// The explorer's state: a few named texts, which a page keeps in its address.

/**
 * @typedef {'view' | 'snapshot' | 'base' | 'filter' | 'only' | 'range' | 'sort' | 'row' | 'object'
 *   | 'pane' | 'focus' | 'theme'} StateName
 * @typedef {Partial<Record<StateName, string | number>>} StateChange
 */

/** The change that goes with any other that gives the tables new rows. */
export const NO_SELECTION = { row: '', object: '', focus: '' };

export class Store {
  #values = new URLSearchParams();
  #inAddress;
  onChange = () => {};

  /** @param {boolean} inAddress */
  constructor(inAddress) {
    this.#inAddress = inAddress;
    if (!inAddress) return;
    const read = () => {
      this.#values = new URLSearchParams(location.hash.slice(1));
      this.onChange();
    };
    addEventListener('popstate', read);
    read();
  }

  /** @param {StateName} name */
  get(name) {
    return this.#values.get(name) ?? '';
  }

  /**
   * A change that the Back button passes over.
   * @param {StateChange} change
   */
  set(change) {
    this.#apply(change, 'replaceState');
  }

  /**
   * A change that the Back button undoes.
   * @param {StateChange} change
   */
  go(change) {
    this.#apply(change, 'pushState');
  }

  /**
   * @param {StateChange} change
   * @param {'pushState' | 'replaceState'} method
   */
  #apply(change, method) {
    for (const [name, value] of Object.entries(change)) {
      if (value === '') this.#values.delete(name);
      else this.#values.set(name, String(value));
    }
    try {
      if (this.#inAddress) history[method](null, '', `#${this.#values}`);
    } catch {
      // Sandboxed frames have no history, and some browsers ration it.
    }
    this.onChange();
  }

  /**
   * A function that calls `action` if any of `names` has changed since it last did.
   * @param {StateName[]} names
   * @param {() => void} action
   */
  whenChanged(names, action) {
    let seen = '';
    return () => {
      const now = JSON.stringify(names.map((name) => this.get(name)));
      if (now === seen) return;
      seen = now;
      action();
    };
  }
}

/** @type {(text: string, count: number) => number | undefined} */
const positionIn = (text, count) => (/^\d+$/.test(text) && +text < count ? +text : undefined);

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
export function currentRange(store) {
  const range = store.get('range').split('-').map(parseFloat);
  return range.length === 2 && range[0] <= range[1] ? range : undefined;
}

/** @param {{snapshot?: number, node?: number}} row */
export const objectAddress = (row) => `${row.snapshot}-${row.node}`;
