// What the views that are a list of findings share.

/** @import {Child} from './dom.js' */
/** @import {Context, Row} from './types.js' */
import { button, html } from 'heapsnap/dom.js';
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
 * A button that shows an object in the second pane, unless a report lacks it.
 * @param {Context} context
 * @param {Pick<Row, 'snapshot' | 'node'>} row
 * @param {Child} title
 */
export function exampleButton({ store, source }, { snapshot, node }, title) {
  const object = objectAddress({ snapshot, node });
  return (
    source.has({ kind: 'object', snapshot, node }) &&
    button(title, () => store.go({ object }), { 'data-object': object })
  );
}

/**
 * Marks the example that the second pane shows.
 * @param {Context} context
 * @param {HTMLElement} view
 */
export function markExample({ store }, view) {
  for (const example of view.querySelectorAll('[data-object]')) {
    example.ariaPressed = String(example.getAttribute('data-object') === store.get('object'));
  }
}
