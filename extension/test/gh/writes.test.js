// Replying, resolving and applying, for comments from GitHub.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { agentComment, FakeCopilot } from '../support/fake-copilot.ts';
import { VIEWER } from '../support/github-data.ts';
import { Headless } from '../support/headless.ts';
import { numbered } from '../support/repository.ts';
import { threadOn, withPull } from '../support/scenarios.ts';
import { brief, suggest } from '../support/text.ts';

const twoThreads = (fields) => (r) => ({ reviewThreads: [threadOn(r, 'a.js', 1, 'One.'), threadOn(r, 'a.js', 2, 'Two.')], ...fields });
const open = async (host, input) => (await host.run('read', input)).value;
const openIds = async (host, input) => (await open(host, input)).map(({ id }) => id);
const resolve = async (host, items, fixture) => (await host.run('resolve', { items }, { fixture })).value;
const statuses = (outcomes) => outcomes.map(({ status }) => status);
const replies = (thread) => thread.comments.slice(1).map(({ body }) => body);

test('reply, resolve or both, literally and only once', async (t) => {
  const { host, pull, github } = await withPull(t, twoThreads());
  const [one, two] = await openIds(host);
  const reply = '@/etc/passwd {owner} $(id) `x` "quoted" \\u001b \u001b[0m é\n\n- 1';
  const items = [{ id: one, reply }, { id: two, reply: 'Which one?', resolve: false }];
  assert.deepEqual(await resolve(host, items, 'resolve-threads'), [
    { id: one, success: true, status: 'resolved', replied: true, resolved: true, change: { where: 'none' } },
    { id: two, success: true, status: 'replied', replied: true, resolved: false, change: { where: 'none' } },
  ]);
  assert.deepEqual(await openIds(host), [two]);

  const writes = github.writes.length;
  assert.deepEqual(statuses(await resolve(host, items)), ['alreadyResolved', 'replied']);
  assert.equal(github.writes.length, writes);
  assert.deepEqual(pull.reviewThreads.map(replies), [[reply], ['Which one?']]);
});

test('the same reply is posted again once more was asked, but not after thanks', async (t) => {
  const after = (r, answer) => threadOn(r, 'a.js', 1, 'Bug.', { replies: [{ author: VIEWER, body: 'Fixed.' }, answer] });
  const { host, pull } = await withPull(t, (r) => ({ reviewThreads: [after(r, { body: 'Still broken.' }), after(r, { author: 'helper[bot]', body: 'Thanks!' })] }));
  assert.deepEqual(statuses(await resolve(host, (await openIds(host)).map((id) => ({ id, reply: 'Fixed.' })))), ['resolved', 'resolved']);
  assert.deepEqual(pull.reviewThreads.map((thread) => [thread.isResolved, thread.comments.length]), [[true, 4], [true, 3]]);
});

test('writes are a second apart', async (t) => {
  const { host, github } = await withPull(t, twoThreads(), { writeGapMs: undefined });
  const times = [];
  github.intercept = (request) => { if (github.writes.includes(request)) times.push(performance.now()); };
  await resolve(host, [{ id: (await openIds(host))[0], reply: 'Done.' }]);
  assert.ok(times[1] - times[0] >= 990);
});

test('a reply whose answer is lost is not posted again', async (t) => {
  const { host, pull, github } = await withPull(t, twoThreads());
  const [one, two] = await openIds(host);
  github.intercept = async ({ url }, answer) => url.endsWith('/replies') ? await answer() && { status: 504, body: '' } : undefined;
  assert.deepEqual(statuses(await resolve(host, [{ id: one, reply: 'Done.' }])), ['resolved']);

  github.intercept = ({ url }) => url.endsWith('/replies') ? { status: 502, body: '' } : undefined;
  const [lost] = await resolve(host, [{ id: two, reply: 'Done.' }]);
  assert.deepEqual([lost.status, pull.reviewThreads[1].isResolved, github.writes.length], ['failed', false, 3]);
  github.intercept = () => undefined;
  await resolve(host, [{ id: one, reply: 'Done.' }, { id: two, reply: 'Done.' }]);
  assert.deepEqual(pull.reviewThreads.map(replies), [['Done.'], ['Done.']]);
});

test('a thread is not resolved while its reply cannot be seen', async (t) => {
  const { host, pull, github } = await withPull(t, twoThreads());
  github.intercept = ({ url }) => url.endsWith('/replies') ? { status: 201, body: { id: 1 } } : undefined;
  const [outcome] = await resolve(host, [{ id: (await openIds(host))[0], reply: 'Done.' }]);
  assert.match(outcome.message, /does not show it/);
  assert.equal(pull.reviewThreads[0].isResolved, false);
});

test('a draft review stops replies, also when it is begun at the last moment', async (t) => {
  const { host, pull, github } = await withPull(t, twoThreads());
  const items = [{ id: (await openIds(host))[0], reply: 'Done.' }];
  github.intercept = ({ url }) => {
    if (url.endsWith('/replies')) pull.reviews.push(github.post('PullRequestReview', { author: VIEWER, state: 'PENDING', body: '' }));
  };
  for (const fixture of [undefined, 'resolve-with-draft']) assert.match((await resolve(host, items, fixture))[0].message, /draft.*submit or discard/);
  assert.deepEqual([github.writes.length, replies(pull.reviewThreads[0]), pull.reviewThreads[0].isResolved], [1, [], false]);
});

