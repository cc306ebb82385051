// A write whose process is cancelled, killed or suspended on the way. Here gh is a process, as only a process can be killed.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fateOf, holderOf } from '../../system/holder.ts';
import { Lock } from '../../system/lock.ts';
import { Programs } from '../../system/programs.ts';
import { temporaryFolder } from '../support/repository.ts';
import { threadOn, withPull } from '../support/scenarios.ts';
import { cliIn, needsUnix } from '../support/terminal.ts';
import { suggest } from '../support/text.ts';

async function setUp(t) {
  const describePull = (r) => ({ reviewThreads: [5, 9].map((line) => threadOn(r, 'a.js', line, suggest('Why?', `step${line}();`))) });
  const world = await withPull(t, describePull);
  const journal = world.repository.path('.git/review-reader-journal');
  const claims = () => fs.readdirSync(journal).filter((name) => name.startsWith('writing.')).map((name) => path.join(journal, name));
  return { ...world, journal, claims, ids: world.pull.reviewThreads.map(({ comments }) => `pr:${comments[0].databaseId}`) };
}

/** Keeps the first request that matches from arriving, until it is let go. */
function holdUp(github, matches) {
  return new Promise((resolve) => {
    github.intercept = (request) => {
      if (!matches(request)) return undefined;
      github.intercept = () => undefined;
      return new Promise((letGo) => resolve(() => letGo(undefined)));
    };
  });
}

test('a write to GitHub that has begun is not killed by a cancellation, and one that has not never begins', async () => {
  const dir = temporaryFolder();
  const programs = new Programs({ ghPath: () => process.execPath, writeGapMs: 0 });
  const cancellation = new AbortController();
  const cancelOnceBegun = { confirm: async () => undefined, shareWith: () => cancellation.abort() };
  const write = (name) => programs.ghWrite({ dir, args: ['-e', `fs.writeFileSync('${name}', '')`] }, cancellation.signal, cancelOnceBegun);
  const [first, second] = await Promise.allSettled([write('first'), write('second')]);
  assert.deepEqual([first.value?.exitCode, second.status, fs.readdirSync(dir)], [0, 'rejected', ['first']]);
});

test("a killed writer's lock lasts until its gh has ended, so the reply is posted once", needsUnix, async (t) => {
  const world = await setUp(t);
  const { github, host, journal, ids: [id] } = world;
  const posting = holdUp(github, (request) => github.writes.includes(request));
  const { child } = (await cliIn(t, world))(['resolve', id, '--reply', 'Because.']);
  const letGo = await posting;
  child.kill('SIGKILL');
  await once(child, 'exit');
  await assert.rejects(Lock.take(path.join(journal, 'writing'), AbortSignal.timeout(200)), { name: 'AbortError' });
  letGo();
  const { value } = await host.run('resolve', { items: [{ id, reply: 'Because.' }] });
  assert.deepEqual([value[0].status, world.pull.reviewThreads[0].comments.length], ['resolved', 2]);
});

test('a write that hangs ends at its time limit, even if its parent is gone', { ...needsUnix, timeout: 60_000 }, async (t) => {
  const script = `import('./extension/system/programs.ts').then(({ Programs }) => new Programs({ ghPath: () => process.execPath, timeoutMs: 2000 })
    .ghWrite({ dir: '.', args: ['-e', 'setTimeout(() => {}, 90000)'] }, undefined, { confirm() {}, shareWith(pid) { console.log(pid); process.kill(process.pid, 'SIGKILL'); } }))`;
  const parent = spawn(process.execPath, ['--import', 'tsx', '-e', script], { stdio: ['ignore', 'pipe', 'inherit'] });
  const orphan = holderOf(Number(await once(parent.stdout, 'data')));
  assert.notEqual(fateOf(orphan), 'dead');
  while (fateOf(orphan) !== 'dead') await sleep(100, undefined, { signal: t.signal });
});

test('a suspended writer is not overtaken', { skip: process.platform !== 'linux' }, async (t) => {
  const world = await setUp(t);
  const { github, claims, ids: [id] } = world;
  const cli = await cliIn(t, world);
  const reading = holdUp(github, ({ query }) => query.startsWith('query'));
  const first = cli(['resolve', id, '--reply', 'Because.', '--keep-open']);
  t.after(() => first.child.kill('SIGKILL'));
  const letGo = await reading;
  first.child.kill('SIGSTOP');
  letGo();
  for (const claim of claims()) fs.utimesSync(claim, 0, 0);
  const second = await cli(['resolve', id, '--reply', 'Because.', '--keep-open']);
  assert.deepEqual([second.status, github.writes], [1, []]);
  assert.match(second.stderr, new RegExp(`^review-reader: Process ${first.child.pid} holds`));
  first.child.kill('SIGCONT');
  assert.deepEqual([(await first).status, github.writes.length], [0, 1]);
});

test('a writer that has lost the lock posts and edits nothing more', async (t) => {
  const { github, host, repository, claims, ids } = await setUp(t);
  const loseLockAt = (matches) => holdUp(github, matches).then((letGo) => {
    for (const claim of claims()) fs.rmSync(claim);
    letGo();
  });
  void loseLockAt((request) => github.writes.includes(request));
  await assert.rejects(host.run('resolve', { items: ids.map((id) => ({ id, reply: 'Because.' })) }), /lost its lock/);
  assert.equal(github.writes.length, 1);

  void loseLockAt(({ query }) => query.startsWith('query'));
  await assert.rejects(host.run('apply', { ids }), /lost its lock/);
  assert.doesNotMatch(repository.read('a.js'), /step/);
});

test('the lock is confirmed again after the pause between two writes', async () => {
  const programs = new Programs({ runGh: () => assert.fail('gh was run') });
  const lost = { confirm: () => Promise.reject(new Error('lost')) };
  await assert.rejects(programs.ghWrite({ dir: '.', args: [] }, new AbortController().signal, lost), /lost/);
});
