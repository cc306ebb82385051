// What single clients need of the server, and the input `directory`.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { connect } from '../support/mcp.ts';
import { numbered, Repository, temporaryFolder } from '../support/repository.ts';
import { threadOn, withPushedPull } from '../support/scenarios.ts';
import { suggest } from '../support/text.ts';
import { addSessionWorktree } from '../support/worktrees.ts';

test('only Gemini CLI gets an object beside an array, and its own input is passed over', async (t) => {
  const { host } = await withPushedPull(t, () => ({ comments: [{ body: 'Add tests.' }] }));
  for (const name of ['gemini-cli-mcp-client', 'claude-code', 'codex-mcp-client', 'copilot-cli']) {
    const { client } = await connect(t, host, { name });
    const { content: [{ text }], structuredContent } = await client.callTool({ name: 'reviewComments', arguments: { wait_for_previous: true } });
    assert.deepEqual([JSON.parse(text)[0].body, structuredContent], ['Add tests.', name.startsWith('gemini') ? { items: JSON.parse(text) } : undefined]);
  }
});

test('every tool works in the worktree that `directory` names, and in no other folder', async (t) => {
  const { host, repository } = await withPushedPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 3, suggest('Mend it.', 'mended();'))] }));
  const linked = new Repository(path.join(temporaryFolder(), 'linked'));
  repository.git('checkout', '-q', 'main');
  repository.git('worktree', 'add', '-q', linked.root, 'topic');
  const { client, call } = await connect(t, host);
  assert.deepEqual((await client.listTools()).tools.map(({ inputSchema }) => inputSchema.properties.directory.type), Array(7).fill('string'));

  assert.equal((await call('reviewStatus', { directory: null })).value.state, 'noPullRequest');
  const directory = path.relative(repository.root, linked.root);
  const ids = (await call('reviewComments', { directory })).value.map(({ id }) => id);
  assert.equal((await call('applySuggestions', { ids, directory })).value[0].status, 'applied');
  assert.deepEqual([linked.read('a.js').split('\n')[2], repository.read('a.js')], ['mended();', numbered(30)]);

  const pretender = temporaryFolder();
  fs.copyFileSync(linked.path('.git'), path.join(pretender, '.git'));
  const nested = Repository.create({}, repository.path('vendor/lib'));
  for (const folder of [temporaryFolder(), pretender, nested.root, linked.path('a.js'), linked.path('missing'), '..']) {
    const { isError, texts: [text] } = await call('reviewComments', { directory: folder });
    assert.ok(isError, folder);
    assert.match(text, /must be a worktree of the repository at .*`git worktree list`/);
  }
});

test("a server that VS Code started in the window's folder works nowhere unasked while a session has a worktree", async (t) => {
  const { host, repository } = await withPushedPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 3, suggest('Mend it.', 'mended();'))] }));
  const { call } = await connect(t, host, { mayBeSession: true });
  const ids = (await call('reviewComments')).value.map(({ id }) => id);
  addSessionWorktree(repository);
  const { isError, texts: [text] } = await call('applySuggestions', { ids });
  assert.deepEqual([isError, /Call again with `directory`/.test(text), repository.read('a.js')], [true, true, numbered(30)]);
  assert.equal((await call('applySuggestions', { ids, directory: repository.root })).value[0].status, 'applied');
});
