// The WebAssembly build against the native program, on the samples and on any corpus.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Workspace } from 'heapsnap';
import { SAMPLES } from './support.mjs';

const { HEAPSNAP_CORPUS: CORPUS, HEAPSNAP_WORKLOAD: WORKLOAD } = process.env;

/** A workspace picks its program at its first call. */
async function startWorkspace(isWasm) {
  process.env.HEAPSNAP_WASM = isWasm ? '1' : '';
  const workspace = new Workspace({ memory: '500MB' });
  await workspace.commands();
  return workspace;
}

const workspaces = [await startWorkspace(false), await startWorkspace(true)];

async function assertSame(command, options) {
  const [native, wasm] = await Promise.all(
    workspaces.map((workspace) =>
      workspace.run(command, { ...options, onWarning() {} }).catch((error) => String(error)),
    ),
  );
  assert.deepEqual(wasm, native, `${command} ${JSON.stringify(options)} differs`);
  return native;
}

function filesIn(folder) {
  return fs
    .readdirSync(folder, { recursive: true })
    .map((name) => path.join(folder, name))
    .filter((file) => fs.statSync(file).isFile())
    .sort();
}

const files = [...filesIn('samples'), ...(CORPUS ? filesIn(CORPUS) : [])];

test('there is a corpus', { skip: !CORPUS && 'only the samples are compared' }, () => {
  assert.ok(filesIn(CORPUS).length > 0);
});

for (const file of files) {
  test(file, async () => {
    const summary = await assertSame('summary', { file });
    for (const command of ['profile', 'timeline']) await assertSame(command, { file });
    if (!summary.json) return;
    for (const command of ['strings', 'contexts', 'owners', 'waste']) await assertSame(command, { file, top: 200 });
    await assertSame('why', { file, target: summary.json.classes[0].name });
    await assertSame('leaks', { files: [file] });

    const series = [1, 2, 3].map((number) => file.replace(/\b1\.(?=[^/]*$)/, `${number}.`));
    if (series[0] === series[1] || !fs.existsSync(series[1])) return;
    await assertSame('diff', { files: series.slice(0, 2) });
    await assertSame('leaks', { files: series.filter((one) => fs.existsSync(one)) });
  });
}

test('the comparisons above compare results', async () => {
  assert.equal((await assertSame('leaks', { files: SAMPLES })).json.verdict, 'leak');
});

test('a large heap', { skip: !WORKLOAD && 'HEAPSNAP_WORKLOAD names no snapshot' }, async () => {
  assert.ok((await assertSame('summary', { file: WORKLOAD })).json.classes.length > 0);
});
