// A word in a thread that this tool resolved without a reply.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { threadOn, withPushedPull } from '../support/scenarios.ts';

const waiting = async (host) => (await host.run('read', { source: 'pr', unanswered: true })).value;
const lines = async (host) => (await waiting(host)).map(({ line, resolved }) => [line, resolved]);
const resolveAll = async (host, fields) => (await host.run('resolve', { items: (await waiting(host)).map(({ id }) => ({ id, ...fields })) })).value.map(({ status }) => status);
const objection = { body: 'This is not settled.' };
const bot = (body) => ({ author: 'claude[bot]', authorAssociation: 'NONE', body });

test('only what is asked after the resolving brings the thread back', async (t) => {
  const { host, github, pull } = await withPushedPull(t, (r) => ({
    reviewThreads: [1, 2, 3, 4].map((line) => threadOn(r, 'a.js', line, `Point ${line}.`, { replies: [{ author: 'sam', body: 'Never mind.' }] })),
  }));
  const [disputed, acknowledged, , shortened] = pull.reviewThreads;
  assert.deepEqual([await resolveAll(host), await lines(host)], [['resolved', 'resolved', 'resolved', 'resolved'], []]);

  github.addToThread(disputed, objection);
  github.addToThread(acknowledged, bot('Thanks.'));
  shortened.comments.pop();
  github.addToThread(shortened, objection);
  assert.deepEqual(await lines(host), [[1, true], [4, true]]);
  const { value } = await host.run('status');
  assert.deepEqual([value.state, value.comments.unanswered], ['needsWork', 2]);

  assert.deepEqual([await resolveAll(host), await lines(host)], [['resolved', 'resolved'], []]);
  github.addToThread(disputed, objection);
  assert.deepEqual(await lines(host), [[1, true]]);
});

test('a twin gets no reply, and an objection in it is not lost either', async (t) => {
  const point = 'This call can throw, and the error is lost.';
  const { host, github, pull } = await withPushedPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 5, point), threadOn(r, 'a.js', 5, bot(point))] }));
  assert.deepEqual(await resolveAll(host, { reply: 'Fixed.' }), ['resolved']);
  github.addToThread(pull.reviewThreads.find(({ comments }) => comments.length === 1), objection);
  assert.deepEqual(await lines(host), [[5, true]]);
});

test('a damaged state file does not keep a thread from being resolved', async (t) => {
  const { host, repository } = await withPushedPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 5, 'Why?')] }));
  repository.write({ '.git/review-reader.json': '{' });
  assert.deepEqual([await resolveAll(host), repository.read('.git/review-reader.json')], [['resolved'], '{']);
});
