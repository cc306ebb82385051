// The real Copilot Chat on an account for which codeReview.run is not enabled.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { CopilotService } from '../support/copilot-service.ts';
import { Editor, until } from '../support/editor.ts';
import { numbered, Repository } from '../support/repository.ts';
import { brief } from '../support/text.ts';

const repository = Repository.create({ 'a.js': numbered(30), 'b.js': numbered(30, 'other') });
let editor, copilot;

before(async () => {
  copilot = await CopilotService.start();
  editor = await Editor.start({ folder: repository.root, env: copilot.env, settings: { ...copilot.settings, 'reviewReader.reviewTimeoutSeconds': 10 } });
  await editor.enableCopilot();
  await until('git', () => editor.run((vscode) => vscode.extensions.getExtension('vscode.git').exports.getAPI(1).repositories.length));
  // Only this command is made to refuse, so that the panel commands still reach the scripted review service.
  await editor.run((vscode) => {
    const ourApi = require('node:module').createRequire(`${vscode.extensions.getExtension('local.copilot-review-reader').extensionPath}/dist/extension.cjs`)('vscode');
    const { executeCommand } = ourApi.commands;
    ourApi.commands.executeCommand = (command, ...args) => command === 'github.copilot.chat.codeReview.run'
      ? Promise.resolve({ type: 'error', reason: 'Code review is not enabled for this account.' })
      : executeCommand(command, ...args);
  });
});
after(async () => {
  await editor?.stop();
  copilot.stop();
});

const open = async () => brief((await editor.tool('getReviewComments', { source: 'local' })).value);
const review = async (input) => (await editor.tool('startReview', input)).value;

test('a branch review fails at once and names the cure', async () => {
  repository.edit('a.js', (text) => text.replace('compute(10)', 'changed(10)'));
  for (const waitForComments of [true, false]) {
    const { status, error } = await review({ scope: 'branch', waitForComments });
    assert.equal(status, 'failed');
    assert.match(error, /use scope "all"/);
  }
});

test("falling back erases nothing from Copilot's panel, and never sends the dump", async () => {
  copilot.review = () => [{ path: 'a.js', line: 10, body: 'First review.' }];
  assert.deepEqual(brief((await review()).comments), ['a.js:10 exact First review.']);
  await editor.command('review-reader.dumpComments');
  const excluded = repository.read('.git/info/exclude');

  repository.git('commit', '-qm', 'first', 'a.js');
  repository.edit('b.js', (text) => text.replace('compute(5)', 'changed(5)'));
  copilot.review = () => [{ path: 'b.js', line: 5, body: 'Second review.' }];
  assert.equal((await review()).commentsFound, 1);
  assert.deepEqual(copilot.reviews.at(-1).headFileContents.map(({ path }) => path), ['b.js']);
  assert.equal(repository.read('.git/info/exclude'), excluded);
  assert.deepEqual(await open(), ['a.js:10 exact First review.', 'b.js:5 exact Second review.']);
  await until('each comment once in the panel', async () => (await editor.commentRows()).length === 2);

  await editor.command('github.copilot.chat.review.discardAll');
  assert.deepEqual(await open(), ['a.js:10 exact First review.']);
});

test('a review that waits on a dialog ends as timedOut', async () => {
  copilot.review = () => [];
  const { success, status, error } = await review();
  assert.deepEqual([success, status], [false, 'timedOut']);
  assert.match(error, /waits on a dialog/);
  assert.deepEqual(await open(), ['a.js:10 exact First review.']);
});
