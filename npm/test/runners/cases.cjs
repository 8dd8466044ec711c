// The same tests for Vitest and Jest. Those named "leaky" must fail.
'use strict';

module.exports = ({ test, expect, mocks, Visit, handleVisit }) => {
  for (const [name, fixed] of [
    ['leaky', false],
    ['fixed', true],
  ]) {
    const action = () => handleVisit(fixed);
    test(`${name} toLeak`, () => expect(action).not.toLeak());
    test(`${name} toRetain`, () => expect(action).not.toRetain(Visit));
    test(`${name} toStayWithin`, () => expect(action).toStayWithin({ maxNew: { Visit: 0 } }));
  }

  test('fixed with mocks, logs and assertions', async () => {
    const send = mocks.fn(() => ({ sent: true }));
    await expect(async () => {
      const { number } = await handleVisit(true);
      expect(send({ number })).toEqual({ sent: true });
      console.log('visit', number);
    }).not.toLeak();
  });

  test('fixed with fake timers', async () => {
    mocks.useFakeTimers();
    await expect(() => handleVisit(true)).not.toLeak();
    mocks.useRealTimers();
  });
};
