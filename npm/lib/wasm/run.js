// Runs the WebAssembly program on a thread of its own. This one stays free for what only an event
// loop can wait for: input and signals.
'use strict';

const { once } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { MessageChannel, Worker } = require('node:worker_threads');

/**
 * The program takes only a forward slash to part folders.
 * @param {string} word
 */
function withForwardSlashes(word) {
  const folder = path.dirname(word.replace(/^--[\w-]+=/, ''));
  return path.sep === '\\' && fs.existsSync(folder) ? word.replaceAll('\\', '/') : word;
}

/**
 * Ends this process with the program's status.
 * @param {string[]} words
 * @param {(error: unknown) => void} fail
 */
function runWasm(words, fail) {
  const { port1: input, port2: workersInput } = new MessageChannel();
  const interrupts = new Int32Array(new SharedArrayBuffer(4));
  const events = new Int32Array(new SharedArrayBuffer(4));
  const wake = () => {
    Atomics.add(events, 0, 1);
    Atomics.notify(events, 0);
  };
  const worker = new Worker(path.join(__dirname, 'worker.js'), {
    workerData: { words: words.map(withForwardSlashes), input: workersInput, interrupts, events },
    transferList: [workersInput],
  });
  worker.on('error', fail);
  worker.on('exit', (status) => process.exit(status));

  // The first Ctrl-C lets the command remove what it has half written. A second ends it at once.
  const interrupted = once(process, 'SIGINT').then(() => {
    Atomics.store(interrupts, 0, 1);
    wake();
  });
  // The worker's one message says that the explorer is up, which Ctrl-C is the way to end.
  worker.on('message', () => interrupted.then(() => process.exit(0)));

  // Each message asks for a piece of input, so that a command which needs none takes none.
  /** @type {AsyncIterator<Buffer> | undefined} */
  let pieces;
  input.on('message', () => {
    pieces ??= process.stdin[Symbol.asyncIterator]();
    pieces.next().then(({ value }) => {
      input.postMessage(value ?? new Uint8Array());
      wake();
    }, fail);
  });
}

module.exports = { runWasm };
