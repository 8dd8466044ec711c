import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import readline from 'node:readline';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import * as heapsnap from 'heapsnap';
import { COMMAND, SAMPLES, runProgram, scratchFolder } from './support.mjs';

// samples/chat-server.js keeps this many sessions a round.
const SESSIONS = 500;

/** A root that holds one object of class Big. */
function writeHeap(file, id) {
  const meta = {
    node_fields: ['type', 'name', 'id', 'self_size', 'edge_count'],
    node_types: [['synthetic', 'object'], 'string', 'number', 'number', 'number'],
    edge_fields: ['type', 'name_or_index', 'to_node'],
    edge_types: [['property'], 'string_or_number', 'node'],
  };
  const header = JSON.stringify({ meta, node_count: 2, edge_count: 1 });
  const graph = `"nodes":[0,0,1,0,1,1,1,${id},16,0],"edges":[0,2,5]`;
  fs.writeFileSync(file, `{"snapshot":${header},${graph},"strings":["[1234567890123456789","Big","big"]}`);
  return file;
}

const childrenOf = (pid) =>
  fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);

async function ended(pid) {
  const isRunning = () => {
    try {
      return !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
    } catch {
      return false;
    }
  };
  while (isRunning()) await setTimeout(20);
}

const firstLine = async (child) => (await once(readline.createInterface(child.stdout), 'line'))[0];

test('a function gives what its command prints', async () => {
  const { stdout, status } = await runProgram(COMMAND, ['leaks', ...SAMPLES, '--json']);
  const report = await heapsnap.findLeaks(SAMPLES);
  assert.equal(status, 1);
  assert.deepEqual(report, JSON.parse(stdout));
  assert.equal(report.leaks[0].class, 'Session');
  assert.equal(report.leaks[0].count_per_round, SESSIONS);
});

const NATIVE = `node_modules/heapsnap/programs/linux-${process.arch}/heapsnap`;

test('the native program needs no loader, and so no library', { skip: !fs.existsSync(NATIVE) }, () => {
  const elf = fs.readFileSync(NATIVE);
  const [start, size, count] = [elf.readUInt32LE(32), elf.readUInt16LE(54), elf.readUInt16LE(56)];
  const segments = Array.from({ length: count }, (_, at) => elf.readUInt32LE(start + at * size));
  const [LOAD, INTERPRETER] = [1, 3];
  assert.ok(segments.includes(LOAD) && !segments.includes(INTERPRETER));
});

test('CommonJS and ES modules have the same API', () => {
  const { default: whole, ...named } = heapsnap;
  assert.equal(createRequire(import.meta.url)('heapsnap'), whole);
  assert.deepEqual(named, whole);
});

test('files come spread out, in an array, as URLs or among the options', async () => {
  const [before, after] = SAMPLES;
  const changes = await heapsnap.diff(before, after, { matchBy: 'id' });
  assert.equal(changes.classes.find(({ name }) => name === 'Session').new, SESSIONS);
  assert.deepEqual(await heapsnap.diff([before, after], { match_by: 'id' }), changes);
  assert.deepEqual(await heapsnap.diff({ files: [before, after], matchBy: 'id' }), changes);
  const byUrl = await heapsnap.diff(pathToFileURL(before), pathToFileURL(after));
  assert.deepEqual(byUrl.classes, changes.classes);
});

test('run() has the text, the status and the length of a paged list', async () => {
  const check = await heapsnap.run('check', { files: SAMPLES.slice(1), maxNew: 'Session=0' });
  assert.equal(check.exitStatus, 1);
  assert.match(check.text, /lobby\.sessions/);
  assert.deepEqual(await heapsnap.checkBudgets(SAMPLES.slice(1), { maxNew: { Session: 0n } }), check.json);
  const page = await heapsnap.run('instances', { file: SAMPLES[0], class: 'Session', top: 2 });
  assert.deepEqual(Object.values(page.rowCounts), [SESSIONS]);
});

test('an id past 2^53 stays exact, both ways', async (t) => {
  const id = 2n ** 53n + 1n;
  const file = writeHeap(path.join(scratchFolder(t), 'big.heapsnapshot'), id);
  const found = Object.values(await heapsnap.instances(file, 'Big')).find(Array.isArray);
  assert.equal(found[0].id, id);
  const shown = JSON.stringify(await heapsnap.show(file, id), (_, value) =>
    typeof value === 'bigint' ? `${value}n` : value,
  );
  assert.ok(shown.includes(`"${id}n"`) && shown.includes('"[1234567890123456789"'), shown);
});

