// The thread of the WebAssembly program, and all that wasm/main.cpp asks of JavaScript.
'use strict';

const fs = require('node:fs');
const tty = require('node:tty');
const { parentPort, receiveMessageOnPort, workerData } = require('node:worker_threads');
const { WASM_MODULE } = require('../program.js');
const { serveSite } = require('./site.js');

/** @type {{words: string[], input: import('node:worker_threads').MessagePort, interrupts: Int32Array, events: Int32Array}} */
const { words, input, interrupts, events } = workerData;

const WRITTEN = 0;
const CLOSED = 1;
const WRITE_FAILED = 2;

class Host {
  /** @type {Uint8Array | undefined} What is left of the last piece of input; empty at its end. */
  #piece;
  #hasAsked = false;
  #argument = Buffer.alloc(0);
  /** @type {Buffer[]} */
  #results = [];
  /** @type {import('./site.js').Service | undefined} */
  service;

  /**
   * @param {(size: number) => number} exported
   * @param {unknown} argument
   */
  call(exported, argument) {
    this.#argument = Buffer.from(JSON.stringify(argument));
    this.#results = [];
    return { status: exported(this.#argument.length), results: this.#results };
  }

  /** @param {Uint8Array} target */
  copyArgument(target) {
    target.set(this.#argument);
  }

  /** @param {Uint8Array} bytes */
  addResult(bytes) {
    this.#results.push(Buffer.from(bytes));
  }

  /**
   * @param {number} stream
   * @param {Uint8Array} bytes
   */
  write(stream, bytes) {
    for (let done = 0; done < bytes.length && !this.isInterrupted(); ) {
      try {
        done += fs.writeSync(stream, bytes.subarray(done));
      } catch (error) {
        const { code } = /** @type {NodeJS.ErrnoException} */ (error);
        if (code !== 'EAGAIN') return code === 'EPIPE' || code === 'EOF' ? CLOSED : WRITE_FAILED;
        Atomics.wait(interrupts, 0, 0, 1);
      }
    }
    return WRITTEN;
  }

  inputIsReady() {
    if (this.#piece) return true;
    if (!this.#hasAsked) input.postMessage(null);
    this.#piece = receiveMessageOnPort(input)?.message;
    this.#hasAsked = !this.#piece;
    return !this.#hasAsked;
  }

  /**
   * Gives the bytes read, or -1 if interrupted.
   * @param {Uint8Array} target
   */
  read(target) {
    for (;;) {
      const seen = Atomics.load(events, 0);
      if (this.isInterrupted()) return -1;
      if (this.inputIsReady()) break;
      Atomics.wait(events, 0, seen);
    }
    const piece = /** @type {Uint8Array} */ (this.#piece);
    const count = Math.min(piece.length, target.length);
    target.set(piece.subarray(0, count));
    if (count > 0) this.#piece = count < piece.length ? piece.subarray(count) : undefined;
    return count;
  }

  isInterrupted() {
    return Atomics.load(interrupts, 0) !== 0;
  }

  /**
   * @param {number} port
   * @param {boolean} opensBrowser
   * @param {number} longestBody
   */
  listen(port, opensBrowser, longestBody) {
    this.service = { port, opensBrowser, longestBody };
  }
}

async function main() {
  const host = new Host();
  const program = await require(WASM_MODULE)({ host });
  const { status } = host.call(program._run_command_line, { words, errIsTerminal: tty.isatty(2) });
  if (!host.service || host.isInterrupted()) process.exit(status);

  parentPort?.postMessage('serving');
  await serveSite(host.service, {
    url: (port) => host.call(program._site_url, port).results[0].toString(),
    respond(request) {
      const { status, results } = host.call(program._site_respond, request);
      return { status, headers: JSON.parse(results[0].toString()), body: results[1] };
    },
  });
}

main();
