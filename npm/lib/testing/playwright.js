// `heapsnap/playwright`: `test` and `expect`, whose checks measure the test's page.
'use strict';

const playwright = require('@playwright/test');
const { UsageError } = require('../errors.js');
const { assertNoLeaks, assertWithinBudgets } = require('./assertions.js');
const { CHECK_TIMEOUT_MS, heapMatchers } = require('./matchers.js');
const { openPageHeap } = require('./page-heap.js');

/** @typedef {import('../../types/playwright.js').HeapFixture} HeapFixture */

/** @type {import('@playwright/test').Page | undefined} A worker runs one test at a time. */
let currentPage;

/**
 * Gives the test time for a check, and fills in the options that the test knows.
 * @param {object} [options]
 * @returns {any}
 */
function startCheck(options) {
  const info = playwright.test.info();
  if (info.timeout !== 0) info.setTimeout(info.timeout + CHECK_TIMEOUT_MS);
  return { page: currentPage, keepIn: info.outputDir, ...options };
}

/** @type {playwright.Fixtures<{heap: HeapFixture}, {}, playwright.PlaywrightTestArgs>} */
const fixtures = {
  async page({ page }, use) {
    currentPage = page;
    await use(page);
    currentPage = undefined;
  },
  async heap({ page }, use) {
    await use({
      assertNoLeaks: (action, options) => assertNoLeaks(action, startCheck({ page, ...options })),
      assertWithinBudgets: (action, budgets) =>
        assertWithinBudgets(action, startCheck({ page, ...budgets })),
    });
  },
};

const test = playwright.test.extend(fixtures);

const expect = playwright.expect.extend(
  heapMatchers((options) => {
    const { page, ...rest } = startCheck(options);
    if (!page) {
      throw new UsageError(
        "there is no page to measure: use `page` in a `test` from 'heapsnap/playwright', or pass { page }",
      );
    }
    return [() => openPageHeap(page), rest];
  }),
);

module.exports = { expect, test };
