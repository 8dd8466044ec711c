// Run it with `npx playwright test page.spec`. It fails, and passes with FIXED=1 in the environment.
import { expect, test } from 'heapsnap/playwright';

const url = new URL(process.env.FIXED ? 'page.html?fixed' : 'page.html', import.meta.url).href;

test('a closed dialog is freed', async ({ page }) => {
  await page.goto(url);
  const openAndClose = async () => {
    await page.click('#open');
    await page.click('#close');
  };
  await expect(openAndClose).not.toLeak({ repeat: 4 });
});
