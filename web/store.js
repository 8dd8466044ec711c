// The explorer's state: a few named texts, which are its address. What the user does changes only
// these, and every part draws itself from them, so Back, Forward and Reload need no code elsewhere.

/**
 * @typedef {'view' | 'snapshot' | 'base' | 'filter' | 'function' | 'owner' | 'only' | 'range'
 *   | 'by' | 'sort' | 'open' | 'row' | 'focus' | 'object' | 'holders' | 'free' | 'pane'
 *   | 'pane_sort' | 'pane_open' | 'pane_row'} StateName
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
