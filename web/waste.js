// The Waste view: a card for each saving.

/** @import {Context, View, WasteRow} from './types.js' */
import { exampleList, followExamples, termList } from 'heapsnap/cards.js';
import { NotInReport, Slot, div, html } from 'heapsnap/dom.js';
import { formatCount, formatSize, pathText, snapshotTitle } from 'heapsnap/format.js';
import { currentSnapshot, whenChanged } from 'heapsnap/store.js';

const SHOWN_ROWS = 50;

/**
 * @param {Context} context
 * @param {WasteRow} row
 */
function wasteCard(context, row) {
  const title = `${formatSize(row.size)} in ${row.kind}: ${formatCount(row.count)} × ${row.name}`;
  const doubt = { class: 'badge warning', title: 'This rests on what the file does not record.' };
  const details = termList([
    ['Held by', row.path && pathText(row.path)],
    ['Owner', row.owner],
    ['Example', exampleList(context, [row.example])],
  ]);
  return html(
    'article',
    { class: 'card' },
    div(
      'card-text',
      html('h3', {}, title, !row.certain && html('span', doubt, 'uncertain')),
      html('p', { class: 'muted' }, row.advice),
    ),
    details,
  );
}

/** @type {(context: Context) => View} */
export function wasteView(context) {
  const { source, snapshots } = context;
  const slot = new Slot('view scroll findings');
  /** @param {number} snapshot */
  async function request(snapshot) {
    const query = { kind: 'waste', snapshot, count: SHOWN_ROWS };
    if (source.has(query)) return source.ask(query);
    throw new NotInReport(`It has the waste of ${snapshotTitle(snapshots.length - 1)} alone.`);
  }
  /** @param {number} snapshot */
  async function show(snapshot) {
    await slot.load(
      'Looking for waste…',
      () => request(snapshot),
      ({ total_size, wasted_size, waste, notes, row_counts }) => [
        html('h2', {}, `${formatSize(wasted_size)} of ${formatSize(total_size)} could be saved`),
        html('p', { class: 'muted' }, notes.join(' ')),
        ...waste.map((/** @type {WasteRow} */ row) => wasteCard(context, row)),
        row_counts.waste > waste.length && div('rest muted', '“heapsnap waste” lists more.'),
      ],
    );
    followExamples(context, slot.element);
  }
  const followSnapshot = whenChanged(() => currentSnapshot(context), show);
  return {
    element: slot.element,
    update() {
      followSnapshot();
      followExamples(context, slot.element);
    },
  };
}
