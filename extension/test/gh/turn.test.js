// Whose turn it is: the fields that say so, and `unanswered`, `since` and `brief`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VIEWER } from '../support/github-data.ts';
import { threadOn, withPull, withPushedPull } from '../support/scenarios.ts';
import { suggest } from '../support/text.ts';

const read = (host, input, fixture) => host.run('read', { source: 'pr', ...input }, { fixture });
const waiting = async (host, input) => (await read(host, { unanswered: true, ...input })).value.map(({ body }) => body);
const resolve = async (host, ...items) => (await host.run('resolve', { items })).value;
const me = (body, fields) => ({ author: VIEWER, body, ...fields });
const bot = (body, fields) => ({ author: 'claude[bot]', authorAssociation: 'NONE', body, ...fields });
const day = (n) => `2026-02-${String(n).padStart(2, '0')}T00:00:00Z`;

test('the new fields, and general comments in the order of time', async (t) => {
  const { host, repository } = await withPull(t, (r) => ({
    reviewThreads: [threadOn(r, 'a.js', 5, { body: suggest('Shorter.', 'five();'), createdAt: day(1) }, { replies: [me('Done.', { createdAt: day(2) })] })],
    reviews: [{ body: 'Fine now.', state: 'APPROVED', createdAt: day(9) }, { body: 'No.', state: 'CHANGES_REQUESTED', createdAt: day(3) }],
    comments: [me('Rebased.', { createdAt: day(5) })],
  }));
  assert.equal((await read(host)).value[0].applied, undefined);
  repository.edit('a.js', (text) => text.replace(/.*value5 .*/, 'five();'));
  const { value } = await read(host, {}, 'pr-whose-turn');
  assert.deepEqual(value.map(({ createdAt, link, mine, answered, verdict, applied }) => [createdAt, link.replace(/\d{10}$/, 'N'), mine, answered, verdict, applied]), [
    [day(1), 'https://github.com/acme/widgets/pull/7#discussion_rN', undefined, true, undefined, true],
    [day(3), 'https://github.com/acme/widgets/pull/7#pullrequestreview-N', undefined, undefined, 'changesRequested', undefined],
    [day(5), 'https://github.com/acme/widgets/pull/7#issuecomment-N', true, undefined, undefined, undefined],
    [day(9), 'https://github.com/acme/widgets/pull/7#pullrequestreview-N', undefined, undefined, 'approved', undefined],
  ]);
  assert.deepEqual(value[0].replies, [{ author: VIEWER, body: 'Done.', createdAt: day(2), mine: true }]);
  const first = await read(host, { limit: 2 });
  assert.deepEqual((await read(host, { cursor: /cursor "(.+?)"/.exec(first.note)[1] })).value.map(({ body }) => body), ['Rebased.', 'Fine now.']);
});

test("the tool's question in the user's own thread is an answer", async (t) => {
  const { host } = await withPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 1, me('Agent: rename this.'))] }));
  const [{ id }] = (await read(host)).value;
  await resolve(host, { id, reply: 'To what?', resolve: false });
  assert.deepEqual(await waiting(host), []);
});

test("an answered comment does not take a bot's new repeat of it along", async (t) => {
  const point = 'This call can throw, and the error is lost.';
  const { host } = await withPull(t, (r) => ({
    reviewThreads: [threadOn(r, 'a.js', 5, point, { replies: [me('Fixed.')] }), threadOn(r, 'a.js', 5, bot(point, { createdAt: day(9) }))],
  }));
  assert.deepEqual((await read(host)).value.map(({ earlier }) => earlier?.reply), [undefined, 'Fixed.']);
  for (const input of [{ unanswered: true }, { since: day(8) }]) assert.deepEqual((await read(host, input)).value.map(({ author }) => author), ['claude']);
});

