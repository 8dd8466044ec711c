// The API: each method of a workspace, on one that the whole process shares.
'use strict';

const errors = require('./errors.js');
const { COMMANDS, Workspace } = require('./workspace.js');

const shared = /** @type {Record<string, any>} */ (new Workspace());
const names = ['run', 'close', ...COMMANDS.flatMap((command) => command.functions)];

module.exports = {
  ...errors,
  Workspace,
  ...Object.fromEntries(names.map((name) => [name, shared[name].bind(shared)])),
};
