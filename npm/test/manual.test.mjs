// The manual's JavaScript, as the package ships it, and the samples that it quotes.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { IS_FULL, runProgram, scratchFolder } from './support.mjs';

const PACKAGE = 'node_modules/heapsnap';

function firstBlock(page, language) {
  const text = fs.readFileSync(`${PACKAGE}/docs/${page}`, 'utf8');
  return text.match(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'ms'))[1];
}

async function runSample(t, words, { fixed }) {
  const { stdout, stderr, status } = await runProgram(process.execPath, words, {
    cwd: 'samples/testing',
    env: {
      ...process.env,
      FIXED: fixed ? '1' : '',
      NO_COLOR: '1',
      NODE_TEST_CONTEXT: undefined,
      TMPDIR: scratchFolder(t),
    },
  });
  assert.equal(status, fixed ? 0 : 1, stdout + stderr);
  return stdout + stderr;
}

const runner = (name) => path.resolve('../node_modules/.bin', name);

test("the README's links lead to pages in the package", () => {
  const links = [...fs.readFileSync(`${PACKAGE}/README.md`, 'utf8').matchAll(/\]\(([^)#]+)/g)];
  assert.ok(links.length > 0);
  for (const [, link] of links) assert.ok(fs.existsSync(`${PACKAGE}/${link}`), link);
});

test('the example of the API prints what it shows', async () => {
  const input = firstBlock('javascript.md', 'js');
  assert.deepEqual(await runProgram(process.execPath, ['--input-type=module'], { input }), {
    stdout: firstBlock('javascript.md', 'text'),
    stderr: '',
    status: 0,
  });
});

test("the coding agent's setting starts the server", async () => {
  const { command, args } = JSON.parse(firstBlock('mcp.md', 'json')).mcpServers.heapsnap;
  const input = '{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}\n';
  const { stdout, status } = await runProgram(command, args, { input });
  assert.equal(status, 0);
  assert.ok(JSON.parse(stdout).result.tools.some(({ name }) => name === 'leaks'));
});

test('the Vitest sample fails with the lines that are shown', async (t) => {
  const output = await runSample(t, [runner('vitest'), 'run', 'app.test'], { fixed: false });
  const withoutSizes = (text) => text.replace(/[\d.]+ k?B( in [\d,]+ nodes)?/g, 'SIZE');
  const lines = withoutSizes(output).split('\n');
  for (const line of withoutSizes(firstBlock('testing.md', 'text')).split('\n')) {
    assert.ok(lines.includes(line), `${line}\nis not in\n${output}`);
  }
});

test('the node:test sample passes once it is fixed', async (t) => {
  assert.match(await runSample(t, ['app.node.mjs'], { fixed: true }), /pass 1/);
});

test('the Playwright sample passes once it is fixed', { skip: !IS_FULL }, async (t) => {
  // Debian's chromium is a script, which needs the tools that these tests take off the PATH.
  const launchOptions = { executablePath: process.env.CHROMIUM, env: { PATH: '/usr/bin:/bin' } };
  const settings = JSON.stringify({ use: { launchOptions } });
  fs.writeFileSync('samples/testing/playwright.config.mjs', `export default ${settings};`);
  const words = [runner('playwright'), 'test', 'page.spec'];
  assert.match(await runSample(t, words, { fixed: true }), /1 passed/);
});
