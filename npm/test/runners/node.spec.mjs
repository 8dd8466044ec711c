import { test } from 'node:test';
import { assertNoLeaks, assertWithinBudgets } from 'heapsnap/testing';
import { handleVisit } from './app.js';

for (const [name, fixed] of [
  ['leaky', false],
  ['fixed', true],
]) {
  const action = () => handleVisit(fixed);
  test(`${name} toLeak`, () => assertNoLeaks(action));
  test(`${name} toStayWithin`, () => assertWithinBudgets(action, { maxNew: { Visit: 0 } }));
}

test('fixed with mocks', async (t) => {
  const send = t.mock.fn(() => ({ sent: true }));
  await assertNoLeaks(async () => {
    send(await handleVisit(true));
    send.mock.resetCalls();
  });
});
