// The lock among real processes, which are killed and suspended. A claim's age is set, and not waited for.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { hasLivedSince, holderOf } from '../../system/holder.ts';
import { Lock } from '../../system/lock.ts';
import { temporaryFolder } from '../support/repository.ts';

const program = path.join(temporaryFolder(), 'holder.cjs');
buildSync({ entryPoints: ['extension/test/support/lock-holder.ts'], outfile: program, bundle: true, platform: 'node' });

function setUp(t) {
  const folder = temporaryFolder();
  const file = path.join(folder, 'table');
  const start = async (awaited, ...args) => {
    const child = spawn(process.execPath, [program, file, ...args], { stdio: ['pipe', 'pipe', 'inherit'] });
    t.after(() => child.kill('SIGKILL'));
    const ended = once(child, 'exit').then(([status]) => status);
    let said = '';
    await new Promise((resolve) => child.stdout.on('data', (part) => {
      said += part;
      if (said.includes(awaited)) resolve();
    }));
    return { child, ended };
  };
  const claims = () => fs.readdirSync(folder);
  const silence = () => claims().forEach((name) => fs.utimesSync(path.join(folder, name), 0, 0));
  return { file, start, claims, silence };
}

test("a killed holder's lock goes to one waiter at a time, and nothing is left", async (t) => {
  const { start, claims } = setUp(t);
  const holder = await start('holding');
  const evidence = path.join(temporaryFolder(), 'inside');
  const waiters = await Promise.all(Array.from({ length: 6 }, () => start('waiting', evidence)));
  for (const { child } of waiters) child.stdin.end();
  holder.child.kill('SIGKILL');
  assert.deepEqual([await Promise.all(waiters.map(({ ended }) => ended)), claims()], [[0, 0, 0, 0, 0, 0], []]);
});

test('a suspended holder keeps the lock however long, and is named', { skip: process.platform !== 'linux' }, async (t) => {
  const { file, start, claims, silence } = setUp(t);
  const { child, ended } = await start('holding');
  child.kill('SIGSTOP');
  const before = claims();
  await assert.rejects(Lock.take(file, AbortSignal.timeout(100)), { name: 'AbortError' });
  silence();
  await assert.rejects(Lock.take(file), new RegExp(`Process ${child.pid} holds .* suspended or stuck. Resume or end it`));
  assert.deepEqual(claims(), before);
  child.kill('SIGCONT');
  child.stdin.end();
  await ended;
  await (await Lock.take(file)).release();
});

test('a holder that cannot be seen loses the lock only by silence', async (t) => {
  const { file, claims, silence } = setUp(t);
  fs.writeFileSync(`${file}.lock-elsewhere-${process.pid}--0`, '');
  await assert.rejects(Lock.take(file, AbortSignal.timeout(100)), { name: 'AbortError' });
  silence();
  await (await Lock.take(file)).release();
  assert.deepEqual(claims(), []);
});

test("a later process with a dead holder's id does not keep its lock", async (t) => {
  const { file, claims, silence } = setUp(t);
  for (const birth of ['1', '']) fs.writeFileSync(`${file}.lock-${holderOf(process.pid).place}-${process.pid}-${birth}-0`, '');
  silence();
  await (await Lock.take(file)).release();
  assert.deepEqual(claims(), []);
});

const needsPs = { skip: process.platform !== 'win32' && !fs.existsSync('/bin/ps') && 'needs ps' };
test('without /proc, a live holder is known by when it began', needsPs, async () => {
  const holder = holderOf(process.pid);
  assert.deepEqual([await hasLivedSince(holder, Date.now() + 60_000), await hasLivedSince(holder, 0)], [true, false]);
});
