// A row of tabs, in which the arrow keys move.

import { button, html } from 'heapsnap/dom.js';

/**
 * @param {string} label
 * @param {[string, string, ...unknown[]][]} tabs each one's name and title
 * @param {(name: string) => void} choose
 */
export function tabList(label, tabs, choose) {
  const buttons = tabs.map(([name, title], at) =>
    button(title, () => choose(name), {
      role: 'tab',
      keydown: (/** @type {KeyboardEvent} */ { key, altKey }) => {
        if (altKey || (key !== 'ArrowLeft' && key !== 'ArrowRight')) return;
        const next = buttons.at((at + (key === 'ArrowLeft' ? -1 : 1)) % tabs.length);
        next?.focus();
        next?.click();
      },
    }),
  );
  const element = html('div', { class: 'tabs', role: 'tablist', 'aria-label': label }, ...buttons);

  /** @param {string} name */
  function select(name) {
    buttons.forEach((tab, at) => {
      const isChosen = tabs[at][0] === name;
      tab.ariaSelected = String(isChosen);
      tab.tabIndex = isChosen ? 0 : -1;
      const middle = tab.offsetLeft + tab.offsetWidth / 2;
      if (isChosen) element.scrollLeft = middle - element.clientWidth / 2;
    });
  }
  return { element, select };
}
