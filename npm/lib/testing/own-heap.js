// The heap of the thread that runs the test.
'use strict';

const { Session } = require('node:inspector');
// Taken now, since a test may fake the timers later.
const { setImmediate, setTimeout } = require('node:timers');
const v8 = require('node:v8');
const { saveScripts } = require('./scripts.js');

/** For each object in a snapshot, such a V8 searches the script of its constructor from the start. */
const COUNTS_LINES_SLOWLY = parseInt(process.versions.v8) < 12;

/** Checks take turns: one's rounds would be another's growth. */
let lastTurn = Promise.resolve();

/**
 * @param {() => unknown} [clearMocks] drops the runner's records of calls, which keep their arguments
 * @returns {Promise<import('./checks.js').Heap>}
 */
async function openOwnHeap(clearMocks) {
  const earlier = lastTurn;
  let endTurn = () => {};
  lastTurn = new Promise((resolve) => (endTurn = resolve));
  await earlier;

  // It stays open throughout, because V8 renumbers the heap's objects when a session ends.
  const session = new Session();
  try {
    session.connect();
  } catch (error) {
    endTurn();
    throw error;
  }
  /** @type {import('./scripts.js').Inspector['send']} */
  const send = (method, params) =>
    new Promise((resolve, reject) => {
      session.post(method, params, (error, result) => (error ? reject(error) : resolve(result)));
    });
  const pause = async () => {
    await new Promise((resolve) => setTimeout(resolve, 10));
    await new Promise((resolve) => setImmediate(resolve));
  };

  return {
    async settle() {
      // The debugger indexes each script's lines. Both run before any other code can pause in it.
      if (COUNTS_LINES_SLOWLY) await Promise.all([send('Debugger.enable'), send('Debugger.disable')]);
      await pause();
      clearMocks?.();
      await send('HeapProfiler.collectGarbage');
      await pause(); // Finalizers run only now.
    },
    async snapshot(file) {
      v8.writeHeapSnapshot(file);
    },
    saveScripts: (folder) =>
      saveScripts(
        { send, on: (event, listener) => session.on(event, ({ params }) => listener(params)) },
        folder,
        // Runners give what they compile an inline map.
        ({ url, sourceMapURL = '' }) => sourceMapURL.startsWith('data:') && !url.includes('node_modules'),
      ),
    async close() {
      session.disconnect();
      endTurn();
    },
  };
}

module.exports = { openOwnHeap };
