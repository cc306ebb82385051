// What version 0.2.0 recorded in a worktree's cache and state file goes on guarding writes.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { VIEWER } from '../support/github-data.ts';
import { Headless } from '../support/headless.ts';
import { threadOn, withPushedPull } from '../support/scenarios.ts';
import { suggest } from '../support/text.ts';
import { addWorktree } from '../support/worktrees.ts';

const POINT = 'This call can throw, and the error is lost.';
const BOT = { author: 'claude[bot]', authorAssociation: 'NONE' };

/** The pull request on which 0.2.0 wrote the examples. Its ids and times are the same in every run. */
async function setUp(t) {
  const world = await withPushedPull(t, (r) => ({
    reviewThreads: [
      threadOn(r, 'a.js', 2, suggest('Log it.', "const value2 = compute(2);\nlog('x');")),
      threadOn(r, 'a.js', 8, 'Why?'),
      threadOn(r, 'a.js', 12, 'Rename this.'),
      threadOn(r, 'a.js', 16, { author: VIEWER, body: 'Agent: tidy this.' }),
      threadOn(r, 'a.js', 22, POINT),
      threadOn(r, 'a.js', 22, { ...BOT, body: POINT }),
    ],
    comments: [{ body: 'Add tests.' }, { author: VIEWER, body: 'Agent: add docs.' }],
  }));
  const [suggested, asked, silent, own, twin] = world.pull.reviewThreads.map(({ comments }) => `pr:${comments[0].databaseId}`);
  return { ...world, ids: { suggested, asked, silent, own, twin, general: `pr:c${world.pull.comments[0].databaseId}` } };
}

const OLD_CACHE = 'testdata/formats/cache-0.2.0';
const TABLES = fs.readdirSync(OLD_CACHE);

function leaveOldFiles(gitDir) {
  fs.mkdirSync(path.join(gitDir, 'review-reader-cache'));
  for (const table of TABLES) fs.copyFileSync(path.join(OLD_CACHE, table), path.join(gitDir, 'review-reader-cache', table));
  fs.copyFileSync('testdata/formats/state-1-marks.json', path.join(gitDir, 'review-reader.json'));
}

const waiting = async (host) => (await host.run('read', { source: 'pr', unanswered: true })).value.map(({ body }) => body);
const resolve = async (host, item) => (await host.run('resolve', { items: [item] })).value[0];

test("another worktree's records outlast its cache, and the worktree itself", async (t) => {
  const world = await setUp(t);
  const { repository, github, pull, ids } = world;
  const [, asked, silent, own, ...twins] = pull.reviewThreads;
  const linked = addWorktree(t, world);
  leaveOldFiles(linked.gitDir);
  await world.host.run('read', { source: 'local' });
  linked.remove();
  const host = new Headless(t, [repository.root], { env: github.env });

  github.addToThread(asked, { body: 'Do not close.' });
  assert.match((await resolve(host, { id: ids.asked })).message, /changed since you read it/);

  repository.edit('a.js', (text) => text.replace('const value22 = compute(22);\n', ''));
  twins[1].comments[0].originalCommit = twins[1].comments[0].diffHunk = twins[1].line = twins[1].originalLine = null;
  await resolve(host, { id: ids.twin });
  assert.deepEqual(twins.map(({ isResolved }) => isResolved), [true, true]);

  silent.isResolved = true;
  github.addToThread(silent, { body: 'This is not settled.' });
  github.addToThread(own, { author: VIEWER, body: 'Tidied.' });
  github.push(pull, repository.commit());
  assert.deepEqual((await waiting(host)).sort(), ['Agent: add docs.', 'Log it.', 'Rename this.', 'Why?']);
  assert.equal(repository.read('.git/review-reader-journal/commands.json'), fs.readFileSync(`${OLD_CACHE}/commands.json`, 'utf8'));
});

test('a suggestion stays applied after the cache is deleted, but only in its worktree', async (t) => {
  const world = await setUp(t);
  const { repository, github, ids } = world;
  const linked = addWorktree(t, world);
  leaveOldFiles(repository.path('.git'));
  repository.edit('a.js', (text) => text.replace('compute(2);\n', 'compute(2);\nlog("x");\n'));
  await linked.host.run('status');
  fs.rmSync(repository.path('.git/review-reader-cache'), { recursive: true });

  const apply = async (host) => (await host.run('apply', { ids: [ids.suggested] })).value[0];
  assert.match((await apply(new Headless(t, [repository.root], { env: github.env }))).message, /applied before/);
  assert.equal((await apply(linked.host)).status, 'applied');
});

test('a comment that was reopened stays open, although a state file still has its mark', async (t) => {
  const world = await setUp(t);
  const linked = addWorktree(t, world);
  leaveOldFiles(linked.gitDir);
  assert.equal((await waiting(world.host)).includes('Add tests.'), false);
  await resolve(world.host, { id: world.ids.general, reopen: true });
  fs.appendFileSync(path.join(linked.gitDir, 'review-reader.json'), '\n'); // so that it is copied again
  assert.equal((await waiting(linked.host)).includes('Add tests.'), true);
});

test('the records count where the journal cannot be written', async (t) => {
  const world = await setUp(t);
  leaveOldFiles(addWorktree(t, world).gitDir);
  world.repository.write({ '.git/review-reader-journal': 'a file' });
  assert.equal((await waiting(world.host)).includes('Add tests.'), false);
});