test('errors have types', async (t) => {
  const { summary, instances, index, InputError, NotFoundError, OutputError, UsageError } = heapsnap;
  const folder = scratchFolder(t);
  await assert.rejects(summary('missing'), { name: 'InputError', kind: 'unreadable', file: 'missing' });
  await assert.rejects(summary('missing'), InputError);
  await assert.rejects(instances(SAMPLES[0], 'NoSuchClass'), NotFoundError);
  await assert.rejects(index(SAMPLES[0], path.join(folder, 'no', 'folder')), OutputError);
  await assert.rejects(summary(SAMPLES[0], { top: NaN }), UsageError);
  await assert.rejects(summary(SAMPLES[0], { tpo: 1 }), UsageError);
  await assert.rejects(summary(SAMPLES[0], 'more'), UsageError);
  await assert.rejects(summary('-'), UsageError);
});

test('a snapshot is read once, and a call can be aborted', async (t) => {
  const workspace = new heapsnap.Workspace();
  t.after(() => workspace.close());
  const controller = new AbortController();
  const aborted = workspace.summary(SAMPLES[0], { signal: controller.signal });
  controller.abort();
  await assert.rejects(aborted, { name: 'AbortError' });
  await assert.rejects(workspace.summary(SAMPLES[0], { signal: controller.signal }), { name: 'AbortError' });

  const isRead = async () => {
    const phases = [];
    await workspace.summary(SAMPLES[1], { onProgress: ({ phase }) => phases.push(phase) });
    return phases.includes('reading');
  };
  assert.deepEqual([await isRead(), await isRead()], [true, false]);
});

test('a relative path follows the working directory', async (t) => {
  const start = process.cwd();
  await heapsnap.summary(SAMPLES[0]);
  t.after(() => process.chdir(start));
  process.chdir('samples');
  assert.ok(await heapsnap.summary(path.basename(SAMPLES[0])));
});

test('a child that dies fails its calls, and is replaced', async (t) => {
  const workspace = new heapsnap.Workspace();
  t.after(() => workspace.close());
  const others = childrenOf(process.pid);
  const call = workspace.summary(SAMPLES[0]);
  process.kill(childrenOf(process.pid).find((pid) => !others.includes(pid)), 'SIGKILL');
  await assert.rejects(call, { name: 'HeapsnapError', message: /SIGKILL/ });
  assert.ok(await workspace.summary(SAMPLES[0]));
});

test('a child neither keeps its parent alive nor outlives it', { timeout: 120_000 }, async () => {
  const ask = `require('heapsnap').summary('${SAMPLES[0]}').then(() => console.log('answered'));`;
  assert.equal((await runProgram(process.execPath, ['-e', ask])).stdout, 'answered\n');

  for (const words of [
    ['-e', `${ask} setInterval(() => {}, 1000)`],
    [COMMAND, 'explore', '--no-browser', SAMPLES[0]],
  ]) {
    const parent = spawn(process.execPath, words);
    await firstLine(parent);
    const children = childrenOf(parent.pid);
    parent.kill('SIGKILL');
    await Promise.all(children.map(ended));
  }
});

test('the command reads a pipe, and reports a bad file', async () => {
  const piped = await runProgram(COMMAND, ['summary', '-'], { input: fs.readFileSync(SAMPLES[0]) });
  assert.match(piped.stdout, new RegExp(`Session +${SESSIONS} `));
  const missing = await runProgram(COMMAND, ['summary', 'missing']);
  assert.equal(missing.status, 2);
  assert.match(missing.stderr, /^heapsnap: error: missing/);
});

test('the command writes a report, and serves the explorer until Ctrl-C', async (t) => {
  const page = path.join(scratchFolder(t), 'report.html');
  assert.equal((await runProgram(COMMAND, ['report', ...SAMPLES, '-o', page])).status, 0);
  assert.match(fs.readFileSync(page, 'utf8'), /^<!doctype html>/i);

  const explorer = spawn(COMMAND, ['explore', '--no-browser', SAMPLES[0]]);
  t.after(() => explorer.kill());
  const url = new URL(await firstLine(explorer));
  assert.match(await (await fetch(url)).text(), /^<!doctype html>/i);
  assert.equal((await fetch(url.origin)).status, 403);
  explorer.kill('SIGINT');
  assert.deepEqual(await once(explorer, 'exit'), [0, null]);
});
