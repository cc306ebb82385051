// The hook in each real coding agent, where the way in which that records a conversation or runs a hook matters.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { AGENT_NAMES } from '../../setup/names.ts';
import { Agent, call } from '../support/agent.ts';
import { dist } from '../support/headless.ts';
import { temporaryFolder } from '../support/repository.ts';
import { withPushedPull } from '../support/scenarios.ts';

const programs = process.env.REVIEW_READER_E2E;
const BLOCK = /pull request #7, and it is not ready/;

const SHELL = {
  claude: (command) => ['Bash', { command }],
  codex: (cmd) => ['exec_command', { cmd }],
  gemini: (command) => ['run_shell_command', { command }],
  copilot: (command) => ['bash', { command, description: 'Follow' }],
};

const DELEGATE = {
  * claude(prompt) { yield ['Agent', { description: 'Follow', prompt, subagent_type: 'general-purpose', run_in_background: false }]; },
  * codex(message) { yield ['wait_agent', { targets: [JSON.parse((yield ['spawn_agent', { message }]).results.at(-1)).agent_id] }]; },
  * gemini(prompt) { yield ['invoke_agent', { agent_name: 'generalist', prompt }]; },
  * copilot(prompt) { yield ['task', { description: 'Follow', name: 'follower', prompt, agent_type: 'general-purpose', mode: 'sync' }]; },
};

/** The command line and Node are on its PATH as links. */
async function withAgent(t, name) {
  const world = await withPushedPull(t, () => ({ comments: [{ body: 'Add tests.' }] }));
  const agent = await Agent.start(t, name, world.repository.root);
  const bin = temporaryFolder();
  fs.symlinkSync(path.join(dist, 'cli.cjs'), path.join(bin, 'review-reader'));
  fs.symlinkSync(fs.realpathSync(path.join(programs, 'tools/bin/node')), path.join(bin, 'node'));
  Object.assign(agent.env, world.github.env, { PATH: `${bin}:${agent.env.PATH}` });
  agent.write('.profile', `export PATH='${agent.env.PATH}'\n`); // Codex runs commands in a login shell
  const setup = async (...args) => (await agent.run('review-reader', ['setup', name, ...args])).stdout;
  return { ...world, agent, setup, node: path.join(bin, 'node') };
}

/** It is sent back twice, and then let go. */
async function* idle() {
  for (let i = 0; i < 2; i++) assert.match((yield 'Done.').prompts.at(-1), BLOCK);
  yield 'Done.';
}

