// The second pane: the selected object or row, or else the heap as a whole.

/** @import {Context, Pane, Query, Row, Subject, View} from './types.js' */
import { button, div, fill, html, plainTable } from 'heapsnap/dom.js';
import { counted, formatCount, formatSize } from 'heapsnap/format.js';
import { heapPane } from 'heapsnap/heap-pane.js';
import { NotInReport, Slot } from 'heapsnap/notices.js';
import { objectPane } from 'heapsnap/object-pane.js';
import { currentSnapshot, objectAt, releaseAddress } from 'heapsnap/state.js';
import { whenChanged } from 'heapsnap/store.js';

/** @param {{title: string, size: number, count: number, classes: Row[], class_count: number}} freed */
function freedParts({ title, size, count, classes, class_count }) {
  const heading = html('h3', {}, title);
  if (!count) return [heading, html('p', {}, 'Frees nothing: other references keep it all alive.')];
  /** @param {Row} row */
  const cells = (row) => [row.label, `×${formatCount(row.count)}`, formatSize(row.size)];
  const more = class_count - classes.length;
  return [
    heading,
    html('p', { class: 'outcome' }, `Frees ${formatSize(size)} in ${counted(count, 'node')}`),
    plainTable('figures', classes.map(cells)),
    more > 0 && div('muted', `and ${counted(more, 'more class', 'more classes')}`),
  ];
}

export class Inspector {
  #subject = new Slot('subject');
  #freed = html('section', { class: 'freed', 'aria-label': 'What this would free' });
  #subjectName = '';
  /** @type {Pane | undefined} */
  #pane;
  #followRelease = whenChanged(
    () => this.#release(),
    (query) => this.#showFreed(query),
  );

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    const attributes = { class: 'inspector', 'aria-label': 'Selection' };
    this.element = html('aside', attributes, this.#subject.element, this.#freed);
  }

  /** @param {View} view */
  update(view) {
    const subject = this.#subjectIn(view);
    const name = JSON.stringify(subject.name);
    if (name !== this.#subjectName) this.#load(subject);
    this.#subjectName = name;
    this.#pane?.update?.();
    this.#followRelease();
  }

  /**
   * @param {View} view
   * @returns {Subject}
   */
  #subjectIn(view) {
    const { context } = this;
    const object = objectAt(context.store.get('object'));
    if (object?.node !== undefined) {
      const { snapshot, node } = object;
      return { name: object, load: () => objectPane(context, snapshot, node) };
    }
    const snapshot = currentSnapshot(context);
    return view.subject?.() ?? { name: snapshot, load: () => heapPane(context, snapshot) };
  }

  /** @param {Subject} subject */
  #load({ load }) {
    const hadFocus = this.element.matches(':focus-within');
    this.#pane = undefined;
    this.#subject.load('Looking into it…', load, (pane) => {
      this.#pane = pane;
      pane.update?.();
      this.#followRelease();
      if (hadFocus && document.activeElement === document.body) queueMicrotask(() => this.focus());
      return pane.children;
    });
  }

  /** @returns {Query | undefined} */
  #release() {
    const [part, address] = this.context.store.get('free').split('.');
    if (part === 'class') return this.#pane?.release;
    const place = objectAt(address ?? '');
    if (!place || (part !== 'node' && part !== 'reference')) return undefined;
    return { kind: 'free', snapshot: place.snapshot, [part]: place.node };
  }

  /** @param {Query} [query] */
  #showFreed(query) {
    if (!query) return fill(this.#freed);
    const { store, source } = this.context;
    const result = new Slot('freed-result');
    const close = () => store.set({ free: '' });
    fill(
      this.#freed,
      button('×', close, { class: 'close', 'aria-label': 'Close' }),
      result.element,
    );
    const request = async () => {
      if (source.has(query)) return source.ask(query);
      throw new NotInReport('This needs the whole heap. Run “heapsnap explore” on the files.');
    };
    result.load('Working out what would go…', request, freedParts);
  }

  /** Shows what would be freed without the pane's object or class. */
  whatIf() {
    const { store } = this.context;
    const object = objectAt(store.get('object'));
    if (object) store.set({ free: releaseAddress(object) });
    else if (this.#pane?.release) store.set({ free: 'class' });
  }

  focus() {
    const first = this.element.querySelector('.table') ?? this.element.querySelector('button');
    /** @type {HTMLElement | null} */ (first)?.focus();
  }
}
