// The command line's writes keep their guards, though each is a process of its own.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { temporaryFolder } from '../support/repository.ts';
import { threadOn, withPull, withPushedPull } from '../support/scenarios.ts';
import { cliIn, needsUnix } from '../support/terminal.ts';
import { suggest } from '../support/text.ts';

async function setUp(t, first = 'Why?') {
  const world = await withPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 5, first)] }));
  const [thread] = world.pull.reviewThreads;
  return { ...world, thread, id: `pr:${thread.comments[0].databaseId}`, cli: await cliIn(t, world) };
}

const outcome = ({ status, stdout }) => [status, ...JSON.parse(stdout).map((item) => item.status)];
const replies = (thread) => thread.comments.slice(1).map(({ body }) => body.split('\n')[0]);

test('a comment that changed since it was listed is shown and not resolved, and an index does not count as reading it', needsUnix, async (t) => {
  const { cli, github, thread, id } = await setUp(t);
  await cli(['list', '--text']);
  github.addToThread(thread, { body: 'Do not close.' });
  await cli(['list', '--text', '--brief']);
  const refused = await cli(['resolve', id, '--reply', 'Done.', '--text']);
  assert.deepEqual([refused.status, github.writes], [1, []]);
  assert.match(refused.stdout, /changed since you read it.*Why\?.*Do not close\./s);
  assert.deepEqual(outcome(await cli(['resolve', id])), [0, 'resolved']);
});

test('two processes at once apply a suggestion once', needsUnix, async (t) => {
  const { cli, repository, id } = await setUp(t, suggest('Log it.', 'const value5 = compute(5);\nlog();'));
  const runs = await Promise.all([cli(['apply', id]), cli(['apply', id])]);
  assert.deepEqual(runs.map(outcome).sort(), [[0, 'alreadyApplied'], [0, 'applied']]);
  assert.deepEqual(outcome(await cli(['apply', id, 'pr:1'])), [1, 'alreadyApplied', 'refused']);
  assert.equal(repository.read('a.js').match(/log\(\)/g).length, 1);
});

test('two processes at once post one reply', needsUnix, async (t) => {
  const { cli, github, thread, id } = await setUp(t);
  github.latencyMs = 200;
  const runs = await Promise.all([1, 2].map(() => cli(['resolve', id, '--reply', 'Because.', '--keep-open'])));
  assert.deepEqual([runs.map(({ status }) => status), replies(thread), thread.isResolved], [[0, 0], ['Because.'], false]);
});

test('an untrusted suggestion needs a person\'s yes, or --trust', needsUnix, async (t) => {
  const { cli, repository, id } = await setUp(t, { author: 'stranger', authorAssociation: 'NONE', body: suggest('Try.', 'evil();') });
  const wasApplied = () => repository.read('a.js').includes('evil();');
  const unasked = await cli(['apply', id], { stdin: 'y\n' });
  assert.deepEqual(outcome(unasked), [1, 'refused']);
  assert.match(unasked.stdout, /pass `--trust`/);
  const declined = await cli(['apply', id], { columns: 80, stdin: '\n' });
  assert.deepEqual([declined.status, wasApplied()], [1, false]);
  assert.match(declined.stderr, /suggested by stranger.*\+ evil\(\);.*\[y\/N\]/s);
  assert.deepEqual([(await cli(['apply', id], { columns: 80, stdin: 'y\n' })).status, wasApplied()], [0, true]);
  repository.git('checkout', 'a.js');
  assert.deepEqual(outcome(await cli(['apply', id, '--trust', 'stranger'])), [0, 'applied']);
});

test('a reply alone is a plain comment, and --reopen undoes resolving', needsUnix, async (t) => {
  const { cli, pull, thread, id } = await setUp(t);
  assert.deepEqual(outcome(await cli(['resolve', '--reply', '- All done.'])), [0, 'replied']);
  assert.match(pull.comments[0].body, /^- All done\./);
  thread.isResolved = true;
  assert.deepEqual([outcome(await cli(['resolve', id, '--reopen'])), thread.isResolved], [[0, 'reopened'], false]);
});

test('--items takes files as editors and shells save them', needsUnix, async (t) => {
  const { cli, thread, id } = await setUp(t);
  const items = (reply) => [{ id, reply, resolve: false }];
  const saved = (value) => `\uFEFF${JSON.stringify(value, undefined, 2).replaceAll('\n', '\r\n')}\r\n`;
  const file = path.join(temporaryFolder(), 'items.json');
  for (const bytes of [saved(items('é 1')), Buffer.from(saved({ items: items('é 2') }), 'utf16le'), Buffer.from(saved(items('é 3')), 'utf16le').swap16()]) {
    fs.writeFileSync(file, bytes);
    await cli(['resolve', '--items', file]);
  }
  await cli(['resolve', '--items', '-'], { stdin: JSON.stringify(items('é 4')) });
  assert.deepEqual(replies(thread), ['é 1', 'é 2', 'é 3', 'é 4']);
});

test('Ctrl-C, twice, in the middle of an apply leaves the file whole and nothing beside it', needsUnix, async (t) => {
  const { cli, repository, id } = await setUp(t, suggest('Shorter.', 'five();'));
  const expected = repository.read('a.js').replace('const value5 = compute(5);', 'five();');
  const preload = `
    const fs = require('node:fs/promises'), { rename } = fs, { setTimeout: sleep } = require('node:timers/promises');
    fs.rename = async (from, to) => {
      if (to.endsWith('a.js')) for (const _ of [1, 2]) await sleep(50, process.kill(process.pid, 'SIGINT'));
      return rename(from, to);
    };`;
  const { status, stderr } = await cli(['apply', id], { preload });
  assert.deepEqual([status, repository.read('a.js'), repository.git('status', '--porcelain')], [130, expected, 'M a.js']);
  assert.match(stderr, /safe to repeat/);
  assert.deepEqual(outcome(await cli(['apply', id])), [0, 'alreadyApplied']);
});

test('review asks on GitHub, exits with 130 when its wait is interrupted, and with 1 when it fails', needsUnix, async (t) => {
  const world = await withPushedPull(t);
  const { github, pull, repository } = world;
  const cli = await cliIn(t, world);
  const started = await cli(['review', '--reviewer', 'copilot', '--reviewer', 'maya', '--no-wait']);
  assert.deepEqual([started.status, JSON.parse(started.stdout).status, pull.reviewRequests.length], [0, 'started', 2]);

  const waiting = cli(['review']);
  github.intercept = () => { waiting.child.kill('SIGINT'); };
  assert.equal((await waiting).status, 130);

  repository.commit({ 'more.js': 'more();\n' });
  const unpushed = await cli(['review', '--text']);
  assert.equal(unpushed.status, 1);
  assert.match(unpushed.stdout, /^✗ .*push/s);
});
