// Light or dark. That is the reader's taste, so it is not in the address, and Back leaves it alone.

import { button } from 'heapsnap/dom.js';

const KEY = 'heapsnap-theme';

/** @param {(storage: Storage) => unknown} use */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined; // A sandboxed frame has none.
  }
}

/** @param {string} [first] the notebook's own */
export function startTheme(first) {
  const theme = first || withStorage((storage) => storage.getItem(KEY));
  document.documentElement.dataset.theme = String(theme ?? '');
}

export function themeButton() {
  function switchTheme() {
    const { dataset } = document.documentElement;
    const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
    const theme = (dataset.theme || system) === 'dark' ? 'light' : 'dark';
    dataset.theme = theme;
    withStorage((storage) => storage.setItem(KEY, theme));
  }
  return button('◐', switchTheme, { class: 'close', 'aria-label': 'Light or dark' });
}
