// What every runner's matchers do: warm up, run rounds, take snapshots, and ask for a verdict.
'use strict';

const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { UsageError } = require('../errors.js');
const { Workspace, emitWarning } = require('../workspace.js');

/** @typedef {import('../../types/testing.js').Action} Action */
/** @typedef {import('../../types/testing.js').LeakOptions} LeakOptions */
/** @typedef {import('../../types/testing.js').Budgets} Budgets */
/**
 * A heap that is being measured.
 * @typedef {object} Heap
 * @property {() => Promise<void>} settle lets pending callbacks run, and collects garbage
 * @property {(file: string) => Promise<void>} snapshot
 * @property {(folder: string) => Promise<boolean>} saveScripts gives whether any has a source map
 * @property {() => Promise<void>} close
 */
/**
 * @typedef {object} Outcome
 * @property {boolean} failed a leak, or a broken budget
 * @property {any} report the command's JSON
 * @property {string} text with the warnings
 * @property {string[]} warnings
 * @property {string} folder
 * @property {string[]} explore the arguments that open the snapshots in the explorer
 */

/**
 * @param {string} name
 * @param {number} value
 * @param {number} least
 */
function checkCount(name, value, least) {
  if (!Number.isInteger(value) || value < least) {
    throw new UsageError(`${name} must be a whole number from ${least} up, not ${value}`);
  }
}

/** @param {string | undefined} parent */
function newFolder(parent = os.tmpdir()) {
  fs.mkdirSync(parent, { recursive: true });
  return fs.mkdtempSync(path.join(path.resolve(parent), 'heapsnap-'));
}

/**
 * Where `leaks` looks for scripts unasked.
 * @param {string} folder the snapshots'
 */
const sourcesFolder = (folder) => path.join(folder, 'sources');

/** @param {string} folder */
function removeFolder(folder) {
  fs.rmSync(folder, { recursive: true, force: true });
}

/**
 * Runs a command in a process that ends at once, so that a runner finds no open handle.
 * @param {'leaks' | 'check'} command
 * @param {{folder: string, files: string[]}} series
 * @param {{sourceMaps?: string | URL}} params
 * @returns {Promise<Outcome>}
 */
async function judge(command, { folder, files }, params) {
  const workspace = new Workspace({ memory: 0 });
  try {
    const reply = await workspace.run(command, { ...params, files, onWarning() {} });
    const { json: report, warnings } = reply;
    const text = [...warnings.map((warning) => `warning: ${warning}`), reply.text].join('\n');
    const maps = typeof params.sourceMaps === 'string' ? ['--source-maps', params.sourceMaps] : [];
    const explore = [...files, ...maps];
    return { failed: reply.exitStatus !== 0, report, text, warnings, folder, explore };
  } finally {
    await workspace.close();
  }
}

/**
 * Takes a snapshot after the warm-up and after each round, and has them judged.
 * @param {() => Promise<Heap>} openHeap
 * @param {Action} action
 * @param {{repeat: number, warmUp: number, rounds: number, keepIn?: string}} plan
 * @param {'leaks' | 'check'} command
 * @param {object} params
 */
async function measure(openHeap, action, { repeat, warmUp, rounds, keepIn }, command, params) {
  if (typeof action !== 'function') {
    throw new UsageError('expected a function to repeat, such as () => handleRequest()');
  }
  checkCount('repeat', repeat, 1);
  checkCount('warmUp', warmUp, 0);
  const folder = newFolder(keepIn);
  const files = Array.from({ length: rounds + 1 }, (_, at) =>
    path.join(folder, `${at + 1}.heapsnapshot`),
  );
  // In a function of its own, so that no waiting frame holds what the action returned.
  const runRound = async () => {
    for (let done = 0; done < repeat; done++) await action();
  };
  try {
    const heap = await openHeap();
    let sourceMaps;
    try {
      for (let done = 0; done < warmUp; done++) await runRound();
      for (const file of files) {
        if (file !== files[0]) await runRound();
        await heap.settle();
        await heap.snapshot(file);
      }
      if (await heap.saveScripts(sourcesFolder(folder))) sourceMaps = sourcesFolder(folder);
    } finally {
      await heap.close();
    }
    const options = { sourceMaps, ...params };
    const outcome = await judge(command, { folder, files }, options);
    if (command === 'check' && outcome.failed) {
      // `check` names the holder, but only `leaks` finds the line.
      const growth = await judge('leaks', { folder, files }, { sourceMaps: options.sourceMaps });
      if (growth.report.leaks.length > 0) outcome.text += `\n${growth.text}`;
    }
    return outcome;
  } catch (error) {
    removeFolder(folder);
    throw error;
  }
}

/**
 * @param {() => Promise<Heap>} openHeap
 * @param {Action} action
 * @param {LeakOptions} [options]
 */
async function checkLeaks(openHeap, action, options = {}) {
  const { repeat = 10, warmUp = 2, rounds = 3, keepIn, ...params } = options;
  checkCount('rounds', rounds, 2);
  return measure(openHeap, action, { repeat, warmUp, rounds, keepIn }, 'leaks', params);
}

/**
 * @param {() => Promise<Heap>} openHeap
 * @param {Action} action
 * @param {Budgets} budgets
 */
async function checkBudgets(openHeap, action, budgets) {
  const { repeat = 1, warmUp = 1, keepIn, ...params } = budgets;
  return measure(openHeap, action, { repeat, warmUp, rounds: 1, keepIn }, 'check', params);
}

/**
 * For an outcome that the test expected, whose text nobody will see.
 * @param {Outcome} outcome
 */
function dismiss({ folder, warnings }) {
  removeFolder(folder);
  warnings.forEach(emitWarning);
}

/**
 * The finding, and how to look into it.
 * @param {Outcome} outcome
 */
function failureText({ text, folder, explore }) {
  const words = explore.map((word) => (/^[\w./-]+$/.test(word) ? word : `"${word}"`));
  return (
    `${text.trimEnd()}\n\nThe snapshots are in ${folder}\n` +
    `To look into them: npx heapsnap explore ${words.join(' ')}`
  );
}

module.exports = {
  checkBudgets,
  checkLeaks,
  dismiss,
  failureText,
  judge,
  newFolder,
  removeFolder,
  sourcesFolder,
};
