// When a reply or a resolution must be held back, and what a failure leaves for the next call.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agentComment, FakeCopilot } from '../support/fake-copilot.ts';
import { VIEWER } from '../support/github-data.ts';
import { threadOn, withPull } from '../support/scenarios.ts';

const BOT = 'helper[bot]';
const BAD_GATEWAY = { status: 502, body: '' };
const RATE_LIMITED = { status: 403, headers: { 'retry-after': '42' }, body: { message: 'You have exceeded a secondary rate limit.' } };

const threads = (count) => (r) => ({ reviewThreads: Array.from({ length: count }, (_, i) => threadOn(r, 'a.js', i + 1, `Point ${i + 1}.`)) });
const open = async (host) => (await host.run('read')).value;
const openIds = async (host) => (await open(host)).map(({ id }) => id);
const resolve = async (host, items) => (await host.run('resolve', { items })).value;
const statuses = (outcomes) => outcomes.map(({ status }) => status);
const replies = (thread) => thread.comments.slice(1).map(({ body }) => body);
const resolvedThreads = (pull) => pull.reviewThreads.map(({ isResolved }) => isResolved);

function addLocalComment({ host, repository }, line, body) {
  const copilot = new FakeCopilot();
  copilot.add(agentComment(repository.path('a.js'), line, body));
  host.editor = copilot.handlers;
  return copilot;
}

test('no reply is posted while a page that may hold the same reply is unread', async (t) => {
  const earlier = [...Array(100).fill({ body: 'More.' }), { author: VIEWER, body: 'Fixed.' }];
  const { host, pull, github } = await withPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 1, 'Bug.', { replies: earlier })] }));
  const items = [{ id: (await openIds(host))[0], reply: 'Fixed.' }];
  github.intercept = ({ variables }) => variables.after ? BAD_GATEWAY : undefined;
  const [outcome] = await resolve(host, items);
  assert.deepEqual([outcome.status, outcome.replied, github.writes], ['failed', false, []]);
  assert.match(outcome.message, /could not be read whole/);

  github.intercept = () => undefined;
  assert.deepEqual(statuses(await resolve(host, items)), ['resolved']);
  assert.equal(replies(pull.reviewThreads[0]).length, earlier.length);
});

test('nothing is posted in the conversation while a page of it is unread', async (t) => {
  const { host, github } = await withPull(t, () => ({ comments: Array.from({ length: 101 }, (_, i) => ({ body: `Point ${i}.` })) }));
  const items = [{ id: (await openIds(host))[0], reply: 'Fixed.' }, { reply: 'All done.' }];
  github.intercept = ({ variables }) => variables.after ? BAD_GATEWAY : undefined;
  const outcomes = await resolve(host, items);
  assert.deepEqual([statuses(outcomes), github.writes], [['failed', 'failed'], []]);
  for (const { message } of outcomes) assert.match(message, /could not be read whole/);
});

test('after a rate limit, the rest of the call sends GitHub no write', async (t) => {
  const { host, pull, github } = await withPull(t, threads(3));
  const [one, two, three] = await openIds(host);
  const items = [{ id: one }, { id: two, reply: 'Done.' }, { id: three }];
  github.intercept = (request) => github.writes.includes(request) ? RATE_LIMITED : undefined;
  const outcomes = await resolve(host, items);
  assert.deepEqual([statuses(outcomes), github.writes.length], [['failed', 'failed', 'failed'], 1]);
  for (const { message } of outcomes) assert.match(message, /wait 42 seconds/);

  github.intercept = () => undefined;
  await resolve(host, items);
  assert.deepEqual(resolvedThreads(pull), [true, true, true]);
});

