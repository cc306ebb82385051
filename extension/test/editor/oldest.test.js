// The packaged extension in VS Code 1.96, on Node 18, with no Copilot and the default settings.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { Editor } from '../support/editor.ts';
import { GitHub } from '../support/github.ts';
import { numbered, Repository } from '../support/repository.ts';
import { threadOn } from '../support/scenarios.ts';
import { brief, suggest } from '../support/text.ts';

const repository = Repository.create({ 'a.js': numbered(30) });
let editor, github, pull;

before(async () => {
  github = await GitHub.start();
  pull = github.addPull({ number: 7, headRefName: 'topic', reviewThreads: [threadOn(repository, 'a.js', 3, suggest('Rename it.', 'const three = 3;'))] });
  editor = await Editor.start({ folder: repository.root, version: 'oldest', env: github.env });
});
after(async () => {
  await editor?.stop();
  github.stop();
});

/** Calls a tool, checks what its dialog shows, and presses a button. */
async function confirmed(name, input, shows, button) {
  const calling = editor.tool(name, input).catch((error) => error);
  const dialog = editor.page.locator('.monaco-dialog-box');
  assert.match(await dialog.innerText(), shows);
  await dialog.getByRole('button', { name: button }).click();
  return calling;
}

test('it reads the pull request and the dump, and says that Copilot is absent', async () => {
  repository.write({ '.review-comments.json': JSON.stringify([{ file: 'a.js', line: 8, body: 'Dumped.', code: 'const value9 = compute(9);' }]) });
  const { value, note } = await editor.tool('getReviewComments');
  assert.deepEqual(brief(value), ['a.js:3 exact Rename it.', 'a.js:9 exact Dumped.']);
  assert.match(note, /less than a minute old[^]*Copilot is absent/);
});

test('a review fails with the reason', async () => {
  repository.write({ 'new.js': 'added();\n' });
  assert.match((await editor.tool('startReview')).value.error, /Copilot is absent/);
});

test('both write tools ask first, and show what they will do', async () => {
  const [{ id }] = (await editor.tool('getReviewComments', { source: 'pr' })).value;
  await confirmed('applySuggestions', { ids: [id] }, /\+ const three = 3;/, 'Cancel');
  assert.equal(repository.read('a.js'), numbered(30));
  await confirmed('applySuggestions', { ids: [id] }, /\+ const three = 3;/, 'Yes');
  assert.match(repository.read('a.js'), /const three = 3;/);

  await confirmed('resolveComments', { items: [{ id, reply: 'Renamed.' }] }, /Resolve on GitHub[^]*Renamed\./, 'Cancel');
  assert.deepEqual(github.writes, []);
  await confirmed('resolveComments', { items: [{ id, reply: 'Renamed.' }] }, /Renamed\./, 'Yes');
  assert.equal(pull.reviewThreads[0].isResolved, true);
});

test('a file that VS Code does not watch is reloaded before an edit', async () => {
  await editor.run((vscode) => vscode.workspace.getConfiguration('files').update('watcherExclude', { '**/unwatched/**': true }, true));
  repository.commit({ 'unwatched/b.js': numbered(9) });
  const thread = github.addThread(pull, threadOn(repository, 'unwatched/b.js', 5, suggest('Shorter.', 'five();')));
  await editor.run((vscode, path) => vscode.workspace.openTextDocument(path).then(() => true), repository.path('unwatched/b.js'));
  repository.edit('unwatched/b.js', (text) => `// new\n${text}`);
  await confirmed('applySuggestions', { ids: [`pr:${thread.comments[0].fullDatabaseId}`] }, /five/, 'Yes');
  assert.equal(repository.read('unwatched/b.js'), `// new\n${numbered(9).replace(/.*value5.*/, 'five();')}`);
  thread.isResolved = true;
});

test("an outsider's suggestion asks even when confirmWrites is off", async () => {
  await editor.run((vscode) => vscode.workspace.getConfiguration('reviewReader').update('confirmWrites', false, true));
  github.addThread(pull, threadOn(repository, 'a.js', 20, { body: suggest('Trust me.', 'evil();'), author: 'drifter', authorAssociation: 'NONE' }));
  const [{ id }] = (await editor.tool('getReviewComments', { source: 'pr' })).value;
  await confirmed('applySuggestions', { ids: [id] }, /outside the repository[^]*evil\(\)/, 'Cancel');
  assert.doesNotMatch(repository.read('a.js'), /evil/);
});
