// `heapsnap/vitest`
import { expect, vi } from 'vitest';
import { CHECK_TIMEOUT_MS, RUNNERS_TIMEOUT_MS, heapMatchers } from './matchers.js';
import { openOwnHeap } from './own-heap.js';

const openHeap = () => openOwnHeap(() => vi.clearAllMocks());
expect.extend(heapMatchers((options) => [openHeap, options]));

// Vitest has a way to set its configuration, but only this one to read it.
const config = /** @type {any} */ (globalThis).__vitest_worker__?.config;
if (config?.testTimeout === RUNNERS_TIMEOUT_MS) vi.setConfig({ testTimeout: CHECK_TIMEOUT_MS });