test('a rate limit does not stop what is settled on this machine', async (t) => {
  const world = await withPull(t, (r) => ({ ...threads(1)(r), reviews: [{ body: 'Add tests.' }] }));
  const { host, github } = world;
  addLocalComment(world, 9, 'Local.');
  const comments = await open(host);
  const items = ['Point 1.', 'Add tests.', 'Local.'].map((body) => ({ id: comments.find((comment) => comment.body === body).id }));
  github.intercept = (request) => github.writes.includes(request) ? RATE_LIMITED : undefined;
  assert.deepEqual(statuses(await resolve(host, items)), ['failed', 'resolved', 'resolved']);
  assert.deepEqual(await openIds(host), [items[0].id]);
});

test('a merged comment stays open until the repeats that it stands for are resolved', async (t) => {
  const finding = { author: BOT, body: 'This call can throw, and the error is lost.' };
  const { host, pull, github } = await withPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 4, finding), threadOn(r, 'a.js', 4, finding)] }));
  const [{ id, also }] = await open(host);
  github.intercept = ({ query, variables }) =>
    query.startsWith('mutation') && Object.values(variables).includes(pull.reviewThreads[1].id) ? BAD_GATEWAY : undefined;
  const [outcome] = await resolve(host, [{ id }]);
  assert.deepEqual([outcome.status, outcome.resolved, resolvedThreads(pull)], ['failed', false, [false, false]]);
  assert.ok(outcome.message.includes(also[0].id));

  github.intercept = () => undefined;
  assert.deepEqual([statuses(await resolve(host, [{ id }])), resolvedThreads(pull)], [['resolved'], [true, true]]);
});

test('a dismissed local comment counts as resolved, but a question to it is not reported as asked', async (t) => {
  const world = await withPull(t);
  const { host } = world;
  addLocalComment(world, 1, 'Local.');
  const [id] = await openIds(host);
  await resolve(host, [{ id }]);
  assert.deepEqual(statuses(await resolve(host, [{ id }])), ['alreadyResolved']);
  assert.deepEqual(statuses(await resolve(host, [{ id, reply: 'Why?', resolve: false }])), ['failed']);
});

test('the confirmation shows each reply that will be posted, and no other', async (t) => {
  const world = await withPull(t, threads(1));
  const { host, github } = world;
  addLocalComment(world, 9, 'Local.');
  const [thread, local] = await openIds(host);
  const { value: { markdown: value } } = await host.run('previewResolve', { items: [{ id: thread, reply: 'Goes to GitHub.' }, { id: local, reply: 'Goes nowhere.' }] });
  assert.match(value, /Point 1[^]*Goes to GitHub[^]*Local\\\./);
  assert.doesNotMatch(value, /Goes nowhere/);
  assert.deepEqual(github.writes, []);
});

test("someone else's reply in the same words is not taken for ours", async (t) => {
  const { host, pull } = await withPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 1, 'Bug.', { replies: [{ author: 'omar', body: 'Agreed.' }] })] }));
  await resolve(host, [{ id: (await openIds(host))[0], reply: 'Agreed.', resolve: false }]);
  assert.deepEqual(pull.reviewThreads[0].comments.map(({ author }) => author.login), ['maya', 'omar', VIEWER]);
});

test('a thread that this account may not reply to is left alone, and the next one goes ahead', async (t) => {
  const { host, pull } = await withPull(t, threads(2));
  pull.reviewThreads[0].viewerCanReply = false;
  const outcomes = await resolve(host, (await openIds(host)).map((id) => ({ id, reply: 'Done.' })));
  assert.deepEqual([statuses(outcomes), pull.reviewThreads.map(replies), resolvedThreads(pull)], [['failed', 'resolved'], [[], ['Done.']], [false, true]]);
  assert.match(outcomes[0].message, /lacks the permission/);
});

test('a thread that GitHub leaves open without an error is not reported as resolved', async (t) => {
  const { host, github } = await withPull(t, threads(1));
  github.intercept = ({ query }) => query.startsWith('mutation') ? { body: { data: { resolve0: { thread: { isResolved: false } } } } } : undefined;
  const [outcome] = await resolve(host, [{ id: (await openIds(host))[0] }]);
  assert.deepEqual([outcome.status, outcome.resolved], ['failed', false]);
  assert.match(outcome.message, /left the thread open/);
});
