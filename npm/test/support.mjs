// scripts/test-npm runs these tests in a project that has installed the package's tarball.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';

export const IS_FULL = Boolean(process.env.HEAPSNAP_FULL_TEST);
export const COMMAND = path.resolve('node_modules/.bin/heapsnap');
export const SAMPLES = [1, 2, 3].map((number) => `samples/${number}.heapsnapshot.gz`);

export async function runProgram(program, words, { input = '', ...options } = {}) {
  const child = spawn(program, words, options);
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { stdout, stderr, status };
}

export function scratchFolder(t) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'npm-test-'));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

/** The number, from 1, of the first line of a file that has the text. */
export function lineOf(file, wanted) {
  const lines = fs.readFileSync(file, 'utf8').split('\n');
  return lines.findIndex((line) => line.includes(wanted)) + 1;
}
