// Which program does the work: the native one if the package has one for this machine, and
// otherwise the same source as WebAssembly.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { HeapsnapError } = require('./errors.js');

const PROGRAMS = path.join(__dirname, '..', 'programs');
const WASM_MODULE = path.join(PROGRAMS, 'wasm', 'heapsnap.js');

/** The native program's path, unless WebAssembly must stand in. */
function nativeProgram() {
  const machine = `${process.platform}-${process.arch}`;
  const program = path.join(PROGRAMS, machine, 'heapsnap');
  if (!process.env.HEAPSNAP_WASM && isExecutable(program)) return program;
  if (fs.existsSync(WASM_MODULE)) return undefined;
  throw new HeapsnapError(
    `this package of heapsnap was made without its WebAssembly build, and ` +
      (process.env.HEAPSNAP_WASM ? 'HEAPSNAP_WASM asks for it' : `has no program for ${machine}`),
  );
}

/** @param {string} file */
function isExecutable(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** A child's environment. It ends with this process, and preloads nothing that this one does. */
function childEnvironment() {
  return { ...process.env, NODE_OPTIONS: '', HEAPSNAP_PARENT_PID: String(process.pid) };
}

module.exports = { WASM_MODULE, childEnvironment, nativeProgram };
