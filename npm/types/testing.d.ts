import type { Commands } from './index.js';

/** Work that should leave the program as it found it. A promise that it returns is awaited. */
export type Action = () => unknown;

type LeakReport = Commands['leaks']['result'];
type BudgetReport = Commands['check']['result'];

export interface Rounds {
  /** Actions in a round: 10 for leaks, and 1 for budgets. */
  repeat?: number;
  /** Rounds before the first snapshot: 2 for leaks, and 1 for budgets. */
  warmUp?: number;
  /** Where a failure leaves a folder with its snapshots, in place of the temporary folder. */
  keepIn?: string;
}

export interface LeakOptions
  extends Rounds,
    Pick<Commands['leaks']['options'], 'ignore' | 'ignoreFile' | 'sourceMaps' | 'values'> {
  /** Rounds after the warm-up, each followed by a snapshot: 3 unless given, and at least 2. */
  rounds?: number;
}

export interface Budgets
  extends Rounds,
    Pick<Commands['check']['options'], 'maxGrowth' | 'maxDetached' | 'sourceMaps'> {
  /** The most new instances of each class, such as `{ Session: 0 }`. */
  maxNew?: Record<string, number>;
}

export interface OnPage {
  /** A Playwright page in Chromium, to measure in place of this thread. */
  page?: { context(): unknown };
}

export interface HeapMatchers<Where = unknown> {
  /** Repeats the action, and passes if the heap leaks. Use it with `.not`, and await it. */
  toLeak(options?: LeakOptions & Where): Promise<void>;
  /** Passes if the action leaves a new instance of the class alive. Use it with `.not`. */
  toRetain(
    kind: (abstract new (...values: any[]) => unknown) | string,
    options?: Rounds & Where,
  ): Promise<void>;
  /** Passes if what the action leaves behind is within the budgets. */
  toStayWithin(budgets: Budgets & Where): Promise<void>;
}

/** A leak, or a broken budget. */
export class HeapAssertionError extends Error {
  report: LeakReport | BudgetReport;
  /** Has the snapshots. */
  folder: string;
}

/** Repeats the action, and throws HeapAssertionError if the heap leaks. */
export function assertNoLeaks(action: Action, options?: LeakOptions & OnPage): Promise<LeakReport>;

/** Throws HeapAssertionError if the action leaves more behind than the budgets allow. */
export function assertWithinBudgets(action: Action, budgets: Budgets & OnPage): Promise<BudgetReport>;

export {};
