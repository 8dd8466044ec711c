// The Waste view: a card for each saving.

/** @import {Context, View, WasteRow} from './types.js' */
import { card, exampleList, followExamples, ownerLink } from 'heapsnap/cards.js';
import { div, html } from 'heapsnap/dom.js';
import { badge, pathText, snapshotTitle } from 'heapsnap/format.js';
import { NotInReport, Slot } from 'heapsnap/notices.js';
import { currentSnapshot } from 'heapsnap/state.js';
import { whenChanged } from 'heapsnap/store.js';

const SHOWN_ROWS = 50;

/**
 * @param {Context} context
 * @param {WasteRow} row
 */
function wasteCard(context, row) {
  const doubt = badge('uncertain', 'warning', 'This rests on what the file does not record.');
  return card({ title: [row.headline, !row.certain && doubt], text: row.advice }, [
    ['Held by', row.path && pathText(row.path)],
    ['Owner', ownerLink(context, row.owner)],
    ['Example', exampleList(context, [row.example])],
  ]);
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
      ({ headline, waste, notes, row_counts }) => [
        html('h2', {}, headline),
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
