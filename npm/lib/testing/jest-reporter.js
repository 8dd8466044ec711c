// `heapsnap/jest-reporter`: finds what a Jest run keeps of each test file. Under --runInBand, a
// reporter shares its heap with the tests.
'use strict';

const path = require('node:path');
const { failureText, judge, newFolder, removeFolder, sourcesFolder } = require('./checks.js');
const { openOwnHeap } = require('./own-heap.js');

const FEWEST_SNAPSHOTS = 3;
const MOST_SNAPSHOTS = 5;

/**
 * After which test files, from 1, to take a snapshot: evenly spaced, and ending with the last. The
 * first file loads most of Jest, so it is passed over if there are enough others.
 * @param {number} fileCount
 */
function snapshotPlan(fileCount) {
  const first = fileCount > FEWEST_SNAPSHOTS + 1 ? 2 : 1;
  const count = Math.min(MOST_SNAPSHOTS, fileCount - first + 1);
  const step = Math.floor((fileCount - first) / (count - 1));
  return Array.from({ length: count }, (_, at) => fileCount - at * step);
}

class LeakReporter {
  #sharesHeap;
  #keepIn;
  #params;
  /** @type {number[]} */
  #plan = [];
  #filesDone = 0;
  /** @type {{heap: import('./checks.js').Heap, folder: string, files: string[]} | undefined} */
  #series;
  /** @type {Error | undefined} */
  #error;

  /**
   * @param {{runInBand?: boolean, maxWorkers: number, workerIdleMemoryLimit?: number}} config
   * @param {{keepIn?: string} & import('../../types/index.js').LeaksOptions} [options]
   */
  constructor(config, { keepIn, ...params } = {}) {
    this.#sharesHeap = config.runInBand || (config.maxWorkers <= 1 && !config.workerIdleMemoryLimit);
    this.#keepIn = keepIn;
    this.#params = params;
  }

  /** @param {{numTotalTestSuites: number}} results */
  onRunStart({ numTotalTestSuites }) {
    const canJudge = this.#sharesHeap && numTotalTestSuites >= FEWEST_SNAPSHOTS;
    this.#plan = canJudge ? snapshotPlan(numTotalTestSuites) : [];
    this.#filesDone = 0;
    this.#series = this.#error = undefined;
  }

  async onTestFileResult() {
    if (!this.#plan.includes(++this.#filesDone)) return;
    this.#series ??= { heap: await openOwnHeap(), folder: newFolder(this.#keepIn), files: [] };
    const { heap, folder, files } = this.#series;
    const file = path.join(folder, `${files.length + 1}.heapsnapshot`);
    await heap.settle();
    await heap.snapshot(file);
    files.push(file);
  }

  async onRunComplete() {
    if (!this.#sharesHeap) return this.#fail('leaks across test files show only under --runInBand');
    const series = this.#series;
    await series?.heap.saveScripts(sourcesFolder(series.folder));
    await series?.heap.close();
    if (!series || series.files.length < FEWEST_SNAPSHOTS) {
      if (series) removeFolder(series.folder);
      return say(`no verdict: too few test files ran. It takes ${FEWEST_SNAPSHOTS} or more`);
    }
    const outcome = await judge('leaks', series, this.#params);
    if (outcome.failed) return this.#fail(`across the test files:\n${failureText(outcome)}`);
    removeFolder(series.folder);
    say(`across the test files:\n${outcome.text}`);
  }

  /** Jest fails the run if there is one. */
  getLastError() {
    return this.#error;
  }

  /** @param {string} message */
  #fail(message) {
    say(message);
    this.#error = new Error(message);
  }
}

/** @param {string} message */
function say(message) {
  process.stderr.write(`\nheapsnap: ${message}\n`);
}

module.exports = LeakReporter;
