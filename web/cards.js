// What the views that are a list of findings share.

/** @import {Child} from './dom.js' */
/** @import {Context, Row} from './types.js' */
import { button, div, html, span } from 'heapsnap/dom.js';
import { nodeName } from 'heapsnap/format.js';
import { objectAddress } from 'heapsnap/store.js';

/**
 * The terms that have a value.
 * @param {[string, Child][]} details
 */
export const termList = (details) =>
  html(
    'dl',
    {},
    ...details.flatMap(([term, value]) =>
      value ? [html('dt', {}, term), html('dd', {}, value)] : [],
    ),
  );

/**
 * Each example's value, after a button that shows it in the second pane.
 * @param {Context} context
 * @param {Row[]} rows
 */
export function exampleList({ store, source }, rows) {
  const examples = rows.map((row) => {
    const { snapshot, node, sample } = row;
    const object = objectAddress(row);
    const name = span('', ...nodeName(row));
    return div(
      'example',
      source.has({ kind: 'object', snapshot, node })
        ? button(name, () => store.go({ object }), { 'data-object': object })
        : name,
      sample && row.type === 'object' && html('code', { title: sample }, sample),
    );
  });
  return examples.length > 0 && div('examples', ...examples);
}

/**
 * Marks the example that the second pane shows, which at first is the first.
 * @param {Context} context
 * @param {HTMLElement} view
 */
export function followExamples({ store }, view) {
  const first = view.querySelector(':scope > .card [data-object]')?.getAttribute('data-object');
  if (first && view.isConnected && !store.get('object')) store.set({ object: first });
  for (const example of view.querySelectorAll('[data-object]')) {
    example.ariaPressed = String(example.getAttribute('data-object') === store.get('object'));
  }
}
