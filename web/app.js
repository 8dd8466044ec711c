// The explorer as a whole: lanes on top, a view on the left and the selection on the right.

/** @import {Store} from './store.js' */
/** @import {Context, Source, View} from './types.js' */
import { allocationsView, comparisonView, summaryView } from 'heapsnap/class-views.js';
import { button, div, fill, html, span } from 'heapsnap/dom.js';
import { Inspector } from 'heapsnap/inspector.js';
import { leaksView } from 'heapsnap/leaks.js';
import { Slot } from 'heapsnap/notices.js';
import { ownersView } from 'heapsnap/owners.js';
import { snapshotLane } from 'heapsnap/snapshot-lane.js';
import { splitter } from 'heapsnap/splitter.js';
import { currentSnapshot, showSnapshot } from 'heapsnap/state.js';
import { tabList } from 'heapsnap/tabs.js';
import { themeButton } from 'heapsnap/theme.js';
import { timelineLane } from 'heapsnap/timeline-lane.js';
import { treemapView } from 'heapsnap/treemap.js';
import { wasteView } from 'heapsnap/waste.js';

/**
 * The first is the one shown at first.
 * @param {Context} context
 */
function viewsFor({ snapshots }) {
  const isSeries = snapshots.length > 1;
  /** @type {[string, string, (context: Context) => View, boolean][]} */
  const views = [
    ['leaks', 'Leaks', leaksView, isSeries],
    ['summary', 'Summary', summaryView, true],
    ['comparison', 'Comparison', comparisonView, isSeries],
    ['allocations', 'Allocations', allocationsView, snapshots.some((info) => info.has_stacks)],
    ['treemap', 'Treemap', treemapView, true],
    ['leaks', 'Leak suspects', leaksView, !isSeries],
    ['owners', 'Owners', ownersView, true],
    ['waste', 'Waste', wasteView, true],
  ];
  return views.filter((view) => view[3]).map(([name, title, make]) => ({ name, title, make }));
}

/** @param {NonNullable<Source['cut']>} cut */
const cutNote = ({ classes, rows, strings }) =>
  `This report is cut to the top ${classes} classes and ${rows} rows of each list, with details ` +
  `for the largest objects. Values are ${strings ? 'included' : 'left out'}. ` +
  '“heapsnap explore” shows everything.';

/**
 * @param {Context} context
 * @param {string[]} warnings
 */
function assemble(context, warnings) {
  const { store, source, snapshots } = context;
  const kinds = viewsFor(context);
  store.defaults = { view: kinds[0].name, snapshot: String(snapshots.length - 1) };
  const inspector = new Inspector(context);
  /** @type {{name: string, view: View} | undefined} */
  let shown;
  const stage = html('div', { class: 'pane', role: 'tabpanel' });
  /** @param {string} view */
  const showView = (view) => store.go({ view });
  const tabs = tabList(
    'Views',
    kinds.map(({ name, title }) => [name, title]),
    showView,
  );
  const lanes = [timelineLane(context)];
  if (snapshots.length > 1) lanes.unshift(snapshotLane(context));

  store.onChange = () => {
    const kind = kinds.find(({ name }) => name === store.get('view'));
    if (!kind) return store.set({ view: '' });
    const view = shown?.name === kind.name ? shown.view : kind.make(context);
    shown = { name: kind.name, view };
    tabs.select(kind.name);
    if (view.element.parentNode !== stage) {
      const hadFocus = stage.matches(':focus-within');
      fill(stage, view.element);
      if (hadFocus) focusView();
    }
    for (const part of [...lanes, view]) part.update();
    inspector.update(view);
  };

  /** @param {string} selector */
  function focusIn(selector) {
    /** @type {HTMLElement | null} */ (stage.querySelector(selector))?.focus();
  }
  const focusView = () => focusIn('.table, .treemap, .example button');

  /** @param {number} step */
  function stepSnapshot(step) {
    const snapshot = currentSnapshot(context) + step;
    if (snapshot in snapshots) showSnapshot(store, snapshot);
  }
  /** @type {Record<string, () => void>} */
  const keys = {
    ...Object.fromEntries(kinds.map(({ name }, at) => [at + 1, () => showView(name)])),
    '/': () => focusIn('.filter'),
    '[': () => stepSnapshot(-1),
    ']': () => stepSnapshot(1),
    r: () => (inspector.element.matches(':focus-within') ? focusView() : inspector.focus()),
    f: () => inspector.whatIf(),
    Escape: () => store.set({ free: '' }),
  };
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (/** @type {Element} */ (event.target).matches('input, select')) return;
    if (event.target === document.body && event.key === 'ArrowDown') focusView();
    const action = shown?.view.keys?.[event.key] ?? keys[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });

  const back = store.back && button('←', store.back, { class: 'close', 'aria-label': 'Back' });
  const bar = div('bar', back, tabs.element, span('brand', 'heapsnap'), themeButton());
  const panes = div('panes');
  fill(panes, html('main', {}, bar, stage), splitter(panes), inspector.element);
  queueMicrotask(store.onChange);
  const notes = [
    source.cut && div('banner', cutNote(source.cut)),
    ...warnings.map((warning) => div('banner caution', warning)),
  ];
  return [div('banners', ...notes), ...lanes.map((lane) => lane.element), panes];
}

/**
 * @param {Source} source
 * @param {Store} store
 */
export function createExplorer(source, store) {
  const slot = new Slot('heapsnap');
  slot.load(
    'Opening the snapshots…',
    () => source.ask({ kind: 'overview' }),
    ({ snapshots, warnings }) => assemble({ source, store, snapshots }, warnings),
  );
  return slot.element;
}
