// The pane about the heap as a whole, for when nothing is selected.

/** @import {Context, HeapInfo, Pane} from './types.js' */
import { div, html, plainTable, span } from 'heapsnap/dom.js';
import { fact, formatCount, formatSize, partsBar } from 'heapsnap/format.js';

const HEAP_PARTS = [
  ['other_js', 'Objects', 'object'],
  ['js_arrays', 'Arrays', 'array'],
  ['strings', 'Strings', 'string'],
  ['code', 'Code', 'code'],
  ['native', 'Native, with typed arrays', 'native'],
  ['system', 'System', 'system'],
];

const SHORTCUTS = [
  ['↑ ↓ ← →', 'Move, close and open rows'],
  ['Enter', 'Go to a retainer, or zoom into a tile'],
  ['f', 'What would this object or reference free?'],
  ['r', 'Move between the view and the retainers'],
  ['/', 'Filter'],
  ['1 2 3 …', 'Choose a view'],
  ['[ ]', 'Previous and next snapshot'],
];

/**
 * @param {Context} context
 * @param {number} snapshot
 * @returns {Promise<Pane>}
 */
export async function heapPane({ source, snapshots }, snapshot) {
  /** @type {HeapInfo} */
  const { statistics, warnings } = await source.ask({ kind: 'heap', snapshot });
  const { name, total_size, node_count } = snapshots[snapshot];
  const parts = HEAP_PARTS.filter(([key]) => statistics[key] > 0);
  const legend = parts.map(([key, title, family]) => [
    span('', span(`swatch ${family}`), title),
    formatSize(statistics[key]),
  ]);
  const facts = [fact('Size', formatSize(total_size)), fact('Nodes', formatCount(node_count))];
  const shortcuts = SHORTCUTS.filter(([keys]) => keys !== 'f' || !source.cut);
  return {
    children: [
      div('heading', html('h2', { title: name }, span('name', name)), div('facts', ...facts)),
      div(
        'scroll',
        ...warnings.map((warning) => html('p', { class: 'caution' }, warning)),
        partsBar(parts.map(([key, , family]) => [family, statistics[key]])),
        plainTable('figures', legend),
        html('h3', {}, 'Select an object to see what holds it'),
        plainTable(
          'keys',
          shortcuts.map(([keys, effect]) => [html('kbd', {}, keys), effect]),
        ),
      ),
    ],
  };
}
