// `heapsnap/testing`: the checks as functions that throw, for node:test and any other runner.
'use strict';

const { AssertionError } = require('node:assert');
const { checkBudgets, checkLeaks, dismiss, failureText } = require('./checks.js');
const { openOwnHeap } = require('./own-heap.js');
const { openPageHeap } = require('./page-heap.js');

/** @typedef {import('../../types/testing.js').OnPage} OnPage */

class HeapAssertionError extends AssertionError {
  /** @param {import('./checks.js').Outcome} outcome */
  constructor(outcome) {
    super({ message: failureText(outcome) });
    this.name = 'HeapAssertionError';
    this.folder = outcome.folder;
    // Runners print an error's enumerable properties, which would bury the message.
    Object.defineProperty(this, 'report', { value: outcome.report });
  }
}

/** @param {any} page */
const opener = (page) => (page ? () => openPageHeap(page) : openOwnHeap);

/** @param {import('./checks.js').Outcome} outcome */
function passedReport(outcome) {
  if (outcome.failed) throw new HeapAssertionError(outcome);
  dismiss(outcome);
  return outcome.report;
}

/**
 * @param {import('./checks.js').Action} action
 * @param {import('./checks.js').LeakOptions & OnPage} [options]
 */
async function assertNoLeaks(action, { page, ...options } = {}) {
  return passedReport(await checkLeaks(opener(page), action, options));
}

/**
 * @param {import('./checks.js').Action} action
 * @param {import('./checks.js').Budgets & OnPage} budgets
 */
async function assertWithinBudgets(action, { page, ...budgets } = {}) {
  return passedReport(await checkBudgets(opener(page), action, budgets));
}

module.exports = { HeapAssertionError, assertNoLeaks, assertWithinBudgets };
