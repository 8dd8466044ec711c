// A method for each command. types/index.d.ts describes the class.
'use strict';

const { Connection } = require('./connection.js');
const { namedArguments, requestParams } = require('./request.js');

/** @type {import('./request.js').Command[]} */
const COMMANDS = require('../generated/commands.json');

/** @param {string} message */
const emitWarning = (message) => process.emitWarning(message, 'HeapsnapWarning');

class Workspace {
  #flags;
  /** @type {Connection | undefined} */
  #connection;

  /** @param {{memory?: number | string}} [options] */
  constructor({ memory } = {}) {
    this.#flags = memory === undefined ? [] : [`--memory=${memory}`];
  }

  /**
   * @param {string} name
   * @param {import('../types/index.js').RunOptions & Record<string, unknown>} [options]
   * @returns {Promise<import('../types/index.js').Reply<any>>}
   */
  async run(name, { signal, onProgress, onWarning = emitWarning, ...named } = {}) {
    signal?.throwIfAborted();
    const params = requestParams(
      COMMANDS.find((command) => command.name === name),
      named,
    );
    if (this.#connection?.folder !== process.cwd()) this.close();
    if (!this.#connection?.isOpen) this.#connection = new Connection(this.#flags);
    const reply = await this.#connection.request(name, params, { signal, onProgress });
    for (const warning of reply.warnings) onWarning(warning);
    const { json, text, warnings } = reply;
    return { json, text, warnings, exitStatus: reply.exit_status, rowCounts: reply.row_counts };
  }

  async close() {
    await this.#connection?.close();
  }
}

for (const command of COMMANDS) {
  /**
   * @this {Workspace}
   * @param {unknown[]} values
   */
  const method = async function (...values) {
    return (await this.run(command.name, { ...namedArguments(command, values), want: 'json' })).json;
  };
  for (const name of command.functions) Object.assign(Workspace.prototype, { [name]: method });
}

module.exports = { COMMANDS, Workspace, emitWarning };
