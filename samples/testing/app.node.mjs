// Run it with `node --test app.node.mjs`. It fails, and passes with FIXED=1 in the environment.
import test from 'node:test';
import { assertNoLeaks } from 'heapsnap/testing';
import { handleRequest } from './app.js';

test('a request leaves nothing behind', async () => {
  await assertNoLeaks(() => handleRequest('/'));
});
