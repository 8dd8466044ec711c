// The pane about a class.

/** @import {Context, Pane, Query, Row} from './types.js' */
import { button, div, html, span } from 'heapsnap/dom.js';
import { counted, fact, formatCount, formatSize, pathText } from 'heapsnap/format.js';
import { Slot, notice } from 'heapsnap/notices.js';
import { objectAddress } from 'heapsnap/state.js';
import { whenChanged } from 'heapsnap/store.js';

/**
 * @param {Context} context
 * @param {Row} row
 * @param {Query} table the query of the table that it is in
 * @returns {Pane}
 */
export function classPane({ store, source }, row, table) {
  const holders = { ...table, kind: 'holders', class: row.class };
  const release = { ...holders, kind: 'free' };
  const count = row.count ?? row.new;
  const noun = row.count === undefined ? 'new object' : 'object';
  const body = new Slot('scroll');

  /** @param {{text: string, count: number, retained_size: number, node: number}} path */
  function holder({ text, count, retained_size, node }) {
    const object = { snapshot: Number(table.snapshot), node };
    const figures = `${counted(count, 'object')}, ${formatSize(retained_size)} `;
    const example =
      source.has({ kind: 'object', ...object }) &&
      button('Inspect one', () => store.go({ object: objectAddress(object) }), { class: 'link' });
    return div('holder', html('strong', {}, figures), example, pathText(text));
  }
  const findHolders = () =>
    body.load(
      'Following the paths…',
      () => source.ask(holders),
      ({ paths, other_count, unreachable_count }) => [
        ...paths.map(holder),
        other_count > 0 && div('muted', `${formatCount(other_count)} more, by other paths`),
        unreachable_count > 0 && div('muted', `${formatCount(unreachable_count)} unreachable`),
      ],
    );
  const hint = notice('empty', 'Open the class and select an object', 'Its retainers appear here.');
  const hasObjects = count > 0 && !row.is_leaf;
  const actions = [
    source.has(holders) && button('What holds them?', () => store.set({ holders: 1 })),
    source.has(release) && button('What would they free?', () => store.set({ free: 'class' })),
  ];
  const facts = [span('fact', counted(count, noun)), row.source && fact('Defined at', row.source)];
  return {
    children: [
      div(
        'heading',
        html('h2', {}, span('name', row.label)),
        div('facts', ...facts),
        hasObjects && div('actions', ...actions),
      ),
      body.element,
    ],
    update: whenChanged(
      () => store.get('holders'),
      (isAsked) => (isAsked ? findHolders() : body.show(hint)),
    ),
    release: hasObjects ? release : undefined,
  };
}
