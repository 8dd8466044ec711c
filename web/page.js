// The entry point.

import { createExplorer } from 'heapsnap/app.js';
import { notebookSource, reportSource, serverSource } from 'heapsnap/sources.js';
import { Store } from 'heapsnap/store.js';

const { title, source } = JSON.parse(document.getElementById('data')?.textContent ?? '');
document.title = `${title} - heapsnap`;
const isFramed = source === 'notebook';
const store = new Store(!isFramed);
if (isFramed) store.set({ theme: window.name });
const explorer = createExplorer(
  isFramed ? notebookSource() : source === 'server' ? serverSource() : reportSource(source),
  store,
);
document.body.append(explorer);
if (!isFramed) explorer.focus();
// When the focused element is replaced, keys would otherwise go to the body and be lost.
document.body.addEventListener('keydown', (event) => {
  if (event.target !== document.body) return;
  explorer.focus();
  if (!explorer.dispatchEvent(new KeyboardEvent('keydown', event))) event.preventDefault();
});
