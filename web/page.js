// The entry point.

import { frameAddress, pageAddress } from 'heapsnap/address.js';
import { createExplorer } from 'heapsnap/app.js';
import { reportSource } from 'heapsnap/report-source.js';
import { notebookSource, serverSource } from 'heapsnap/sources.js';
import { Store } from 'heapsnap/store.js';
import { startTheme } from 'heapsnap/theme.js';

const { title, source } = JSON.parse(document.getElementById('data')?.textContent ?? '');
document.title = `${title} - heapsnap`;
if (source === 'notebook') {
  const { theme, address } = JSON.parse(window.name);
  startTheme(theme);
  document.body.append(createExplorer(notebookSource(), new Store(frameAddress(address))));
} else {
  startTheme();
  const answers = source === 'server' ? serverSource() : reportSource(source);
  document.body.append(createExplorer(answers, new Store(pageAddress())));
}
