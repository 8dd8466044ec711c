// Run it with `npx vitest run app.test`. It fails, and passes with FIXED=1 in the environment.
import 'heapsnap/vitest';
import { expect, test } from 'vitest';
import { handleRequest } from './app.js';

test('a request leaves nothing behind', async () => {
  await expect(() => handleRequest('/')).not.toLeak();
});
