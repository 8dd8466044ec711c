#!/usr/bin/env node
// The `heapsnap` command.
'use strict';

const { spawn } = require('node:child_process');
const { childEnvironment, nativeProgram } = require('./program.js');

const FAILED = 2;

/** @param {unknown} error */
function fail(error) {
  console.error(`heapsnap: error: ${error instanceof Error ? error.message : error}`);
  process.exit(FAILED);
}

/**
 * @param {string} program
 * @param {string[]} words
 */
function runNative(program, words) {
  // In a group of its own, the child gets a terminal's Ctrl-C only from here. A second would end it
  // before it has removed what it has half written.
  const child = spawn(program, words, { stdio: 'inherit', env: childEnvironment(), detached: true });
  process.on('SIGINT', () => child.kill('SIGINT'));
  child.on('error', fail);
  child.on('exit', (status, signal) => {
    if (signal === 'SIGINT') process.exit(130);
    if (signal) fail(`the program was ended by ${signal}`);
    process.exit(status);
  });
}

try {
  const words = process.argv.slice(2);
  const program = nativeProgram();
  if (program) runNative(program, words);
  else require('./wasm/run.js').runWasm(words, fail);
} catch (error) {
  fail(error);
}
