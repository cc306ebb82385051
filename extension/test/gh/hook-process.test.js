// Whom the hook holds, and how it answers, as a process. extension/test/clients runs it in the real agents.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { runningNow } from '../support/github-checks.ts';
import { dist, testEnv } from '../support/headless.ts';
import { Repository, temporaryFolder } from '../support/repository.ts';
import { withPushedPull } from '../support/scenarios.ts';
import { cliIn, needsUnix } from '../support/terminal.ts';

async function withHook(t) {
  const world = await withPushedPull(t, () => ({ comments: [{ body: 'Add tests.' }] }));
  const [run, env, chats] = [await cliIn(t, world), { HOME: temporaryFolder() }, temporaryFolder()];
  const cli = (args, start) => run(args, { ...start, env: { ...env, ...start?.env } });
  const record = (file, text) => {
    fs.mkdirSync(path.dirname(path.join(chats, file)), { recursive: true });
    fs.appendFileSync(path.join(chats, file), `${JSON.stringify({ text })}\n`);
  };
  const follow = async (id, args = [], start = {}) => record(`${id}.jsonl`, (await cli(['status', '--follow', ...args], start)).stdout);
  const inputOf = (id, input) => JSON.stringify({ cwd: world.repository.root, session_id: id, transcript_path: path.join(chats, `${id}.jsonl`), ...input });
  const hook = async (args, stdin, start) => {
    const { status, stdout, stderr } = await cli(['hook', ...args], { stdin, cwd: temporaryFolder(), ...start });
    assert.deepEqual([status, stderr], [0, '']);
    return stdout ? JSON.parse(stdout) : {};
  };
  /** A new comment keeps it from being let go for standing still. */
  const isHeld = async (id, input, start) => {
    world.github.addComment(world.pull, { body: `Point ${world.pull.comments.length}.` });
    return (await hook(['stop'], inputOf(id, input), start)).decision === 'block';
  };
  return { ...world, cli, chats, record, follow, inputOf, hook, isHeld };
}

test('it holds the conversation that was given the last ticket, and no other', needsUnix, async (t) => {
  const { cli, record, follow, isHeld, github } = await withHook(t);
  await follow('A');
  record('B.jsonl', (await cli(['status'])).stdout + (await cli(['report'])).stdout);
  github.requests.length = 0;
  assert.deepEqual([await isHeld('B'), await isHeld('C'), await isHeld('D', { transcript_path: null }), github.requests.length], [false, false, false, 0]);
  assert.equal(await isHeld('A'), true);
  assert.equal(await isHeld('A', { transcript_path: 'shortened.jsonl' }), true, 'it is known from then on');

  await follow('B', ['--text']);
  assert.deepEqual([await isHeld('A'), await isHeld('B')], [false, true]);
  await cli(['status', '--no-follow', '--pr', '7']);
  assert.equal(await isHeld('B'), false);
});

test('a ticket is found anywhere in a large transcript, and in that of a subagent', needsUnix, async (t) => {
  const { cli, chats, record, isHeld } = await withHook(t);
  const { ticket } = JSON.parse((await cli(['status', '--follow'])).stdout).following;
  fs.writeFileSync(path.join(chats, 'A.jsonl'), `${' '.repeat((1 << 20) - 5)}${ticket}`);
  record('B/subagents/agent-1.jsonl', ticket);
  const rollout = (day, id, conversation, text) => {
    const file = `sessions/2026/01/${day}/rollout-${id}.jsonl`;
    record(file, '');
    fs.writeFileSync(path.join(chats, file), `${JSON.stringify({ payload: { session_id: conversation, id } })}\n${text}\n`);
    return { transcript_path: path.join(chats, file) };
  };
  const [parent, bystander] = [rollout('01', 'C', 'C', ''), rollout('01', 'D', 'D', ''), rollout('02', 'child', 'C', ticket)];
  assert.deepEqual([await isHeld('A'), await isHeld('B'), await isHeld('D', bystander), await isHeld('C', parent)], [true, true, false, true]);
  record('session-state/E/events.jsonl', ticket);
  const shared = { transcript_path: path.join(chats, 'session-state/E/events.jsonl') };
  assert.deepEqual([await isHeld('child', shared), await isHeld('E', shared)], [false, true], 'a subagent may end');
});

test('without results in the transcript, `hook asked` tells it, and two entries judge a stop once', needsUnix, async (t) => {
  const { cli, hook, inputOf, follow } = await withHook(t);
  const { stdout } = await cli(['status', '--follow']);
  assert.deepEqual([await hook(['asked'], inputOf('B', { tool_input: { follow: true }, tool_response: 'No.' })), await hook(['asked'], inputOf('A', { tool_response: stdout }))], [{}, {}]);
  const stop = (id, timestamp, ...flags) => hook(['stop', ...flags], inputOf(id, { hook_event_name: 'Stop', timestamp }));
  const { reason, ...others } = await stop('A', 'first');
  assert.deepEqual(others, { decision: 'block', hookSpecificOutput: { hookEventName: 'Stop', decision: 'block', reason } });
  assert.deepEqual([await stop('B', 'first'), await stop('A', 'first', '--other')], [{}, {}]);
  assert.deepEqual(Object.keys(await stop('A')), ['decision', 'reason'], 'Codex refuses any other key');

  await follow('A');
  const busy = () => hook(['stop'], inputOf('A', { background_tasks: [{ type: 'shell' }] }));
  assert.deepEqual([(await busy()).decision, await busy()], ['block', {}]);
  assert.match((await stop('A')).systemMessage, /made no progress/);
});

