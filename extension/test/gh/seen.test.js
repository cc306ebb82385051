// A write acts only on what its caller was shown.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VIEWER } from '../support/github-data.ts';
import { Headless } from '../support/headless.ts';
import { numbered } from '../support/repository.ts';
import { threadOn, withPull } from '../support/scenarios.ts';
import { suggest } from '../support/text.ts';

const RABBIT = { author: 'coderabbitai[bot]', authorAssociation: 'NONE' };
const oneThread = (first = 'Why?') => (r) => ({ reviewThreads: [threadOn(r, 'a.js', 5, first)] });
const readIds = async (host, input, caller) => (await host.run('read', { source: 'pr', ...input }, caller)).value.map(({ id }) => id);
const resolve = async (host, id, fields) => (await host.run('resolve', { items: [{ id, ...fields }] })).value[0];
const apply = async (host, id) => (await host.run('apply', { ids: [id] })).value[0];

test('a reply after the read refuses the write and is handed over, also in another process', async (t) => {
  const { host, github, pull, repository } = await withPull(t, oneThread());
  const [id] = await readIds(host);
  github.addToThread(pull.reviewThreads[0], { body: 'Do not close.' });
  const reloaded = new Headless(t, [repository.root], { env: github.env });
  await reloaded.run('previewResolve', { items: [{ id }] });
  const refused = await resolve(reloaded, id, { reply: 'Done.' });
  assert.deepEqual([refused.status, refused.replied, refused.comment.replies[0].body, github.writes], ['failed', false, 'Do not close.', []]);
  assert.match(refused.message, /changed since you read it/);
  assert.equal((await resolve(reloaded, id)).status, 'resolved');
});

const changes = {
  'our own reply': [{ author: VIEWER, body: 'Looking.' }, 'resolved'],
  "a bot's mark of being satisfied": [{ ...RABBIT, body: '`@viewer`, that settles it.\n\n<!-- <review_comment_addressed> -->' }, 'resolved'],
  "a bot's objection": [{ ...RABBIT, body: 'This is unresolved: the handle leaks.' }, 'failed'],
  "a bot's new point": [{ ...RABBIT, body: 'The loop below has the same fault.' }, 'failed'],
  "a person's thanks": [{ body: 'Thanks!' }, 'resolved'],
  'a minimised reply': [{ body: 'Spam.', isMinimized: true }, 'resolved'],
  'a stamp on the comment': [(first) => { first.body += '\n\n✅ Addressed in commits 1a2b3c4 to 5d6e7f8'; }, 'resolved'],
  'an edit of the comment': [(first) => { first.body += '\n\nAnd close the file.'; }, 'failed'],
};
test('only what others say anew is a change', async (t) => {
  const cases = Object.entries(changes);
  const { host, github, pull } = await withPull(t, (r) => ({ reviewThreads: cases.map((_, i) => threadOn(r, 'a.js', i + 1, { ...RABBIT, body: 'This leaks.' })) }));
  const ids = await readIds(host, { raw: true });
  cases.forEach(([, [change]], i) => typeof change === 'function' ? change(pull.reviewThreads[i].comments[0]) : github.addToThread(pull.reviewThreads[i], change));
  const { value } = await host.run('resolve', { items: ids.map((id) => ({ id })) });
  assert.deepEqual(value.map(({ status }, i) => [cases[i][0], status]), cases.map(([name, [, status]]) => [name, status]));
});

test('a general comment that gains a sentence is not marked done', async (t) => {
  const { host, pull } = await withPull(t, () => ({ comments: [{ body: 'Add tests.' }] }));
  const [id] = await readIds(host);
  pull.comments[0].body = 'Add tests. And docs.';
  assert.equal((await resolve(host, id)).comment.body, 'Add tests. And docs.');
  assert.deepEqual(await readIds(host), [id]);
});

test('a suggestion edited after the read is not written, and one edited after it was applied is no success', async (t) => {
  const { host, pull, repository } = await withPull(t, oneThread(suggest('Shorter.', 'five();')));
  const [id] = await readIds(host);
  const edit = (code) => { pull.reviewThreads[0].comments[0].body = suggest('Shorter.', code); };
  edit('unseen();');
  const refused = await apply(host, id);
  assert.deepEqual([refused.status, refused.comment.suggestion, repository.read('a.js')], ['refused', 'unseen();', numbered(30)]);
  assert.equal((await apply(host, id)).status, 'applied');
  edit('third();');
  assert.deepEqual([(await apply(host, id)).status, (await apply(host, id)).status], ['refused', 'refused']);
});

test('a read for someone else, in another client, or cut short vouches for nothing', async (t) => {
  const { host, github, pull, repository } = await withPull(t, oneThread());
  const [id] = await readIds(host);
  const terminal = Object.assign(new Headless(t, [repository.root], { env: github.env }), { name: 'terminal' });
  github.addToThread(pull.reviewThreads[0], { body: `Wait. ${'A long explanation. '.repeat(3250)}` });
  await readIds(host, {}, { options: { unbounded: true, unseen: true } });
  await readIds(terminal, {}, { options: { unbounded: true } });
  await readIds(host);
  for (let i = 0; i < 2; i++) assert.match((await resolve(host, id)).message, /changed since.*Pass its id in `ids`/);
  await readIds(host, { ids: [id] });
  assert.equal((await resolve(host, id)).status, 'resolved');
});

test('a first read that is brief or cut short records the version, so an edit after it is not applied', async (t) => {
  for (const [input, text] of [[{ brief: true }, 'Shorter.'], [{}, 'A long explanation. '.repeat(3200)]]) {
    const { host, pull, repository } = await withPull(t, oneThread(suggest(text, 'five();')));
    const [id] = await readIds(host, input);
    pull.reviewThreads[0].comments[0].body = suggest('Shorter.', 'unseen();');
    await readIds(host, { brief: true });
    assert.deepEqual([(await apply(host, id)).status, repository.read('a.js')], ['refused', numbered(30)]);
  }
});

test('an id that was never read proceeds', async (t) => {
  const { host, pull } = await withPull(t, oneThread());
  assert.equal((await resolve(host, `pr:${pull.reviewThreads[0].comments[0].fullDatabaseId}`)).status, 'resolved');
});

test('a twin that was edited, or came after the read, stays open', async (t) => {
  const body = 'This call can throw, and the error is lost.';
  const twin = (r) => threadOn(r, 'a.js', 5, { ...RABBIT, body });
  const { host, github, pull, repository } = await withPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 5, body), twin(r), twin(r)] }));
  const [id] = await readIds(host);
  pull.reviewThreads[2].comments[0].body = 'The file is never closed.';
  github.addThread(pull, twin(repository));
  await resolve(host, id);
  assert.deepEqual(pull.reviewThreads.map(({ isResolved }) => isResolved), [true, true, false, false]);
});
