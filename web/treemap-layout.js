// Where a treemap's tiles go.

/** @import {Tile} from './types.js' */
import { counted } from 'heapsnap/format.js';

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
export function layOutTiles(top, whole) {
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