test('a missing permission or scope names the cure', async (t) => {
  const { host, pull, github } = await withPull(t, twoThreads());
  const [one, two] = await openIds(host);
  pull.reviewThreads[0].viewerCanReply = false;
  github.intercept = ({ query }) => query.startsWith('mutation') ? { body: { errors: [{ type: 'INSUFFICIENT_SCOPES', message: 'No.' }] } } : undefined;
  const [permission, scope] = await resolve(host, [{ id: one, reply: 'Done.' }, { id: two }]);
  assert.match(permission.message, /write access/);
  assert.match(scope.message, /gh auth refresh --scopes repo/);

  github.intercept = () => undefined;
  pull.reviewThreads[1].viewerCanResolve = false; // as GitHub says to an app's token that can
  assert.equal((await resolve(host, [{ id: two }]))[0].status, 'resolved');
});

test('only comments of a pull request that was read can be resolved', async (t) => {
  const { host, github, repository } = await withPull(t, twoThreads());
  const other = github.addPull({ number: 8, headRefName: 'other', reviewThreads: [threadOn(repository, 'a.js', 3, 'Other.')] });
  const items = [{ id: `pr:${other.reviewThreads[0].comments[0].fullDatabaseId}` }];
  assert.deepEqual([statuses(await resolve(host, items)), github.writes], [['failed'], []]);
  await open(host, { pr: 8 });
  assert.deepEqual(statuses(await resolve(host, items)), ['resolved']);
});

test('what GitHub cannot resolve is marked done until its text changes, and our replies never come back', async (t) => {
  const { host, pull, github, repository } = await withPull(t, () => ({ reviews: [{ body: 'Add tests.' }], comments: [{ body: 'Why now?' }] }));
  const [chat, review] = await openIds(host);
  const items = [{ id: chat, reply: 'It blocks the release.' }, { id: review }];
  assert.deepEqual(statuses(await resolve(host, items, 'resolve-conversation')), ['resolved', 'resolved']);
  await resolve(host, items);
  assert.deepEqual(pull.comments.map(({ body }) => body.split('\n').at(-1)), ['Why now?', 'It blocks the release.']);

  const reloaded = new Headless(t, [repository.root], { env: github.env });
  assert.deepEqual(await open(reloaded), []);
  pull.reviews[0].body = 'Add tests and docs.';
  assert.deepEqual(brief(await open(reloaded)), ['Add tests and docs.']);
});

test('damaged marks stop a conversation reply, and are kept', async (t) => {
  const { host, github, repository } = await withPull(t, () => ({ comments: [{ body: 'Why now?' }] }));
  repository.write({ '.git/review-reader-journal/marks.json': '{"pr:c1": ["2f' });
  const [outcome] = await resolve(host, [{ id: (await openIds(host))[0], reply: 'Because.' }]);
  assert.match(outcome.message, /is damaged/);
  assert.deepEqual([github.writes, repository.read('.git/review-reader-journal/marks.json')], [[], '{"pr:c1": ["2f']);
});

test('a merged comment is settled in all its sources, even after the fix has pulled them apart', async (t) => {
  const body = 'This call can throw, and the error is lost.';
  const { host, pull, repository } = await withPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', [4, 5], body)] }));
  const copilot = new FakeCopilot();
  copilot.add(agentComment(repository.path('a.js'), 5, body));
  host.editor = copilot.handlers;
  const [{ id, also }] = await open(host);
  assert.equal(also.length, 1);
  repository.edit('a.js', (text) => text.replace(/.*value5 .*\n/, ''));
  await resolve(host, [{ id }], 'resolve-merged');
  assert.deepEqual([pull.reviewThreads[0].isResolved, copilot.service._comments], [true, []]);
});

test("suggestions that gh may have rewritten are refused, and an outsider's needs a person", async (t) => {
  const { host, repository } = await withPull(t, (r) => ({
    reviewThreads: [
      threadOn(r, 'a.js', 1, suggest('Escape.', 'const red = "\\u001b[31m";')),
      threadOn(r, 'a.js', 2, suggest('Raw.', 'const reset = "\u001b[0m";')),
      threadOn(r, 'a.js', 3, suggest('Regex.', 'const word = /^[a-z]+$/;')),
      threadOn(r, 'a.js', 4, { body: suggest('Outsider.', 'mine();'), author: 'drifter', authorAssociation: 'NONE' }),
    ],
  }), { files: { 'a.js': numbered(4) } });
  host.editor = new FakeCopilot().handlers;
  const ids = await openIds(host);
  assert.deepEqual(statuses((await host.run('apply', { ids }, { fixture: 'apply-from-github' })).value), ['refused', 'refused', 'applied', 'refused']);

  const { value: preview } = await host.run('previewApply', { ids });
  assert.ok(preview.fromOutsider);
  assert.match(preview.fenced, /- const value4 = compute\(4\);\n\+ mine\(\);/);
  assert.equal((await host.run('apply', { ids }, { options: { shown: ['something else'] } })).value[3].status, 'refused');
  assert.equal((await host.run('apply', { ids }, { options: { shown: preview.fingerprints } })).value[3].status, 'applied');
  assert.equal(fs.readFileSync(repository.path('a.js'), 'utf8'), `${numbered(2)}const word = /^[a-z]+$/;\nmine();\n`);
});

test("a branch review starts from the pull request's base", async (t) => {
  const { host, repository } = await withPull(t, () => ({ baseRefName: 'release' }));
  repository.git('update-ref', 'refs/remotes/origin/release', repository.commit({ 'released.js': 'old();\n' }));
  repository.commit({ 'mine.js': 'mine();\n' });
  const copilot = new FakeCopilot();
  host.editor = copilot.handlers;
  assert.match((await host.run('review', { scope: 'branch' })).value.message, /The base is origin\/release/);
  assert.deepEqual(copilot.reviewed.flat().map(({ text }) => text), ['mine();\n']);
});
