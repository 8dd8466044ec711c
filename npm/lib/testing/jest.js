// `heapsnap/jest`
'use strict';

// Jest itself answers for this name, in any module that a test loads.
const globals = require('@jest/globals');
const { CHECK_TIMEOUT_MS, RUNNERS_TIMEOUT_MS, heapMatchers } = require('./matchers.js');
const { openOwnHeap } = require('./own-heap.js');

const openHeap = () => openOwnHeap(() => globals.jest.clearAllMocks());
globals.expect.extend(heapMatchers((options) => [openHeap, options]));

/**
 * Jest has a way to set its timeout, but only these globals to read it.
 * @param {string} name
 */
function jestGlobal(name) {
  const key = Object.getOwnPropertySymbols(globalThis).find((one) => one.description === name);
  return key && /** @type {any} */ (globalThis)[key];
}

const timeout = jestGlobal('TEST_TIMEOUT_SYMBOL') ?? jestGlobal('JEST_STATE_SYMBOL')?.testTimeout;
if (timeout === RUNNERS_TIMEOUT_MS) globals.jest.setTimeout(CHECK_TIMEOUT_MS);
