// One `heapsnap rpc` process, and the requests that wait for it.
'use strict';

const { spawn } = require('node:child_process');
const path = require('node:path');
const readline = require('node:readline');
const errors = require('./errors.js');
const { parseExactly } = require('./exact-json.js');
const { childEnvironment, nativeProgram } = require('./program.js');

/** @typedef {import('../types/index.js').CallOptions} CallOptions */
/** @typedef {{resolve(result: any): void, reject(error: unknown): void} & CallOptions} Waiter */

const LONGEST_COMPLAINT = 2000;

class Connection {
  #child;
  /** @type {Map<number, Waiter>} */
  #waiters = new Map();
  #lastId = 0;
  #complaint = '';
  /** Relative paths are taken from here. */
  folder = process.cwd();
  isOpen = true;
  /** @type {Promise<void>} */
  #ended;

  /** @param {string[]} flags */
  constructor(flags) {
    const native = nativeProgram();
    const start = native ? [] : [path.join(__dirname, 'cli.js')];
    this.#child = spawn(native ?? process.execPath, [...start, 'rpc', ...flags], {
      env: childEnvironment(),
      // Ctrl-C is the parent's to handle. The child ends when its pipes close.
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    this.#child.stdin.on('error', () => {}); // 'close' follows, and knows the cause.
    this.#child.stderr.on('data', (text) => {
      this.#complaint = (this.#complaint + text).slice(-LONGEST_COMPLAINT);
    });
    readline.createInterface(this.#child.stdout).on('line', (line) => this.#receive(line));
    this.#ended = new Promise((resolve) => {
      /** @param {string} cause */
      const end = (cause) => resolve(this.#fail(`heapsnap's program ${cause}`));
      this.#child.on('error', (error) => end(`did not start: ${error.message}`));
      this.#child.on('close', (status, signal) =>
        end(`ended with ${signal ?? `status ${status}`}\n${this.#complaint}`.trim()),
      );
    });
    this.#holdProcess();
  }

  /**
   * @param {string} method
   * @param {object} params
   * @param {CallOptions} options
   * @returns {Promise<any>}
   */
  request(method, params, { signal, onProgress }) {
    const id = ++this.#lastId;
    const abort = () => this.#cancel(id, signal?.reason);
    return new Promise((resolve, reject) => {
      // Progress is always asked for: writing it is how a busy child finds that its parent is gone.
      this.#send({ id, method, params: { ...params, _meta: { progressToken: id } } });
      this.#waiters.set(id, { resolve, reject, onProgress });
      this.#holdProcess();
      signal?.addEventListener('abort', abort);
    }).finally(() => signal?.removeEventListener('abort', abort));
  }

  /** Lets the requests that were made finish, and then the process. */
  close() {
    this.isOpen = false;
    this.#child.stdin.end();
    this.#holdProcess();
    return this.#ended;
  }

  /** @param {object} message */
  #send(message) {
    this.#child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  }

  /** @param {string} line */
  #receive(line) {
    let message;
    try {
      message = parseExactly(line);
    } catch {
      return; // The process ended in the middle of a line, which 'close' reports.
    }
    const { id, result, error, params } = message;
    if (params) this.#report(params);
    else if (id === null) this.#rejectAll(new errors.UsageError(error.message));
    else if (error) this.#take(id)?.reject(errorOf(error));
    else this.#take(id)?.resolve(result);
  }

  /** @param {{progressToken: number, message: string, _meta: {done: number, total: number}}} report */
  #report({ progressToken, message, _meta }) {
    try {
      this.#waiters.get(progressToken)?.onProgress?.({ phase: message, ..._meta });
    } catch (error) {
      this.#cancel(progressToken, error);
    }
  }

  /**
   * @param {number} id
   * @param {unknown} reason
   */
  #cancel(id, reason) {
    if (this.isOpen) this.#send({ method: 'notifications/cancelled', params: { requestId: id } });
    this.#take(id)?.reject(reason);
  }

  /** @param {string} message */
  #fail(message) {
    this.isOpen = false;
    this.#rejectAll(new errors.HeapsnapError(message));
  }

  /** @param {Error} error */
  #rejectAll(error) {
    for (const id of [...this.#waiters.keys()]) this.#take(id)?.reject(error);
  }

  /** @param {number} id */
  #take(id) {
    const waiter = this.#waiters.get(id);
    this.#waiters.delete(id);
    this.#holdProcess();
    return waiter;
  }

  // An idle child must not keep its parent alive.
  #holdProcess() {
    const { stdin, stdout, stderr } = this.#child;
    const change = this.#waiters.size > 0 || !this.isOpen ? 'ref' : 'unref';
    for (const handle of /** @type {any[]} */ ([this.#child, stdin, stdout, stderr])) {
      if (!handle.destroyed) handle[change]();
    }
  }
}

/** @param {{message: string, data?: {type: string}}} error */
function errorOf({ message, data: { type, ...details } = { type: 'UsageError' } }) {
  const Class = errors[/** @type {keyof typeof errors} */ (type)] ?? errors.HeapsnapError;
  return new Class(message, details);
}

module.exports = { Connection };
