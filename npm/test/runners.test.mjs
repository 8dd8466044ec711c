// Real runners, on tests that leak and on their fixed twins.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { IS_FULL, lineOf, runProgram, scratchFolder } from './support.mjs';

const FIXED_RUNS = Number(process.env.HEAPSNAP_FIXED_RUNS ?? 20);

const jestResults = ({ testResults }) =>
  testResults
    .flatMap((file) => file.assertionResults)
    .filter(({ status }) => ['passed', 'failed'].includes(status))
    .map(({ title, failureMessages }) => ({ name: title, failure: failureMessages[0] }));

const RUNNERS = {
  vitest: {
    words: (only) => ['../node_modules/.bin/vitest', 'run', 'vitest.spec', '--reporter=json', '--silent', '-t', only],
    results: jestResults,
    source: 'app.ts',
  },
  jest: {
    words: (only) => ['../node_modules/.bin/jest', '--json', '--testRegex=jest.spec.cjs$', '-t', only],
    results: jestResults,
  },
  'node:test': {
    words: (only) => [
      '--test',
      '--test-reporter=./runners/node-reporter.mjs',
      `--test-name-pattern=${only}`,
      'runners/node.spec.mjs',
    ],
    results: (results) => results,
  },
  playwright: {
    words: (only, folder) => ['../node_modules/.bin/playwright', 'test', 'playwright.spec', '--reporter=json', `--output=${folder}/results`, '-g', only],
    results: ({ suites }) =>
      suites[0].specs.map(({ title, tests }) => ({
        name: title,
        failure: tests[0].results[0].error?.message,
      })),
    source: 'page.js',
  },
};

// Without NODE_TEST_CONTEXT, which would make an inner `node --test` report to this one.
const runNode = (words, folder, more) =>
  runProgram(process.execPath, words, {
    env: { ...process.env, NODE_TEST_CONTEXT: undefined, TMPDIR: folder, ...more },
  });

async function runTests({ words, results }, only, folder) {
  const { stdout, stderr } = await runNode(words(only, folder), folder);
  assert.match(stdout, /^[[{]/, stderr);
  const found = results(JSON.parse(stdout));
  assert.ok(found.length > 0, stdout + stderr);
  return found;
}

const keptFolders = (folder) => fs.readdirSync(folder).filter((name) => /^heapsnap-/.test(name));

function testRunner([runnerName, runner]) {
  test(`${runnerName} fails the leaky tests alone`, async (t) => {
    const results = await runTests(runner, IS_FULL ? '.' : 'toLeak', scratchFolder(t));
    assert.ok(results.some(({ name }) => name === 'leaky toLeak'));
    assert.ok(results.some(({ name }) => name === 'fixed toLeak'));
    for (const { name, failure } of results) {
      if (name.startsWith('fixed')) {
        assert.equal(failure, undefined, `${name}: ${failure}`);
        continue;
      }
      assert.match(failure ?? `${name} passed`, /openVisits.*Visit/);
      const kept = failure.match(/The snapshots are in (.*)/)[1];
      assert.ok(fs.existsSync(path.join(kept, '2.heapsnapshot')));
      const source = runner.source ?? 'app.js';
      assert.match(failure, new RegExp(`${source}:${lineOf(`runners/${source}`, 'openVisits.set(')}\\b`));
    }
  });

  test(`${runnerName} passes the fixed twin every time`, { skip: !IS_FULL }, async (t) => {
    const folder = scratchFolder(t);
    for (let run = 1; run <= FIXED_RUNS; run++) {
      for (const { name, failure } of await runTests(runner, 'fixed toLeak', folder)) {
        assert.equal(failure, undefined, `run ${run}, ${name}: ${failure}`);
      }
    }
    assert.deepEqual(keptFolders(folder), []);
  });
}

describe('matchers', { concurrency: 2 }, () => Object.entries(RUNNERS).forEach(testRunner));

test('the reporter finds the test files that Jest cannot free', { skip: !IS_FULL }, async (t) => {
  fs.mkdirSync('realms', { recursive: true });
  for (let number = 1; number <= 6; number++) {
    fs.writeFileSync(
      `realms/${number}.cjs`,
      `const os = require('node:os');
       const original = os.hostname;
       os.hostname = () => original();
       afterAll(() => { if (process.env.FIXED) os.hostname = original; });
       test('the host has a name', () => expect(os.hostname()).toBeTruthy());`,
    );
  }
  const words = ['../node_modules/.bin/jest', '--testRegex=realms/.*cjs$', '--reporters=heapsnap/jest-reporter'];
  const folder = scratchFolder(t);

  const fixed = await runNode([...words, '--runInBand'], folder, { FIXED: '1' });
  assert.equal(fixed.status, 0, fixed.stderr);
  assert.match(fixed.stderr, /No leak/);
  assert.deepEqual(keptFolders(folder), []);

  const leaky = await runNode([...words, '--runInBand'], folder);
  assert.equal(leaky.status, 1, leaky.stderr);
  assert.match(leaky.stderr, /hostname/);

  const spread = await runNode([...words, '--maxWorkers=2'], folder, { FIXED: '1' });
  assert.equal(spread.status, 1);
  assert.match(spread.stderr, /only under --runInBand/);
});
