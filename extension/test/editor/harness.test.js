// What only the Copilot harness has: its own tools, MCP servers from Copilot CLI's settings, and sessions in worktrees.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { after, afterEach, before, test } from 'node:test';
import { promisify } from 'node:util';
import { call, play, readAll, received, stepFor } from '../support/chat-script.ts';
import { CopilotService } from '../support/copilot-service.ts';
import { Editor, until } from '../support/editor.ts';
import { GitHub } from '../support/github.ts';
import { dist, testEnv } from '../support/headless.ts';
import { cursorIn } from '../support/mcp.ts';
import { numbered, Repository } from '../support/repository.ts';
import { threadOn } from '../support/scenarios.ts';
import { brief, suggest } from '../support/text.ts';

const repository = Repository.create({ 'a.js': numbered(30), '.github/agents/review-resolver.agent.md': fs.readFileSync('example-agent.md') });
const bodies = Array.from({ length: 30 }, (_, i) => `Point ${i}: ${'😀 "quoted" '.repeat(30)}end.`);
let editor, copilot, github;

before(async () => {
  [copilot, github] = await Promise.all([CopilotService.start('copilot'), GitHub.start([], repository.root)]);
  github.addPull({ number: 7, headRefName: 'topic', headRefOid: repository.head, reviewThreads: bodies.map((body, i) => threadOn(repository, 'a.js', i + 1, body)) });
  editor = await Editor.start({
    folder: repository.root, env: { ...copilot.env, ...github.env },
    settings: { ...copilot.settings, 'reviewReader.confirmWrites': false, 'chat.defaultConfiguration': { approvals: 'allowAll' } },
  });
  await promisify(execFile)(process.execPath, [`${dist}/cli.cjs`, 'setup', 'copilot'], { env: testEnv({ ...github.env, HOME: editor.home }) });
  await editor.enableCopilot();
});
afterEach((t) => t.passed || editor.screenshot(`harness-failed-${t.name.split(' ', 3).join('-')}`));
after(async () => {
  await editor?.stop();
  copilot.stop();
  github.stop();
});

const converse = (prompt, ...plays) => Promise.all([...plays, editor.chat(prompt)]);

test("the MCP server's pages reach the model whole", async () => {
  function* model() {
    const comments = [];
    for (let page, cursor; !page || cursor; cursor = cursorIn(page.note)) {
      page = received(yield { name: 'review-reader-reviewComments', input: { cursor } });
      comments.push(...page.value);
    }
    assert.deepEqual(comments.map(({ body }) => body), bodies);
    return 'Done.';
  }
  await converse('Read over MCP', play(copilot, 'Read over MCP', model()));
});

// In a remote window, which this is, 1.139 runs a custom agent only from the repository and as a subagent.
test('the Review Resolver can search, edit and run commands, and reads and closes the comments of /review', async () => {
  const path = repository.path('a.js');
  function* resolver() {
    assert.ok((yield* call('copilot', 'reviewComments', { brief: true })).value.length > 0);
    assert.match(yield { name: 'listComments', input: {} }, /viewUnreviewedComments/);
    yield { name: 'viewUnreviewedComments', input: {} }; // its own result is sometimes empty
    const [{ id, text }] = JSON.parse(yield { name: 'listComments', input: {} }).comments;
    assert.equal(text, 'Left by /review.');
    assert.match(yield { name: 'grep', input: { pattern: 'value17 ', path: repository.root } }, /a\.js/);
    assert.match(yield { name: 'glob', input: { pattern: '*.js' } }, /a\.js/);
    yield { name: 'edit', input: { path, old_str: 'compute(30)', new_str: 'edited(30)' } };
    assert.match(yield { name: 'bash', input: { command: 'git diff && git checkout -q a.js', description: 'Check the fix' } }, /\+const value30 = edited\(30\)/);
    assert.deepEqual(JSON.parse(yield { name: 'resolveComments', input: { commentIds: [id] } }).updatedCommentIds, [id]);
    return 'Settled.';
  }
  function* main() {
    const range = { startLineNumber: 30, startColumn: 1, endLineNumber: 30, endColumn: 5 };
    yield { name: 'addComment', input: { resourceUri: `file://${path}`, range, text: 'Left by /review.' } };
    assert.match(yield { name: 'task', input: { agent_type: 'Review Resolver', name: 'resolver', description: 'Resolve', prompt: 'Settle them', mode: 'sync' } }, /Settled/);
    return 'Done.';
  }
  const [, { messages, tools }] = await converse('Hand over', play(copilot, 'Hand over', main()), play(copilot, 'Settle them', resolver()));
  assert.match(JSON.stringify(messages), /You settle the open review comments/);
  const offered = tools.map((tool) => tool.function.name);
  for (const name of ['grep', 'glob', 'edit', 'bash', 'resolveReviewComments']) assert.ok(offered.includes(name), name);
  assert.ok(!offered.includes('addComment'), "the agent's own list of tools holds");
});

test("a session with a worktree is refused until it names it, and then never touches the window's checkout", async () => {
  function* main() {
    yield { name: 'create_session', input: { relationship: 'independent', prompt: 'Work apart', title: 'Work apart', workspace: repository.root, worktree: true } };
    return 'Started.';
  }
  await converse('Start a session', play(copilot, 'Start a session', main()));
  const session = new Repository(await until('the worktree', () => /^worktree (.*\.worktrees.*)/m.exec(repository.git('worktree', 'list', '--porcelain'))?.[1]));
  const directory = session.root;
  await until('its files', () => session.read('a.js'));
  session.edit('a.js', (text) => text.replace('compute(3)', 'changed(3)'));
  copilot.review = ({ headFileContents: [{ path }] }) => [{ path, line: 3, body: suggest('In the session.', 'mended();') }];

  function* inSession() {
    assert.match(yield stepFor('copilot', 'startReview', {}), /Nothing was done.*Call again with `directory`/);
    assert.equal((yield* call('copilot', 'startReview', { directory })).value.commentsFound, 1);
    assert.deepEqual(copilot.reviews.map(({ headFileContents }) => headFileContents), [[{ path: 'a.js', content: session.read('a.js') }]]);
    const comments = yield* readAll('copilot', { directory, source: 'local' });
    assert.deepEqual(brief(comments), ['a.js:3 exact In the session.']);
    const ids = [comments[0].id];
    assert.match(yield stepFor('copilot', 'applySuggestions', { ids }), /Nothing was done/);
    assert.equal((yield* call('copilot', 'applySuggestions', { ids, directory })).value[0].status, 'applied');
    assert.deepEqual(yield* readAll('copilot', { directory: repository.root, source: 'local' }), []);
    return 'Mended in the worktree.';
  }
  // A session is given the window's tools once a person opens it.
  await editor.page.locator('.interactive-response').last().getByText('Work apart').last().click();
  await editor.page.locator('.interactive-request', { hasText: 'Work apart' }).waitFor();
  const [{ messages }] = await converse('Mend it there', play(copilot, 'Mend it there', inSession()));
  assert.ok(JSON.stringify(messages).includes(directory), 'the model is told its working directory');
  assert.deepEqual([session.read('a.js').split('\n')[2], repository.read('a.js')], ['mended();', numbered(30)]);
  await editor.screenshot('harness-worktree');
});
