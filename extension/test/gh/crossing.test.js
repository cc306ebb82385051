// Someone writes in a thread while a call that resolves it is under way.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { threadOn, withPull } from '../support/scenarios.ts';

const isReply = ({ url }) => url.endsWith('/replies');
const isResolving = ({ query }) => query.startsWith('mutation ChangeThreads');

/** The reviewer writes in the last of `count` threads just before GitHub takes the first request that `isMoment` picks. */
async function resolveWhileSomeoneWrites(t, { count = 1, isMoment, body = 'Wait, it also leaks.', reply }) {
  const { host, github, pull } = await withPull(t, (r) => ({ reviewThreads: Array.from({ length: count }, (_, i) => threadOn(r, 'a.js', i + 1, `Point ${i}.`)) }));
  const waiting = async () => (await host.run('read', { unanswered: true })).value.map(({ id }) => id);
  const ids = await waiting();
  const last = pull.reviewThreads.at(-1);
  github.intercept = (request) => {
    if (isMoment(request) && !last.comments.some((post) => post.body === body)) github.addToThread(last, { body });
  };
  const resolve = async (some) => (await host.run('resolve', { items: some.map((id) => ({ id, reply })) })).value;
  const outcomes = await resolve(ids);
  return { outcomes, ids, github, waiting, resolve, last, resolved: pull.reviewThreads.map(({ isResolved }) => isResolved) };
}

test("a thread that gets a post while another's reply is posted gets no reply, and stays open", async (t) => {
  const { outcomes, resolved, last, ids, waiting } = await resolveWhileSomeoneWrites(t, { count: 3, isMoment: isReply, reply: 'Fixed.' });
  assert.deepEqual([resolved, outcomes[2].replied, last.comments.length, await waiting()], [[true, true, false], false, 2, [ids[2]]]);
  assert.match(outcomes[2].message, /someone has written in the thread meanwhile/);
});

test('a post that lands just before our reply still waits, and the same call then finishes without a second reply', async (t) => {
  const { outcomes: [outcome], resolved, last, ids, waiting, resolve } = await resolveWhileSomeoneWrites(t, { isMoment: isReply, reply: 'Fixed.' });
  assert.deepEqual([outcome.status, outcome.replied, resolved, await waiting()], ['failed', true, [false], ids]);
  assert.deepEqual([(await resolve(ids))[0].status, last.comments.length, await waiting()], ['resolved', 3, []]);
});

test('a post between our reply and our resolve opens the thread again', async (t) => {
  const { outcomes: [outcome], resolved, ids, waiting } = await resolveWhileSomeoneWrites(t, { isMoment: isResolving, reply: 'Fixed.' });
  assert.deepEqual([outcome.status, outcome.resolved, resolved, await waiting()], ['failed', false, [false], ids]);
});

test('a post during one batch keeps its thread out of the next', async (t) => {
  const { resolved, github, last } = await resolveWhileSomeoneWrites(t, { count: 17, isMoment: isResolving });
  assert.deepEqual(resolved, [...Array(16).fill(true), false]);
  assert.ok(!JSON.stringify(github.writes).includes(last.id));
});

test('thanks stop nothing', async (t) => {
  const { resolved } = await resolveWhileSomeoneWrites(t, { isMoment: isResolving, reply: 'Fixed.', body: 'Thanks!' });
  assert.deepEqual(resolved, [true]);
});
