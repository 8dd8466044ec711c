// The matchers, in the form that Vitest, Jest and Playwright share.
'use strict';

const { UsageError } = require('../errors.js');
const { checkBudgets, checkLeaks, dismiss, failureText } = require('./checks.js');

/** @typedef {{isNot?: boolean}} Context */
/** @typedef {import('./checks.js').Action} Action */

/** What Jest and Vitest allow a test unless they are told otherwise: too little for snapshots. */
const RUNNERS_TIMEOUT_MS = 5000;
const CHECK_TIMEOUT_MS = 120_000;

/**
 * @param {Context} context
 * @param {import('./checks.js').Outcome} outcome
 * @param {boolean} pass
 */
function matcherResult({ isNot = false }, outcome, pass) {
  if (pass === isNot) return { pass, message: () => failureText(outcome) };
  dismiss(outcome);
  return { pass, message: () => outcome.text };
}

/**
 * `locate` takes a matcher's options, and gives the heap to measure and the options that are left.
 * @param {(options: any) => [() => Promise<import('./checks.js').Heap>, any]} locate
 */
function heapMatchers(locate) {
  return {
    /**
     * @this {Context}
     * @param {Action} action
     * @param {object} [options]
     */
    async toLeak(action, options = {}) {
      const [openHeap, rest] = locate(options);
      const outcome = await checkLeaks(openHeap, action, rest);
      return matcherResult(this, outcome, outcome.failed);
    },

    /**
     * @this {Context}
     * @param {Action} action
     * @param {object} budgets
     */
    async toStayWithin(action, budgets = {}) {
      const [openHeap, rest] = locate(budgets);
      const outcome = await checkBudgets(openHeap, action, rest);
      return matcherResult(this, outcome, !outcome.failed);
    },

    /**
     * @this {Context}
     * @param {Action} action
     * @param {Function | string} kind
     * @param {object} [options]
     */
    async toRetain(action, kind, options = {}) {
      const name = typeof kind === 'function' ? kind.name : kind;
      if (typeof name !== 'string' || name === '') {
        throw new UsageError('toRetain() takes a class that has a name, or the name');
      }
      const [openHeap, rest] = locate(options);
      const outcome = await checkBudgets(openHeap, action, { ...rest, maxNew: { [name]: 0 } });
      // A class itself cannot be misspelt, so that it has no instances is no cause for a warning.
      if (typeof kind === 'function') outcome.warnings = [];
      return matcherResult(this, outcome, outcome.failed);
    },
  };
}

module.exports = { CHECK_TIMEOUT_MS, RUNNERS_TIMEOUT_MS, heapMatchers };
