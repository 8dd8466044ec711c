// Runs the script on standard input in an empty page, and writes its snapshot.
// Usage: node in-chromium.mjs OUT < SCRIPT
import { readFileSync, writeFileSync } from 'node:fs';

import { findChromium, withChromiumPage } from '../../bench/leaks/lib/chromium.mjs';

await withChromiumPage(findChromium(), 'about:blank', async page => {
  await page.evaluate(`${readFileSync(0, 'utf8')}; undefined`);
  writeFileSync(process.argv[2], (await page.snapshotChunks()).join(''));
});
