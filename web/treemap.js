// The Treemap view: each tile is an object, as large as what it retains, around what it dominates.

/** @import {Context, Row, Tile, View} from './types.js' */
import { Slot, button, div, fill, html, span, styled } from 'heapsnap/dom.js';
import { counted, familyOf, formatSize, snapshotTitle } from 'heapsnap/format.js';
import { currentSnapshot, objectAddress, objectAt, whenChanged } from 'heapsnap/store.js';

const TITLE_HEIGHT = 19;
const TILE_PADDING = 3;
const SMALLEST_SIDE = 4;

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * Divides a box in proportion to `sizes`, into boxes as near to squares as it can (Bruls, Huizing
 * and van Wijk, "Squarified Treemaps").
 * @param {number[]} sizes all above 0
 * @param {Box} box
 */
function squarify(sizes, { x, y, width, height }) {
  const scale = (width * height) / sizes.reduce((sum, size) => sum + size, 0);
  const areas = sizes.map((size) => size * scale);
  /** @type {Box[]} */
  const boxes = [];
  while (boxes.length < areas.length) {
    const side = Math.min(width, height);
    const strip = [];
    let [sum, worst] = [0, Infinity];
    for (const area of areas.slice(boxes.length)) {
      const square = ((sum + area) / side) ** 2;
      /** @type {number} */
      const ratio = Math.max(...[...strip, area].map((a) => Math.max(a / square, square / a)));
      if (ratio > worst) break;
      strip.push(area);
      [sum, worst] = [sum + area, ratio];
    }
    const thickness = sum / side;
    const isUpright = width >= height;
    let along = isUpright ? y : x;
    for (const length of strip.map((area) => area / thickness)) {
      if (isUpright) boxes.push({ x, y: along, width: thickness, height: length });
      else boxes.push({ x: along, y, width: length, height: thickness });
      along += length;
    }
    if (isUpright) [x, width] = [x + thickness, width - thickness];
    else [y, height] = [y + thickness, height - thickness];
  }
  return boxes;
}

/**
 * Every box to draw, outer ones first. One without a `tile` is the rest of its parent.
 * @param {Tile} top
 * @param {Box} whole
 */
function layOutTiles(top, whole) {
  /** @type {{box: Box, size: number, label: string, tile?: Tile}[]} */
  const placed = [{ box: whole, size: top.retained_size, label: top.label, tile: top }];
  for (const { box, tile } of placed) {
    if (!tile?.child_count || box.width < 40 || box.height < 2 * TITLE_HEIGHT) continue;
    /** @type {{size: number, label: string, tile?: Tile}[]} */
    const parts = tile.children.map((child) => ({
      size: child.retained_size,
      label: child.label,
      tile: child,
    }));
    const rest = parts.reduce((left, { size }) => left - size, tile.retained_size);
    const hidden = tile.child_count - parts.length;
    const label = hidden ? `itself and ${counted(hidden, 'smaller object')}` : 'itself';
    if (rest > 0) parts.push({ size: rest, label });
    parts.sort((a, b) => b.size - a.size);
    const inside = {
      x: box.x + TILE_PADDING,
      y: box.y + TITLE_HEIGHT,
      width: box.width - 2 * TILE_PADDING,
      height: box.height - TITLE_HEIGHT - TILE_PADDING,
    };
    squarify(
      parts.map(({ size }) => size),
      inside,
    ).forEach((part, at) => {
      if (Math.min(part.width, part.height) >= SMALLEST_SIDE)
        placed.push({ ...parts[at], box: part });
    });
  }
  return placed;
}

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