test('a stop waits for the `hook asked` that VS Code runs beside it', needsUnix, async (t) => {
  const { cli, hook, inputOf } = await withHook(t);
  const { stdout } = await cli(['status', '--follow']);
  const stopping = hook(['stop'], inputOf('A', { hook_event_name: 'Stop', timestamp: 'first' }));
  await sleep(600);
  await hook(['asked'], inputOf('A', { tool_response: stdout }));
  assert.equal((await stopping).decision, 'block');
});

test('it goes by the worktree that has the branch, and lets go while none has', needsUnix, async (t) => {
  const { follow, isHeld, hook, inputOf, repository } = await withHook(t);
  await follow('A');
  repository.git('checkout', '-q', 'main');
  assert.equal(await isHeld('A'), false, 'the user has gone on to other work');
  const linked = new Repository(path.join(temporaryFolder(), 'linked'));
  repository.git('worktree', 'add', '-q', linked.root, 'topic');
  linked.commit();
  assert.match((await hook(['stop'], inputOf('A'))).reason, /unpushed \(1\)/);

  repository.git('worktree', 'remove', linked.root);
  await follow('B', ['7']);
  assert.equal(await isHeld('B'), true);
  repository.git('branch', '-m', 'topic', 'mine');
  repository.git('config', 'branch.mine.remote', 'origin');
  repository.git('config', 'branch.mine.merge', 'refs/heads/topic');
  repository.git('checkout', '-q', 'mine');
  assert.match((await hook(['stop'], inputOf('B'))).reason, /unpushed \(1\)/);
});

test('it finds the following from a repository inside, and by the user\'s list from anywhere', needsUnix, async (t) => {
  const { follow, isHeld, repository } = await withHook(t);
  await follow('A');
  repository.git('init', '-q', 'vendor/inner');
  const [withoutList, cwd] = [() => ({ env: { HOME: temporaryFolder() } }), temporaryFolder()];
  assert.equal(await isHeld('A', { cwd: repository.path('vendor/inner') }, withoutList()), true);
  assert.deepEqual([await isHeld('A', { cwd }, withoutList()), await isHeld('A', { cwd })], [false, true]);
});

test('of two pull requests, one with work comes before one that waits', needsUnix, async (t) => {
  const { follow, hook, inputOf, github, pull } = await withHook(t);
  const other = github.addPull({ number: 8, headRefName: 'other', headRefOid: pull.baseRefOid, baseRefOid: pull.baseRefOid });
  github.setChecks(other.headRefOid, [runningNow('test')]);
  await follow('A');
  await follow('A', ['8']);
  assert.match((await hook(['stop', '--timeout', '3600'], inputOf('A'))).reason, /#7.*comments \(1\)/);
});

test('with nothing followed it reads no transcript and loads no other file, and bad input, a missing gh or a crash lets go', needsUnix, async (t) => {
  const world = await withHook(t);
  const { follow, hook, inputOf, isHeld, record } = world;
  const preload = `const fs = require('node:fs'), { openSync } = fs;
    fs.openSync = (file, ...rest) => (/jsonl$/.test(file) && console.error(file), openSync(file, ...rest));
    process.on('exit', () => { if (Object.keys(require.cache).length > 2) console.error(Object.keys(require.cache)); });`;
  record('A.jsonl', 'Hello.');
  assert.deepEqual([await isHeld('A', {}, { preload }), await isHeld('A', { cwd: temporaryFolder() }, { preload })], [false, false]);

  await follow('A');
  for (const input of ['', 'null', '{"cwd":', inputOf(), inputOf('B', { cwd: 7, transcript_path: '/' })]) assert.deepEqual(await hook(['stop'], input), {});
  assert.deepEqual(await hook(['begin', '--what'], inputOf('A')), {});

  const broken = temporaryFolder();
  for (const name of ['cli.cjs', 'holding.cjs', 'worker.cjs']) fs.copyFileSync(path.join(dist, name), path.join(broken, name));
  const { status, stdout } = await (await cliIn(t, world, path.join(broken, 'cli.cjs')))(['hook', 'stop'], { stdin: inputOf('A') });
  assert.deepEqual([status, stdout, await isHeld('A')], [0, '', true]);

  const { decision, systemMessage } = await hook(['stop', '--gh', '/nowhere/gh'], inputOf('A'));
  assert.deepEqual([decision, /could not be read/.test(systemMessage), await isHeld('A')], [undefined, true, false]);
});

test('it answers within its timeout, and ends with the shell that started it', needsUnix, async (t) => {
  const { follow, hook, inputOf, github, pull } = await withHook(t);
  pull.comments.length = 0;
  github.setChecks(pull.headRefOid, [runningNow('test')]);
  await follow('A');
  assert.match((await hook(['stop', '--timeout', '12'], inputOf('A'))).reason, /checksRunning/);
  let answer;
  const hanging = new Promise((resolve) => { answer = resolve; });
  github.intercept = () => hanging;
  assert.deepEqual(await hook(['stop', '--timeout', '2'], inputOf('A')), {});
  answer();

  const bin = temporaryFolder();
  fs.writeFileSync(path.join(bin, 'gh'), '#!/bin/sh\nkill $SHELL_ID\necho "HTTP 502" >&2\nexit 1\n', { mode: 0o755 });
  const shell = spawn('sh', ['-c', 'SHELL_ID=$$ "$0" "$1" hook stop --timeout 3600 --gh "$2" || true', process.execPath, path.join(dist, 'cli.cjs'), path.join(bin, 'gh')], { env: testEnv() });
  shell.stdin.end(inputOf('A'));
  shell.stdout.resume();
  assert.deepEqual(await once(shell, 'close', { signal: AbortSignal.timeout(120_000) }), [null, 'SIGTERM']);
});
