import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { expect, test } from 'heapsnap/playwright';

test.use({
  // Debian's chromium is a script, which needs the tools that these tests take off the PATH.
  launchOptions: {
    executablePath: process.env.CHROMIUM,
    env: { ...process.env, PATH: '/usr/bin:/bin' },
    args: ['--disable-gpu'],
  },
});

// Served, so that the line in a finding has to come from the page.
const server = http.createServer((request, response) => {
  const name = request.url === '/page.js' ? 'page.js' : 'page.html';
  response.end(fs.readFileSync(new URL(name, import.meta.url)));
});
test.beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
test.afterAll(() => void server.close());

for (const name of ['leaky', 'fixed']) {
  const open = async (page) => {
    await page.goto(`http://127.0.0.1:${server.address().port}/?${name}`);
    return () => page.getByRole('button').click();
  };
  test(`${name} toLeak`, async ({ page }) => expect(await open(page)).not.toLeak());
  test(`${name} toRetain`, async ({ page }) => expect(await open(page)).not.toRetain('Visit'));
  test(`${name} fixture`, async ({ page, heap }) => {
    await heap.assertWithinBudgets(await open(page), { maxNew: { Visit: 0 }, maxDetached: 0 });
  });
}
