import { expect, test } from 'heapsnap/playwright';

test.use({
  // Debian's chromium is a script, which needs the tools that these tests take off the PATH.
  launchOptions: {
    executablePath: process.env.CHROMIUM,
    env: { ...process.env, PATH: '/usr/bin:/bin' },
    args: ['--disable-gpu'],
  },
});

for (const name of ['leaky', 'fixed']) {
  const open = async (page) => {
    await page.goto(new URL(`page.html?${name}`, import.meta.url).href);
    return () => page.getByRole('button').click();
  };
  test(`${name} toLeak`, async ({ page }) => expect(await open(page)).not.toLeak());
  test(`${name} toRetain`, async ({ page }) => expect(await open(page)).not.toRetain('Visit'));
  test(`${name} fixture`, async ({ page, heap }) => {
    await heap.assertWithinBudgets(await open(page), { maxNew: { Visit: 0 }, maxDetached: 0 });
  });
}