test('an objection brings a resolved thread back, until it is answered or resolved again', async (t) => {
  const settled = (r, line, fields, ...later) => threadOn(r, 'a.js', line, `Point ${line}.`, { isResolved: true, replies: [me('Fixed.'), ...later], ...fields });
  const objection = { body: 'This is not fixed.' };
  const { host, github, pull } = await withPull(t, (r) => ({
    reviewThreads: [
      settled(r, 1, { resolvedBy: { login: VIEWER } }, objection), settled(r, 2, {}, objection), settled(r, 3, {}), settled(r, 4, {}, bot('Thanks.')),
      settled(r, 5, { resolvedBy: { login: 'maya' } }, { body: 'Thanks.' }), settled(r, 6, { isResolved: false }, { body: 'Where?' }),
    ],
  }));
  const { value } = await read(host, { unanswered: true });
  assert.deepEqual(value.map(({ line, resolved }) => [line, resolved]), [[1, true], [2, true], [6, undefined]]);
  assert.deepEqual([(await read(host)).value.length, (await read(host, { ids: [value[0].id] })).value.length], [1, 1]);

  const outcomes = await resolve(host, { id: value[0].id, reply: 'Now it is.', resolve: false }, { id: value[1].id }, { id: value[2].id });
  assert.deepEqual([outcomes.map(({ status }) => status), await waiting(host)], [['replied', 'resolved', 'resolved'], []]);
  assert.deepEqual([outcomes[0].resolved, pull.reviewThreads[0].isResolved], [false, false]);
  github.addToThread(pull.reviewThreads[1], objection);
  assert.deepEqual(await waiting(host), ['Point 2.']);
});

test('`since` takes in what was written, edited or replied to, and counts the rest', async (t) => {
  const { host } = await withPull(t, (r) => ({
    reviewThreads: [
      threadOn(r, 'a.js', 1, { body: 'Old.', createdAt: day(1) }), threadOn(r, 'a.js', 2, 'Replied to.', { replies: [{ body: 'Yes.', createdAt: day(6) }] }),
      threadOn(r, 'a.js', 3, { body: 'Published late.', publishedAt: day(6) }),
    ],
    comments: [{ body: 'Edited.', lastEditedAt: day(6) }, { body: 'At that very time.', createdAt: day(5) }, { body: 'New.', createdAt: day(6) }],
  }));
  for (const since of [day(5), '2026-02-05', '2026-02-05T02:00:00+02:00']) {
    const { value, note } = await read(host, { since });
    assert.deepEqual([value.map(({ body }) => body), note], [['Replied to.', 'Published late.', 'Edited.', 'New.'], 'Left out as older than `since`: 2 comments.']);
  }
});

test('`brief` is an index, and does not count as having read a comment again', async (t) => {
  const { host, github, pull } = await withPull(t, (r) => ({
    reviewThreads: [threadOn(r, 'a.js', [4, 5], suggest('> a quote\n\n**nit: Close the file on every path**\n\nMore words.', 'close();'), { replies: [me('Why?')] })],
    comments: [{ author: 'drifter', authorAssociation: 'NONE', body: 'é'.repeat(300) }],
  }));
  const [{ id }] = (await read(host)).value;
  github.addToThread(pull.reviewThreads[0], { body: 'Wait.' });
  github.addToThread(pull.reviewThreads[0], me('For what?'));
  const { value: [first, second] } = await read(host, { brief: true });
  assert.deepEqual(first, {
    id, file: 'a.js', line: 4, endLine: 5, author: 'maya', summary: 'nit: Close the file on every path', answered: true, hasSuggestion: true,
    lastReply: { author: VIEWER, summary: 'For what?' },
  });
  assert.deepEqual([second.summary, second.untrusted], [`${'é'.repeat(79)}…`, true]);
  assert.equal((await resolve(host, { id }))[0].status, 'failed');
});

test('a general comment that is reopened stands in the way again', async (t) => {
  const { host } = await withPushedPull(t, () => ({ comments: [{ body: 'Add docs.' }] }));
  const standing = async () => (await host.run('status')).value.reasons.map(({ code }) => code).includes('awaitingReply');
  const [{ id }] = (await read(host)).value;
  await resolve(host, { id, reply: 'Done.' });
  assert.equal(await standing(), false);
  await resolve(host, { id, reopen: true });
  assert.equal(await standing(), true);
});

test("the same question is asked again after the reviewer's edit", async (t) => {
  const { host, github, pull } = await withPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 5, 'It leaks.')] }));
  const ask = async () => resolve(host, { id: (await read(host)).value[0].id, reply: 'Where?', resolve: false });
  await ask();
  Object.assign(pull.reviewThreads[0].comments[0], { body: 'It leaks twice.', lastEditedAt: new Date(github.now += 60_000).toISOString().replace(/\.\d+/, '') });
  await ask();
  await ask();
  assert.deepEqual([pull.reviewThreads[0].comments.length, await waiting(host)], [3, []]);
});
