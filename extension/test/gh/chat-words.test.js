// What a person reads in chat: the rows and the confirmations.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { TOOLS } from '../../toolbox/tools.ts';
import { threadOn, withPull } from '../support/scenarios.ts';
import { suggest } from '../support/text.ts';

async function setUp(t, bodies = ['One.', 'Two.', 'Three.'], lineOf = (i) => i + 1) {
  const describePull = (r) => ({ headRefOid: r.head, reviewThreads: bodies.map((body, i) => threadOn(r, 'a.js', lineOf(i), body)) });
  const world = await withPull(t, describePull);
  return { ...world, ids: world.pull.reviewThreads.map(({ comments }) => `pr:${comments[0].fullDatabaseId}`) };
}

test('preparing a confirmation stores nothing, and still counts the twins', async (t) => {
  const body = suggest('This call can throw, and the error is lost.', 'guarded();');
  const { host, repository, ids: [id] } = await setUp(t, [body, { body, author: 'claude[bot]' }], () => 5);
  host.confirmsWrites = () => true;
  assert.match((await host.toolbox.question(TOOLS.resolveComments, { items: [{ id }] })).markdown, /Resolve 2 threads/);
  assert.ok(await host.toolbox.question(TOOLS.applySuggestions, { ids: [id] }));
  assert.ok(await host.toolbox.question(TOOLS.startReview, { scope: 'pr' }));
  assert.deepEqual(fs.readdirSync(repository.path('.git')).filter((name) => name.startsWith('review-reader')), []);
});

test('a row names its task, whatever the input', () => {
  const { row } = TOOLS.resolveComments;
  assert.equal(row({ items: [{ id: 'a', reply: 'x' }, { id: 'b' }, { id: 'c', reopen: true }] }), 'Reply to 1 comment, resolve 2, reopen 1');
  assert.equal(row({ items: 'all' }), 'Resolve comments');
});

test('a confirmation leads with the totals, and shows a reply even if its comment was not found', async (t) => {
  const { host, ids } = await setUp(t);
  const items = [{ id: ids[0], reply: 'Done' }, { id: ids[1], reply: 'Done' }, { id: 'pr:1', reply: 'Why', resolve: false }, { reply: 'Thanks' }];
  assert.equal((await host.run('previewResolve', { items })).value.markdown.replaceAll('\\', '').replace(/` \w+:/g, '`'), [
    '**Reply to 3 comments, resolve 2 threads, leave 1 comment open, post 1 new comment** on acme/widgets#7. 1 comment changed or could not be looked up, and may be refused.',
    '*Resolve on GitHub:*  \n`a.js:1` One.  \n`a.js:2` Two.  \n↳ Done',
    '*Leave open:*  \n`pr:1`  \n↳ Why',
    '*Post in the conversation:*  \n↳ Thanks',
  ].join('\n\n'));
});

test("an outsider's suggestion comes first in the confirmation, and what is left out is counted", async (t) => {
  const { host, ids } = await setUp(t, [suggest('A.', 'one();'), { body: suggest('B.', 'two();'), author: 'drifter', authorAssociation: 'NONE' }, 'No code.']);
  const [totals, first] = (await host.run('previewApply', { ids })).value.markdown.replaceAll('\\', '').split('\n\n');
  assert.match(totals, /^\*\*Apply 2 suggestions\*\* from acme\/widgets#7 to 1 file\. \*\*1 suggestion by someone outside.* refused: 1\.$/);
  assert.equal(first, '**Change** `a.js:2` as drifter suggests **(outsider)**  \n**−** `const value2 = compute(2);`  \n**+** `two();`');
});
