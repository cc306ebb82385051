// What guards a write is shared by a repository's worktrees, and a write says so if it had to do without.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { test } from 'node:test';
import { VIEWER } from '../support/github-data.ts';
import { Headless } from '../support/headless.ts';
import { threadOn, withPushedPull } from '../support/scenarios.ts';
import { suggest } from '../support/text.ts';
import { addWorktree } from '../support/worktrees.ts';

const JOURNAL = '.git/review-reader-journal';

async function setUp(t) {
  const world = await withPushedPull(t, (r) => ({
    reviewThreads: [threadOn(r, 'a.js', 5, suggest('Log it.', 'const value5 = compute(5);\nlog();'))], comments: [{ body: 'Add tests.' }],
  }));
  const [thread] = world.pull.reviewThreads;
  return { ...world, thread, id: `pr:${thread.comments[0].databaseId}`, general: `pr:c${world.pull.comments[0].databaseId}` };
}

const waiting = async (host) => (await host.run('read', { source: 'pr', unanswered: true })).value.map(({ id }) => id);
const resolve = async (host, item) => (await host.run('resolve', { items: [item] })).value[0];

test('two worktrees at once post one reply', async (t) => {
  const world = await setUp(t);
  world.github.latencyMs = 100;
  const hosts = [world.host, addWorktree(t, world).host];
  await Promise.all(hosts.map((host) => resolve(host, { id: world.id, reply: 'Because.', resolve: false })));
  assert.equal(world.thread.comments.length, 2);
});

test('a window with two worktrees of one repository does not wait for itself', async (t) => {
  const world = await setUp(t);
  world.host.folders.push(addWorktree(t, world).repository.root);
  assert.equal((await resolve(world.host, { id: world.id })).status, 'resolved');
});

test('marks outlast their worktree and the cache, and any worktree can reopen', async (t) => {
  const world = await setUp(t);
  const { host, github, repository, thread, id, general } = world;
  const [first, second] = [addWorktree(t, world), addWorktree(t, world)];
  await first.host.run('resolve', { items: [{ id }, { id: general }] });
  first.remove();
  assert.deepEqual(await waiting(host), []);
  fs.rmSync(repository.path('.git/review-reader-cache'), { recursive: true });
  github.addToThread(thread, { body: 'This is not settled.' });
  assert.deepEqual(await waiting(host), [id]);
  assert.equal((await resolve(second.host, { id: general, reopen: true })).status, 'reopened');
  assert.deepEqual(await waiting(host), [id, general]);
});

test('a read guards a write in another worktree, but does not vouch for one that has its own', async (t) => {
  const world = await setUp(t);
  const { host, github, thread, id } = world;
  const linked = addWorktree(t, world);
  await waiting(host);
  github.addToThread(thread, { body: 'Do not close.' });
  assert.match((await resolve(linked.host, { id })).message, /changed since you read it/);
  await waiting(linked.host);
  assert.match((await resolve(host, { id })).message, /changed since you read it/);
});

test('a suggestion that was applied in one worktree is neither claimed nor forbidden in another', async (t) => {
  const world = await setUp(t);
  const linked = addWorktree(t, world);
  linked.repository.edit('a.js', (text) => text.replace('compute(6)', 'compute(60)'));
  for (const { host } of [world, linked]) assert.equal((await host.run('apply', { ids: [world.id] })).value[0].status, 'applied');
});

/** The tests may run as root, whom no permission stops, and cannot fill a disk. */
function refuseJournalWrites(t, code) {
  for (const name of ['open', 'writeFile']) {
    const real = fs.promises[name];
    const refusing = (file, ...rest) =>
      String(file).includes('review-reader-journal') ? Promise.reject(Object.assign(new Error(code), { code })) : real(file, ...rest);
    t.mock.method(fs.promises, name, refusing);
  }
  syncBuiltinESMExports();
  t.after(() => {
    t.mock.restoreAll();
    syncBuiltinESMExports();
  });
}

for (const [code, cause] of [['EROFS', 'is read-only or not yours; check its permissions'], ['ENOSPC', 'is full; free some space']]) {
  test(`after ${code}, each write names the guards that it lost, and why`, async (t) => {
    const { host, id, general } = await setUp(t);
    refuseJournalWrites(t, code);
    const lost = (loss) => new RegExp(`${loss}[^:]*: [^\n]*review-reader-journal ${cause}`);
    const applied = await host.run('apply', { ids: [id] });
    assert.equal(applied.value[0].status, 'applied');
    assert.match(applied.note, lost('without the lock'));
    assert.match(applied.note, lost('Later calls will not know'));

    const resolved = await host.run('resolve', { items: [{ id }, { id: general }] });
    assert.deepEqual([resolved.value.map(({ status }) => status), await waiting(host)], [['resolved', 'failed'], [general]]);
    assert.match(resolved.note, lost('Later calls will not know'));

    const asked = await host.run('review', { scope: 'pr', reviewers: ['coderabbit'], waitForComments: false });
    assert.match(asked.value.message, lost('Later calls will not know'));
  });
}

test('a damaged table is named by a write, and is not overwritten', async (t) => {
  const { host, repository, github, id } = await setUp(t);
  for (const [table, content] of [['seen-editor', '{"pr:1": "no'], ['applied', ''], ['marks', '[]']]) {
    const file = `${JOURNAL}/${table}.json`;
    repository.write({ [file]: content });
    await waiting(host);
    const { note } = await new Headless(t, [repository.root], { env: github.env }).run('apply', { ids: [id] });
    assert.match(note, new RegExp(`${table}.json is damaged and was left as it is; repair it`));
    assert.equal(repository.read(file), content);
    repository.git('checkout', 'a.js');
  }
});

test('a request that version 0.2.0 returned is still work, and so it is if that table is damaged', async (t) => {
  const { host, github, pull, repository } = await withPushedPull(t, () => ({ comments: [{ author: VIEWER, body: 'Agent: add a test.' }] }));
  github.push(pull, repository.commit({ 'b.js': 'later' }));
  host.now = github.now + 3600_000;
  const state = async () => (await host.run('status')).value.state;
  assert.equal(await state(), 'ready');
  for (const table of ['{', '{"pr:c2000000001":true}']) {
    repository.write({ [`${JOURNAL}/requests.json`]: table });
    assert.equal(await state(), 'needsWork');
  }
});

test('without its marks a read has failed and a pull request is not ready, but a thread can be resolved', async (t) => {
  const { host, repository, id, general } = await setUp(t);
  assert.deepEqual((await host.run('resolve', { items: [{ id: general }] })).notes, []);
  const marks = repository.read(`${JOURNAL}/marks.json`);
  repository.write({ [`${JOURNAL}/marks.json`]: marks.slice(0, -1) });
  assert.equal((await resolve(host, { id })).status, 'resolved');
  const { failed, note } = await host.run('read');
  assert.deepEqual([failed, /Marks of what is done are missing: .*marks.json is damaged/.test(note)], [true, true]);
  assert.match(JSON.stringify((await host.run('status')).value.reasons), /marks.json is damaged/);
});
