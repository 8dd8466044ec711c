// The explorer as a whole: lanes on top, a view on the left and the selection on the right.

/** @import {Store} from './store.js' */
/** @import {Context, Source, View} from './types.js' */
import { allocationsView, comparisonView, summaryView } from 'heapsnap/class-views.js';
import { Slot, button, div, fill, html, span, tabList } from 'heapsnap/dom.js';
import { Inspector } from 'heapsnap/inspector.js';
import { snapshotLane, timelineLane } from 'heapsnap/lanes.js';
import { leaksView } from 'heapsnap/leaks.js';
import { NO_SELECTION, currentSnapshot } from 'heapsnap/store.js';
import { treemapView } from 'heapsnap/treemap.js';

/**
 * The first is the one shown at first.
 * @param {Context} context
 */
function viewsFor({ snapshots }) {
  const isSeries = snapshots.length > 1;
  /** @type {[string, string, (context: Context, inspector: Inspector) => View, boolean][]} */
  const views = [
    ['leaks', 'Leaks', leaksView, isSeries],
    ['summary', 'Summary', summaryView, true],
    ['comparison', 'Comparison', comparisonView, isSeries],
    ['allocations', 'Allocations', allocationsView, snapshots.some((info) => info.has_stacks)],
    ['treemap', 'Treemap', treemapView, true],
    ['leaks', 'Leak suspects', leaksView, !isSeries],
  ];
  return views.filter((view) => view[3]).map(([name, title, make]) => ({ name, title, make }));
}

/**
 * The bar between the two panes, which a drag or the arrow keys move.
 * @param {HTMLElement} root
 */
function splitter(root) {
  /** @param {number} x */
  function moveTo(x) {
    const { right, width } = root.getBoundingClientRect();
    const percent = Math.min(Math.max((100 * (right - x)) / width, 15), 80);
    root.style.setProperty('--inspector-width', `${percent}%`);
    bar.ariaValueNow = percent.toFixed(0);
  }
  const bar = html('div', {
    class: 'splitter',
    role: 'separator',
    'aria-label': 'Width of the right pane',
    'aria-orientation': 'vertical',
    'aria-valuenow': 42,
    tabindex: 0,
    pointerdown: (event) => bar.setPointerCapture(event.pointerId),
    pointermove: (event) => bar.hasPointerCapture(event.pointerId) && moveTo(event.clientX),
    keydown: (/** @type {KeyboardEvent} */ { key }) => {
      const step = key === 'ArrowLeft' ? -40 : key === 'ArrowRight' ? 40 : 0;
      if (step) moveTo(bar.getBoundingClientRect().left + step);
    },
  });
  return bar;
}

/** @param {NonNullable<Source['cut']>} cut */
const cutNote = ({ classes, rows, strings }) =>
  `This report is cut to the top ${classes} classes and ${rows} rows of each list, with details ` +
  `for the largest objects. String contents are ${strings ? 'included' : 'left out'}. ` +
  '“heapsnap explore” shows everything.';

/**
 * @param {HTMLElement} root
 * @param {Context} context
 * @param {string[]} warnings
 */
function assemble(root, context, warnings) {
  const { store, source, snapshots } = context;
  const inspector = new Inspector(context);
  const kinds = viewsFor(context);
  /** @type {{name: string, view: View} | undefined} */
  let shown;
  const stage = html('div', { class: 'pane', role: 'tabpanel' });
  /** @param {string} view */
  const showView = (view) => store.go({ view, sort: '', ...NO_SELECTION });
  const tabs = tabList(
    'Views',
    kinds.map(({ name, title }) => [name, title]),
    '',
    showView,
  );
  const lanes = [timelineLane(context)];
  if (snapshots.length > 1 || !snapshots[0].samples.length) lanes.unshift(snapshotLane(context));

  store.onChange = () => {
    const { name, make } = kinds.find((kind) => kind.name === store.get('view')) ?? kinds[0];
    const view = shown?.name === name ? shown.view : make(context, inspector);
    shown = { name, view };
    tabs.select(name);
    root.dataset.theme = store.get('theme');
    if (view.element.parentNode !== stage) {
      const hadFocus = stage.matches(':focus-within') || root.matches(':focus');
      fill(stage, view.element);
      if (hadFocus) focusView();
    }
    for (const part of [...lanes, inspector, view]) part.update();
  };

  /** @param {string} selector */
  function focusIn(selector) {
    /** @type {HTMLElement} */ (stage.querySelector(selector) ?? root).focus();
  }
  const focusView = () => focusIn('.table, .treemap, .card button');

  /** @param {number} step */
  function stepSnapshot(step) {
    const snapshot = currentSnapshot(context) + step;
    if (snapshot in snapshots) store.go({ snapshot, only: '', range: '', ...NO_SELECTION });
  }
  /** @type {Record<string, () => void>} */
  const keys = {
    ...Object.fromEntries(kinds.map(({ name }, at) => [at + 1, () => showView(name)])),
    '/': () => focusIn('.filter'),
    '[': () => stepSnapshot(-1),
    ']': () => stepSnapshot(1),
    r: () => (inspector.element.matches(':focus-within') ? focusView() : inspector.focus()),
    Escape: () => inspector.closeWhatIf(),
  };
  root.addEventListener('keydown', (event) => {
    const isTyping = /** @type {Element} */ (event.target).matches('input, select');
    if (event.target === root && event.key === 'ArrowDown') focusView();
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !(event.key in keys)) return;
    event.preventDefault();
    keys[event.key]();
  });

  function switchTheme() {
    const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
    store.set({ theme: (store.get('theme') || system) === 'dark' ? 'light' : 'dark' });
  }
  const theme = button('◐', switchTheme, { class: 'close', 'aria-label': 'Light or dark' });
  const bar = div('bar', tabs.element, span('brand', 'heapsnap'), theme);
  queueMicrotask(store.onChange);
  return [
    source.cut && div('banner', cutNote(source.cut)),
    ...warnings.map((warning) => div('banner caution', warning)),
    ...lanes.map((lane) => lane.element),
    div('panes', html('main', {}, bar, stage), splitter(root), inspector.element),
  ];
}

/**
 * @param {Source} source
 * @param {Store} store
 */
export function createExplorer(source, store) {
  const slot = new Slot('heapsnap');
  slot.element.tabIndex = -1;
  slot.load(
    'Opening the snapshots…',
    () => source.ask({ kind: 'overview' }),
    ({ snapshots, warnings }) => assemble(slot.element, { source, store, snapshots }, warnings),
  );
  return slot.element;
}
