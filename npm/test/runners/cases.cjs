// The same tests for Vitest and Jest. Those named "leaky" must fail.
'use strict';

module.exports = ({ test, expect, mocks, Visit, handleVisit }) => {
  for (const [name, fixed] of [
    ['leaky', false],
    ['fixed', true],
  ]) {
    // A mock's records keep each visit too, and must neither count as a leak nor hide one.
    const send = mocks.fn();
    const action = async () => send(await handleVisit(fixed));
    test(`${name} toLeak`, () => expect(action).not.toLeak());
    test(`${name} toRetain`, () => expect(action).not.toRetain(Visit));
    test(`${name} toStayWithin`, () => expect(action).toStayWithin({ maxNew: { Visit: 0 } }));
  }

  test('fixed with logs and assertions', async () => {
    await expect(async () => {
      const visit = await handleVisit(true);
      expect(visit.pages).toHaveLength(20);
      console.log('visit', visit.number);
    }).not.toLeak();
  });

  test('fixed with fake timers', async () => {
    mocks.useFakeTimers();
    await expect(() => handleVisit(true)).not.toLeak();
    mocks.useRealTimers();
  });
};
