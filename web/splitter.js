// The bar between the two panes, which a drag or the arrow keys move.

import { html } from 'heapsnap/dom.js';

const KEY_PIXELS = 40;
/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @param {HTMLElement} panes side by side, or in a narrow window one above the other */
export function splitter(panes) {
  const isStacked = () => getComputedStyle(panes).flexDirection === 'column';
  /**
   * @param {number} x
   * @param {number} y
   */
  function moveTo(x, y) {
    const { right, bottom, width, height } = panes.getBoundingClientRect();
    const share = isStacked() ? (bottom - y) / height : (right - x) / width;
    const percent = Math.min(Math.max(100 * share, 15), 85);
    panes.style.setProperty('--inspector-share', `${percent}%`);
    bar.ariaValueNow = percent.toFixed(0);
  }
  const bar = html('div', {
    class: 'splitter',
    role: 'separator',
    'aria-label': 'Size of the selection’s pane',
    'aria-valuenow': 42,
    tabindex: 0,
    pointerdown: (event) => bar.setPointerCapture(event.pointerId),
    pointermove: (event) =>
      bar.hasPointerCapture(event.pointerId) && moveTo(event.clientX, event.clientY),
    keydown: (/** @type {KeyboardEvent} */ { key }) => {
      const { left, top } = bar.getBoundingClientRect();
      const step = KEY_STEPS[key] * KEY_PIXELS;
      if (step) moveTo(left + step, top + step);
    },
  });
  const orient = () => (bar.ariaOrientation = isStacked() ? 'horizontal' : 'vertical');
  new ResizeObserver(orient).observe(panes);
  return bar;
}
