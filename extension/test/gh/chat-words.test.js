// What a person reads in chat: the row of a read, which is done early, and the confirmations.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Foresight } from '../../toolbox/foresight.ts';
import { TOOLS } from '../../toolbox/tools.ts';
import { threadOn, withPull } from '../support/scenarios.ts';
import { suggest } from '../support/text.ts';

const { signal } = new AbortController();
const FROM_PULL = { source: 'pr' };

async function setUp(t, bodies = ['One.', 'Two.', 'Three.'], freshMs = 60_000) {
  const world = await withPull(t, (r) => ({ headRefOid: r.head, reviewThreads: bodies.map((body, i) => threadOn(r, 'a.js', i + 1, body)) }));
  const foresight = new Foresight(world.host.toolbox, freshMs);
  return {
    ...world,
    ids: world.pull.reviewThreads.map(({ comments }) => `pr:${comments[0].fullDatabaseId}`),
    look: (input = FROM_PULL, tool = TOOLS.reviewComments) => foresight.look(tool, input, signal),
    run: (caller = {}, input = FROM_PULL) => foresight.run(TOOLS.reviewComments, input, caller),
  };
}

test('a row says what was found, and a failure never reads as no comments', async (t) => {
  const { look, run, github } = await setUp(t);
  assert.equal(await look(), 'Read 3 comments on #7');
  assert.equal(await look({ ...FROM_PULL, limit: 1 }), 'Read 1 comment on #7, with 2 more to read');
  assert.equal(await look({ ...FROM_PULL, author: 'nobody' }), 'Found no comments to read on #7');
  assert.equal(await look({}, TOOLS.reviewStatus), 'Checked #7: needs work');
  assert.equal(await look({ source: 'github' }), undefined);
  await assert.rejects(run({}, { source: 'github' }), /`source` must be/);
  github.intercept = () => ({ status: 401, body: { message: 'Bad credentials' } });
  assert.equal(await look(), 'Could not read the review comments');
  assert.equal(await look({}, TOOLS.reviewStatus), "Could not tell the pull request's state");
});

test('the call takes the early result once, with no request of its own', async (t) => {
  const { look, run, github, pull } = await setUp(t);
  await look();
  const before = github.requests.length;
  pull.reviewThreads.pop();
  assert.deepEqual([(await run()).value.length, github.requests.length], [3, before]);
  assert.equal((await run()).value.length, 2);
});

test('an early result is not used when it is old, or beyond the token budget', async (t) => {
  const stale = await setUp(t, undefined, 1);
  await stale.look();
  stale.pull.reviewThreads.pop();
  await sleep(10);
  assert.equal((await stale.run()).value.length, 2);

  const { look, run } = await setUp(t, Array.from({ length: 20 }, (_, i) => `Point ${i}.`));
  await look();
  assert.ok(JSON.stringify((await run({ tokens: { tokenBudget: 2000, countTokens: (text) => text.length } })).value).length <= 2000);
});

test('an early read counts as seen only when the call has returned it', async (t) => {
  const { look, run, host, pull, ids } = await setUp(t);
  await run();
  for (const { comments } of pull.reviewThreads) comments[0].body = 'Now it says more.';
  const resolve = async (id) => (await host.run('resolve', { items: [{ id }] })).value[0].status;
  await look();
  assert.equal(await resolve(ids[0]), 'failed');
  await run();
  assert.equal(await resolve(ids[1]), 'resolved');
});

test('the row of a write names its task, whatever the input', () => {
  const { row } = TOOLS.resolveComments;
  assert.equal(row({ items: [{ id: 'a', reply: 'x' }, { id: 'b' }, { id: 'c', reopen: true }] }), 'Reply to 1 comment, resolve 2, reopen 1');
  assert.equal(row({ items: 'all' }), 'Resolve comments');
});

test('a confirmation leads with the totals, and shows a reply even if its comment was not found', async (t) => {
  const { host, ids } = await setUp(t);
  const items = [{ id: ids[0], reply: 'Done' }, { id: ids[1], reply: 'Done' }, { id: 'pr:1', reply: 'Why', resolve: false }, { reply: 'Thanks' }];
  assert.equal((await host.run('previewResolve', { items })).value.markdown.replaceAll('\\', '').replace(/\*\* \w+:/g, '**'), [
    '**On acme/widgets#7: reply to 3 comments, resolve 2 threads, leave 1 comment open, post 1 new comment.** 1 comment changed or could not be looked up, and may be refused.',
    '*Resolve on GitHub:*  \n**a.js:1** One.  \n**a.js:2** Two.  \n↳ Done',
    '*Leave open:*  \n**pr:1**  \n↳ Why',
    '*Post in the conversation:*  \n↳ Thanks',
  ].join('\n\n'));
});

test("an outsider's suggestion comes first in the confirmation, and what is left out is counted", async (t) => {
  const { host, ids } = await setUp(t, [suggest('A.', 'one();'), { body: suggest('B.', 'two();'), author: 'drifter', authorAssociation: 'NONE' }, 'No code.']);
  const [totals, first] = (await host.run('previewApply', { ids })).value.markdown.replaceAll('\\', '').split('\n\n');
  assert.match(totals, /^\*\*Apply 2 suggestions from acme\/widgets#7 to 1 file\.\*\* \*\*1 suggestion by someone outside.* refused: 1\.$/);
  assert.equal(first, '**a.js:2** by drifter **(outsider)**  \n**−** ~~`const value2 = compute(2);`~~  \n**+** `two();`');
});
