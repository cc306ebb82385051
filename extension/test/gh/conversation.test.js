// Replies in the conversation: those that people write with a link or a quote, and those that we post.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { agentComment, FakeCopilot } from '../support/fake-copilot.ts';
import { COPILOT_REVIEWER, VIEWER } from '../support/github-data.ts';
import { Headless } from '../support/headless.ts';
import { numbered, Repository } from '../support/repository.ts';
import { threadOn, withPull } from '../support/scenarios.ts';

const read = async (host, input) => (await host.run('read', { source: 'pr', ...input })).value;
const resolve = async (host, ...items) => (await host.run('resolve', { items })).value;
const outline = (comments) => comments.map(({ body, replies = [], answered }) => [body, ...replies.map((reply) => reply.body.split('\n').at(-1)), answered ? 'answered' : 'open'].join(' | '));
const anotherClone = (t, github) => new Headless(t, [Repository.create({ 'a.js': numbered(30) }).root], { env: github.env });
const withFindings = (r) => ({
  author: COPILOT_REVIEWER, commit: r.head,
  body: '## Changes recommended\n\nLook below.\n\n<details>\n<summary>Suppressed comments (2)</summary>\n\n**a.js:5**\n* This value is never used.\n**a.js:9**\n* The result is not checked.\n</details>',
});

test("one call's replies are one comment, which any clone reads back, and which is not posted twice", async (t) => {
  const { host, github, pull } = await withPull(t, (r) => ({ comments: [{ body: 'Why now?' }, { body: 'Add docs.' }, { body: 'Which release?' }], reviews: [withFindings(r)] }));
  const [finding, , why, docs, release] = await read(host);
  const items = [
    { id: why.id, reply: 'Done.' }, { id: docs.id, reply: 'Done.' }, { id: finding.id, reply: 'Like so:\n```js\nuse(value);' },
    { id: release.id, reply: 'Do you mean 2.0?', resolve: false },
  ];
  const outcomes = (await host.run('resolve', { items }, { fixture: 'resolve-general-comments' })).value;
  assert.deepEqual(outcomes.map(({ status, replied }) => [status, replied]), [['resolved', true], ['resolved', true], ['resolved', true], ['replied', true]]);
  assert.equal(github.writes.length, 1);
  assert.equal(pull.comments[3].body.replace(/<!--.*-->\n/g, ''), [
    `**In reply to these:**\n- [maya's comment](${why.link})\n- [maya's comment](${docs.link})`, 'Done.',
    `**In reply to [copilot-pull-request-reviewer's finding on \`a.js:5\`](${finding.link}):**`, 'Like so:\n```js\nuse(value);\n```',
    `**In reply to [maya's comment](${release.link}):**`, 'Do you mean 2.0?',
  ].join('\n\n'));

  const clone = anotherClone(t, github);
  assert.deepEqual(outline(await read(clone)).map((line) => line.split('\n').at(-1)), [
    'This value is never used. | ``` | answered', 'The result is not checked. | open', 'Why now? | Done. | answered', 'Add docs. | Done. | answered',
    'Which release? | Do you mean 2.0? | answered', 'Look below. | open',
  ]);
  for (const caller of [host, clone]) assert.ok((await resolve(caller, ...items)).every(({ success, replied }) => success && replied));
  assert.equal(github.writes.length, 1);

  Object.assign(pull.comments[2], { body: 'Which release, and why?', lastEditedAt: '2026-03-01T00:00:00Z' });
  assert.ok((await read(host, { unanswered: true })).some(({ id }) => id === release.id));
});

test('replies beyond the size of one comment go in several, and a failed post marks nothing done', async (t) => {
  const { host, github, pull } = await withPull(t, () => ({ comments: [{ body: 'One.' }, { body: 'Two.' }, { body: 'Three.' }] }));
  const items = (await read(host)).map(({ id }) => ({ id, reply: id + ' word'.repeat(6000) }));
  github.intercept = ({ query }) => query.startsWith('mutation') && pull.comments.length === 4 ? { status: 502, body: '' } : undefined;
  assert.deepEqual((await resolve(host, ...items)).map(({ status, replied }) => [status, replied]), [['resolved', true], ['resolved', true], ['failed', false]]);
  assert.deepEqual(outline(await read(host)), ['Three. | open']);
});

test('a plain comment is posted once for a head commit, and does not wait for us in any clone', async (t) => {
  const { host, github, pull, repository } = await withPull(t, (r) => ({ headRefOid: r.head }));
  const item = { reply: 'All points are addressed.' };
  const [{ id, ...outcome }] = await resolve(host, item);
  assert.deepEqual([outcome, (await resolve(host, item))[0].id, pull.comments.length], [{ success: true, status: 'replied', replied: true, resolved: false }, id, 1]);
  const clone = anotherClone(t, github);
  assert.deepEqual([(await read(clone)).map((c) => [c.id, c.body, c.mine]), await read(clone, { unanswered: true })], [[[id, item.reply, true]], []]);
  github.push(pull, repository.commit());
  await resolve(host, item);
  assert.equal(pull.comments.length, 2);

  repository.git('checkout', '-q', 'main');
  assert.match((await resolve(host, item))[0].message, /no pull request to post it on/);
});

test('a bare reply that version 0.1.0 posted does not come back', async (t) => {
  const { host, repository } = await withPull(t, () => ({ comments: [{ author: VIEWER, body: 'Done.' }, { body: 'Done.' }] }));
  repository.write({ '.git/review-reader.json': fs.readFileSync('testdata/formats/state-1-posted.json') });
  assert.deepEqual((await read(host)).map(({ author }) => author), ['maya']);
});

test('a thread, a general comment and a stored local comment can be reopened', async (t) => {
  const { host, pull, repository } = await withPull(t, (r) => ({
    reviewThreads: [threadOn(r, 'a.js', 1, 'One.')], comments: [{ body: 'Two.' }], reviews: [{ body: 'Withdrawn.', state: 'DISMISSED' }],
  }));
  const copilot = Object.assign(new FakeCopilot(), { review: () => [agentComment(repository.path('a.js'), 9, 'Local.')] });
  host.editor = copilot.handlers;
  repository.edit('a.js', (text) => `${text}more();\n`);
  await host.run('review');
  const ids = (await read(host, { source: 'all', includeResolved: true })).map(({ id }) => id);
  await resolve(host, ...ids.map((id) => ({ id })));
  assert.deepEqual(await read(host, { source: 'all' }), []);
  const outcomes = await resolve(host, ...ids.map((id, i) => ({ id, reopen: true, reply: i === 0 ? 'Too soon.' : undefined })));
  assert.deepEqual(outcomes.map(({ status, resolved }) => [status, resolved]), [['reopened', false], ['reopened', false], ['reopened', false], ['failed', true]]);
  assert.deepEqual([outline(await read(host, { source: 'all' })), pull.reviewThreads[0].isResolved], [['One. | Too soon. | answered', 'Local. | open', 'Two. | open'], false]);
});
