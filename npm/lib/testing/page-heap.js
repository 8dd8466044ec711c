// The heap of a Playwright page.
'use strict';

const fs = require('node:fs');
const { setTimeout } = require('node:timers/promises');
const { UsageError } = require('../errors.js');
const { saveScripts } = require('./scripts.js');

// A page's layout holds removed nodes until its next frame. A hidden page draws none.
const TWO_FRAMES = 'new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))';
const FRAME_PATIENCE_MS = 500;

/**
 * Asks only the server that the script came from. A finding can do without the map.
 * @param {import('@playwright/test').Page} page
 * @param {import('./scripts.js').Script} script
 */
async function fetchMap(page, { url, sourceMapURL = '' }) {
  try {
    const map = new URL(sourceMapURL, url);
    if (map.origin !== new URL(url).origin) return undefined;
    const response = await page.request.get(map.href, { maxRedirects: 0 });
    return response.ok() ? { url: map.href, text: await response.text() } : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {import('@playwright/test').Page} page
 * @returns {Promise<import('./checks.js').Heap>}
 */
async function openPageHeap(page) {
  const browser = page.context().browser()?.browserType().name() ?? 'chromium';
  if (browser !== 'chromium') {
    throw new UsageError(`Playwright can take heap snapshots of Chromium only, not of ${browser}`);
  }
  const session = await page.context().newCDPSession(page);
  return {
    async settle() {
      // The wait is timed from here, since the page's clock may be faked.
      await Promise.race([
        session.send('Runtime.evaluate', { expression: TWO_FRAMES, awaitPromise: true }),
        setTimeout(FRAME_PATIENCE_MS, undefined, { ref: false }),
      ]);
      await session.send('HeapProfiler.collectGarbage');
    },
    async snapshot(file) {
      /** @type {string[]} */
      const chunks = [];
      /** @param {{chunk: string}} event */
      const keep = ({ chunk }) => chunks.push(chunk);
      session.on('HeapProfiler.addHeapSnapshotChunk', keep);
      await session.send('HeapProfiler.takeHeapSnapshot');
      session.off('HeapProfiler.addHeapSnapshotChunk', keep);
      await fs.promises.writeFile(file, chunks);
    },
    saveScripts: (folder) =>
      saveScripts(
        session,
        folder,
        ({ url }) => /^https?:/.test(url),
        (script) => fetchMap(page, script),
      ),
    async close() {
      // If the page has gone, the error that matters is the one that is on its way already.
      await session.detach().catch(() => {});
    },
  };
}

module.exports = { openPageHeap };
