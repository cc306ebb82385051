// Which checkout a call from VS Code's chat works in, and how much of a result that chat takes.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../core/protocol.ts';
import { chatOf } from '../../toolbox/chat.ts';
import { folderFor, isOnlyCheckout } from '../../toolbox/directory.ts';
import { textsOf } from '../../toolbox/texts.ts';
import { TOOLS } from '../../toolbox/tools.ts';
import { agentComment, FakeCopilot } from '../support/fake-copilot.ts';
import { Headless } from '../support/headless.ts';
import { numbered, Repository, temporaryFolder } from '../support/repository.ts';
import { brief } from '../support/text.ts';
import { addSessionWorktree } from '../support/worktrees.ts';

function setUp(t) {
  const repository = Repository.create({ 'a.js': numbered(30) });
  repository.git('remote', 'remove', 'origin');
  const session = addSessionWorktree(repository);
  session.edit('a.js', (text) => text.replace('compute(3)', 'changed(3)'));
  const copilot = new FakeCopilot();
  copilot.review = ([file]) => [agentComment(file.path, 3, 'In the session.', ['mended();\n'])];
  const host = Object.assign(new Headless(t, [repository.root]), { editor: copilot.handlers });
  return { repository, session, copilot, host, there: { folder: session.root }, read: (caller) => host.run('read', { source: 'local' }, caller) };
}

test('a result is larger only where that is known to arrive, and only a known caller is sure to have no worktree', () => {
  const [local, copilot] = ['vscode-chat-session', 'agent-host-copilotcli'];
  for (const [version, scheme, mostBytes, mayBeSession] of [
    ['1.111.2', undefined, 8000, false], ['1.112.0', undefined, 8000, true], ['1.150.1', copilot, 8000, true],
    ['1.151.0', copilot, 20_000, true], ['1.152.0-insider', undefined, 20_000, true],
    ['1.151.0', local, 8000, false], ['1.151.0', 'agent-host-other', 8000, true],
  ]) assert.deepEqual(chatOf(version, scheme), { mostBytes, mayBeSession }, `${version} ${scheme}`);
});

test('a call that may come from a session must name its folder, but only while a session has a worktree', () => {
  const repository = Repository.create({ 'src/a.js': '' });
  const place = { folders: [temporaryFolder(), repository.path('src')], mayBeSession: true };
  repository.git('worktree', 'add', '-q', '--detach', path.join(temporaryFolder(), 'the-users-own'));
  fs.mkdirSync(`${repository.root}.worktrees/left-over`, { recursive: true });
  assert.equal(folderFor(undefined, place), undefined);

  const session = addSessionWorktree(repository);
  for (const nothing of [undefined, null, '']) assert.throws(() => folderFor(nothing, place), /Nothing was done.*Call again with `directory`/);
  assert.throws(() => folderFor('.', place), /must be an absolute path/);
  assert.throws(() => folderFor(Repository.create({}).root, place), /must be a worktree of the repository/);
  assert.deepEqual([session.root, repository.root, place.folders[0]].map((folder) => folderFor(folder, place)), [session.root, repository.root, undefined]);
  assert.equal(folderFor(undefined, { ...place, mayBeSession: false }), undefined);
  assert.equal(folderFor(undefined, { ...place, folders: [session.root] }), undefined, 'a server that was started in the only such worktree');

  repository.git('worktree', 'remove', session.root);
  assert.equal(folderFor(undefined, place), undefined);
});

test('a folder stands for the whole window only if the window has no other checkout of its repository', (t) => {
  const { repository: { root }, session } = setUp(t);
  const other = Repository.create({}).root;
  const cases = [[root, [root, other]], [session.root, [root]], [root, [root, session.root]]];
  assert.deepEqual(cases.map(([folder, folders]) => isOnlyCheckout(folder, folders)), [true, false, false]);
});

test("a session reviews, reads and edits its own worktree, and sees nothing of the window's", async (t) => {
  const { repository, session, copilot, host, there, read } = setUp(t);
  copilot.add(agentComment(repository.path('a.js'), 9, 'In the window.'));
  await host.run('review', {}, there);
  const { value } = await read(there);
  assert.deepEqual([brief(value), brief((await read()).value)], [['a.js:3 exact In the session.'], ['a.js:9 exact In the window.']]);

  const input = { ids: [value[0].id] };
  host.confirmsWrites = () => true;
  assert.match((await host.toolbox.question(TOOLS.applySuggestions, input, there)).markdown, /to 1 file in the worktree session\./);
  await host.toolbox.question(TOOLS.applySuggestions, input); // another chat's question must not take its place
  assert.equal((await host.run('apply', input, there)).value[0].status, 'applied');
  assert.deepEqual([session.read('a.js').split('\n')[2], repository.read('a.js')], ['mended();', numbered(30)]);
});

test('a review that nobody waits for stays in its worktree, and so does the news of it', async (t) => {
  const { host, there, read } = setUp(t);
  assert.equal((await host.run('review', { waitForComments: false }, there)).value.status, 'started');
  while (/still running/.test((await read(there)).note)) await sleep(20);
  const { value, note } = await read(there);
  assert.deepEqual([brief(value), /ended as completed/.test(note)], [['a.js:3 exact In the session.'], true]);
  assert.doesNotMatch((await read()).note, /ended as/);
});

test("a session's review never falls back on Copilot's panel, which would review the window's checkout", async (t) => {
  const { copilot, host, there } = setUp(t);
  copilot.review = () => { throw new Failure('unsupported', 'there is no command'); };
  const commands = [];
  host.editor = () => ({ ...copilot.handlers(), panelReview: ({ command }) => { commands.push(command); return {}; } });
  const { status, error } = (await host.run('review', {}, there)).value;
  assert.deepEqual([status, commands], ['failed', []]);
  assert.match(error, /only the window's own checkout can be reviewed/i);
});

test('a review that fails on many files still fits the chat, and counts those that it does not name', async (t) => {
  const { repository, copilot, host } = setUp(t);
  repository.write(Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`a/folder/with/a/long/name/file${i}.js`, `step${i}();\n`])));
  for (const passing of [0, 1]) {
    copilot.reviewed.length = 0;
    copilot.review = () => copilot.reviewed.length <= passing ? [] : { type: 'error', reason: 'The service is down. '.repeat(600) };
    const result = await host.run('review', {}, { options: { mostBytes: 8000 } });
    assert.ok(Buffer.byteLength(textsOf(result).join('\n')) <= 8000);
    assert.match(result.value.error, /service is down/);
    if (passing) assert.equal(result.value.unreviewedFiles.length + result.value.moreUnreviewedFiles, 280);
  }
});
