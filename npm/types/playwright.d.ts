import type * as playwright from '@playwright/test';
import type { HeapMatchers, OnPage, assertNoLeaks, assertWithinBudgets } from './testing.js';

/** The checks, on the test's page. */
export interface HeapFixture {
  assertNoLeaks: typeof assertNoLeaks;
  assertWithinBudgets: typeof assertWithinBudgets;
}

export const test: playwright.TestType<
  playwright.PlaywrightTestArgs & playwright.PlaywrightTestOptions & { heap: HeapFixture },
  playwright.PlaywrightWorkerArgs & playwright.PlaywrightWorkerOptions
>;

export const expect: typeof playwright.expect;

declare global {
  namespace PlaywrightTest {
    interface Matchers<R, T = unknown> extends HeapMatchers<OnPage> {}
  }
}
