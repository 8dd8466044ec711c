// What a user writes must type-check, and what is wrong must not. Nothing runs this.
import { expect as jestExpect } from '@jest/globals';
import { InputError, Workspace, checkBudgets, diff, findLeaks, run, show, summary } from 'heapsnap';
import 'heapsnap/jest';
import { expect as playwrightExpect, test } from 'heapsnap/playwright';
import { assertNoLeaks } from 'heapsnap/testing';
import 'heapsnap/vitest';
import { expect as vitestExpect } from 'vitest';

const { leaks } = await findLeaks(['1', '2', '3'], { ignoreFile: 'known', signal: AbortSignal.abort() });
leaks[0].path satisfies string;
await show('3', leaks[0].example_ids[0]);
await diff('1', new URL('file:///2'), { matchBy: 'id' });
await checkBudgets('1', '2', { maxNew: { Session: 0 } });
(await run('summary', { file: '1' })).json.classes[0].count satisfies number;
await new Workspace({ memory: '1GB' }).summary('1', { top: 5 });
new InputError().kind satisfies string;
// @ts-expect-error
await summary('1', { tpo: 5 });
// @ts-expect-error
await diff('1', '2', { matchBy: 'colour' });

class Session {}
const action = () => {};
await assertNoLeaks(action, { rounds: 4 });
await vitestExpect(action).not.toLeak({ ignore: ['cache'] });
await jestExpect(action).not.toRetain(Session);
// @ts-expect-error
await vitestExpect(action).toStayWithin({ maxNew: 0 });
test('page', async ({ page, heap }) => {
  await playwrightExpect(action).not.toLeak({ page });
  await heap.assertWithinBudgets(action, { maxGrowth: '1MB' });
});
