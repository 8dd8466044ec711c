// The Treemap view: each tile is an object, as large as what it retains, around what it dominates.

/** @import {Context, Row, Tile, View} from './types.js' */
import { button, div, fill, html, span, styled } from 'heapsnap/dom.js';
import { counted, familyOf, formatSize, snapshotTitle } from 'heapsnap/format.js';
import { Slot } from 'heapsnap/notices.js';
import { currentSnapshot, objectAddress, objectAt } from 'heapsnap/state.js';
import { whenChanged } from 'heapsnap/store.js';
import { layOutTiles } from 'heapsnap/treemap-layout.js';

/** @type {(context: Context) => View} */
export function treemapView(context) {
  const { store, source } = context;
  const slot = new Slot('pane');
  const trail = html('nav', { class: 'trail', 'aria-label': 'Dominators' });
  const attributes = { class: 'treemap', role: 'listbox', 'aria-label': 'Treemap', tabindex: 0 };
  const map = html('div', { ...attributes, keydown: onKey });
  /** @type {{tree: Tile, above: Row[], skipped: number} | undefined} */
  let shown;
  /** @type {Map<Tile, HTMLElement>} */
  const drawn = new Map();

  /** The focus has its own snapshot, since a deleted object is in the base of a comparison. */
  const focus = () =>
    objectAt(store.get('focus')) ?? { snapshot: currentSnapshot(context), node: undefined };
  function zoomToRoot() {
    const { snapshot } = focus();
    store.go({ focus: snapshot === currentSnapshot(context) ? '' : objectAddress({ snapshot }) });
  }
  /** @param {Row} row */
  function zoomTo(row) {
    if (row === (shown?.above[0] ?? shown?.tree)) zoomToRoot();
    else store.go({ focus: objectAddress(row) });
  }
  /** To the nearest dominator that has a map, which in a report may be only the root. */
  function zoomOut() {
    const outer = shown?.above.findLast(({ snapshot, node }) =>
      source.has({ kind: 'treemap', snapshot, node }),
    );
    if (outer) zoomTo(outer);
    else zoomToRoot();
  }
  /** @param {Row} [row] */
  const select = (row) => row && store.set({ object: objectAddress(row) });
  const selected = () =>
    [...drawn.keys()].find((tile) => objectAddress(tile) === store.get('object'));

  function markSelected() {
    const current = selected();
    for (const [tile, element] of drawn) element.ariaSelected = String(tile === current);
  }

  function draw() {
    if (!shown) return;
    drawn.clear();
    const whole = { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight };
    const elements = layOutTiles(shown.tree, whole).map(({ box, size, label, tile }) => {
      const element = html(
        'div',
        {
          class: `tile ${tile ? familyOf(tile) : 'rest'}`,
          role: tile && 'option',
          title: `${label}${tile ? ` @${tile.id}` : ''}\n${formatSize(size)}`,
          click: () => select(tile),
          dblclick: () => tile && zoomTo(tile),
        },
        ...(box.width > 36 && box.height > 16
          ? [label, span('muted', ` ${formatSize(size)}`)]
          : []),
      );
      if (tile) drawn.set(tile, element);
      const [left, top, width, height] = [box.x, box.y, box.width, box.height].map((n) => `${n}px`);
      return styled(element, { left, top, width, height });
    });
    fill(map, ...elements);
    markSelected();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!shown || event.altKey || event.ctrlKey || event.metaKey) return;
    const tile = selected() ?? shown.tree;
    const parent = [...drawn.keys()].find(({ children }) => children.includes(tile));
    const siblings = parent?.children.filter((child) => drawn.has(child)) ?? [];
    /** @type {Record<string, () => unknown>} */
    const keys = {
      ArrowDown: () => select(tile.children.find((child) => drawn.has(child))),
      ArrowUp: () => select(parent),
      ArrowRight: () => select(siblings[siblings.indexOf(tile) + 1]),
      ArrowLeft: () => select(siblings[siblings.indexOf(tile) - 1]),
      Enter: () => zoomTo(tile),
    };
    if (!(event.key in keys)) return;
    event.preventDefault();
    keys[event.key]();
  }

  const followFocus = whenChanged(focus, async ({ snapshot, node }) => {
    const query = { kind: 'treemap', snapshot, node };
    const elsewhere =
      snapshot !== currentSnapshot(context) && span('caution', snapshotTitle(snapshot));
    shown = undefined;
    const hadFocus = map.matches(':focus') || trail.matches(':focus-within');
    fill(trail, node !== undefined && button('(root)', zoomToRoot, { class: 'link' }));
    await slot.load(
      'Laying out the heap…',
      () => source.ask(query),
      (answer) => {
        shown = answer;
        /** @type {HTMLElement[]} */
        const steps = answer.above.map((/** @type {Row} */ row, /** @type {number} */ at) =>
          at === 0 || source.has({ ...query, node: row.node })
            ? button(row.label, () => zoomTo(row), { class: 'link' })
            : span('', row.label),
        );
        if (answer.skipped) steps.splice(1, 0, span('muted', counted(answer.skipped, 'step')));
        fill(trail, elsewhere, ...steps, html('strong', {}, answer.tree.label));
        return [map];
      },
    );
    draw();
    if (hadFocus) map.focus();
  });
  new ResizeObserver(draw).observe(map);
  const hint = span('muted hint', 'Double-click or Enter zooms in; Backspace zooms out');
  return {
    element: div('view', div('toolbar', trail, hint), slot.element),
    keys: { Backspace: zoomOut },
    update() {
      followFocus();
      markSelected();
    },
  };
}
