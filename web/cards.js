// What the views that are a list of findings share.

/** @import {Child} from './dom.js' */
/** @import {Context, Row} from './types.js' */
import { button, div, html, span } from 'heapsnap/dom.js';
import { nodeName } from 'heapsnap/format.js';
import { objectAddress } from 'heapsnap/state.js';

/**
 * @param {{title: Child[], text: string, chart?: Child}} top
 * @param {[string, Child][]} details of which those that have a value are shown
 */
export const card = ({ title, text, chart }, details) =>
  html(
    'article',
    { class: 'card' },
    div('card-text', html('h3', {}, ...title), html('p', { class: 'muted' }, text)),
    chart,
    html(
      'dl',
      {},
      ...details.flatMap(([term, value]) =>
        value ? [html('dt', {}, term), html('dd', {}, value)] : [],
      ),
    ),
  );

/**
 * Leads to an owner's row in the Owners view.
 * @type {(context: Context, owner: string) => Child}
 */
export const ownerLink = ({ store }, owner) =>
  owner && button(owner, () => store.go({ view: 'owners', by: '', owner }), { class: 'link' });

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
 * Marks the example that the second pane shows, which at first is the first, and scrolls to it.
 * @param {Context} context
 * @param {HTMLElement} view
 */
export function followExamples({ store }, view) {
  const examples = [...view.querySelectorAll('[data-object]')];
  const first = view.querySelector(':scope > .card [data-object]');
  /** @param {Element | null} example */
  const objectOf = (example) => example?.getAttribute('data-object') ?? '';
  if (first && view.isConnected && !store.get('object')) store.set({ object: objectOf(first) });
  const chosen = examples.filter((example) => objectOf(example) === store.get('object'));
  const isNew = chosen.some((example) => example.ariaPressed !== 'true');
  for (const example of examples) example.ariaPressed = String(chosen.includes(example));
  if (!isNew || chosen.includes(/** @type {Element} */ (document.activeElement))) return;
  // Not scrollIntoView, which would scroll a notebook too.
  const [box, sight] = [chosen[0], view].map((element) => element.getBoundingClientRect());
  if (chosen[0] === first) view.scrollTop = 0;
  else if (box.top < sight.top || box.bottom > sight.bottom)
    view.scrollTop += box.bottom - sight.bottom + box.height;
}