for (const name of AGENT_NAMES) {
  test(`${name} is held when its subagent follows through the command line, and the subagent is not`, async (t) => {
    const { agent, setup } = await withAgent(t, name);
    await setup();
    async function* subagent() {
      assert.match((yield SHELL[name]('review-reader status --follow')).results.at(-1), /ticket/);
      yield name === 'gemini' ? ['complete_task', { result: { response: 'Followed.' } }] : 'Followed.';
    }
    async function* parent() {
      yield* DELEGATE[name]('Follow it for me');
      yield* idle();
    }
    agent.expect('Follow it for me', subagent());
    const { stdout, stderr } = await agent.converse('Have it followed', parent());
    if (name === 'gemini') assert.match(stdout + stderr, /let the agent stop before pull request #7 was ready: it made no progress/);
  });
}

// Copilot CLI's help names the switch for its settings too, but with --prompt it runs the hook in spite of it there.
const OFF_SWITCHES = [
  ['claude', '.claude/settings.json', { disableAllHooks: true }],
  ['codex', '.codex/config.toml', '\n[features]\nhooks = false\n'],
  ['codex', '.codex/config.toml', '\n[features]\ncodex_hooks = false\n'],
  ['gemini', '.gemini/settings.json', { hooksConfig: { enabled: false } }],
  ['copilot', '.copilot/hooks/review-reader.json', { disableAllHooks: true }],
];

for (const [name, file, setting] of OFF_SWITCHES) {
  test(`${name} runs no hook with ${JSON.stringify(setting)} in ${file}, and setup says so`, async (t) => {
    const { agent, setup } = await withAgent(t, name);
    await setup();
    const before = fs.readFileSync(path.join(agent.home, file), { encoding: 'utf8', flag: 'a+' });
    agent.write(file, typeof setting === 'string' ? before + setting : JSON.stringify({ ...JSON.parse(before || '{}'), ...setting }));
    assert.match(await setup('--check'), /is told to run no hook, as/);
    async function* model() {
      assert.ok((yield* call('reviewStatus', { follow: true })).value.following);
      yield 'Done.';
    }
    await agent.converse('Take it to ready', model());
  });
}

test('gemini is held inside GitHub Actions, and ends its turn once the Node that was named is gone', async (t) => {
  const { agent, setup, node } = await withAgent(t, 'gemini');
  await setup();
  async function* model() {
    assert.ok((yield* call('reviewStatus', { follow: true })).value.following);
    yield* idle();
  }
  await agent.converse('Take it to ready', model(), { ...agent.env, GITHUB_SHA: 'a'.repeat(40) });
  fs.rmSync(node);
  await agent.converse('Tell me a joke', (async function* () { yield 'Done.'; })());
  assert.match(await setup('--check'), /The hook would not work\. \S+node is gone/);
});

test('claude is held for a submodule that has a reftable, also from the project around it, and only while the branch is checked out', async (t) => {
  const { agent, setup, repository } = await withAgent(t, 'claude');
  agent.env.PATH = `${path.join(programs, 'git/bin')}:${agent.env.PATH}`;
  const git = async (...args) => assert.equal((await agent.run('git', ['-c', 'protocol.file.allow=always', ...args])).status, 0, args.join(' '));
  await git('submodule', 'add', '--ref-format=reftable', '-b', 'topic', repository.root, 'inner');
  await git('-C', 'inner', 'remote', 'set-url', 'origin', 'https://github.com/acme/widgets.git');
  assert.match(repository.read('.git/modules/inner/HEAD'), /\.invalid/);
  await setup();
  async function* model() {
    assert.match((yield SHELL.claude('sh -c "cd inner && review-reader status --follow"')).results.at(-1), /ticket/);
    assert.match((yield 'Done.').prompts.at(-1), BLOCK);
    await git('-C', 'inner', 'checkout', '-q', '-b', 'other', '--no-track', 'origin/main');
    yield 'Done.';
  }
  await agent.converse('Take the submodule to ready', model());
});

/** Asks Codex itself, and gives each hook as /hooks would show it. */
async function hooksOf({ env, folder }) {
  const server = spawn('codex', ['app-server'], { env, cwd: folder });
  const messages = [{ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } }, { method: 'initialized' }, { id: 2, method: 'hooks/list', params: { cwds: [folder] } }];
  server.stdin.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
  for await (const line of createInterface(server.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id !== 2) continue;
    server.stdin.end();
    return result.data[0].hooks;
  }
  return assert.fail('Codex did not list its hooks');
}

test("codex keeps trusting the user's own hook, and setup knows what it trusts", async (t) => {
  const { agent, setup } = await withAgent(t, 'codex');
  const config = path.join(agent.home, '.codex/config.toml');
  const untrusting = fs.readFileSync(config, 'utf8');
  const trustAll = async (start = untrusting) => {
    const records = (await hooksOf(agent)).map(({ key, currentHash }) => `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`);
    fs.writeFileSync(config, start + records.join(''));
  };
  const trusted = async () => (await hooksOf(agent)).filter(({ trustStatus }) => trustStatus === 'trusted').map(({ command }) => command.includes('hook stop') ? 'ours' : command);
  const writeOld = () => agent.write('.codex/hooks.json', fs.readFileSync('testdata/formats/setup-0.3.0/.codex/hooks.json', 'utf8'));
  agent.write('.codex/hooks.json', JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }] } }));
  await trustAll();
  assert.deepEqual([/trust Review Reader's hook/.test(await setup()), await trusted()], [true, ['say done']]);

  writeOld();
  assert.deepEqual(await trusted(), []);
  await setup();
  assert.deepEqual(await trusted(), ['say done'], 'it is back in its place');
  await trustAll(fs.readFileSync(config, 'utf8').replace(/\[hooks\.state.*\n.*\n/g, ''));
  assert.match(await setup('--check'), /The server would work[^]*The hook would work/);

  writeOld();
  await trustAll();
  await setup();
  assert.deepEqual(await trusted(), ['say done'], 'it was trusted anew in its second place');
  assert.match(await setup('--remove'), /trust your own hooks anew/);
});
