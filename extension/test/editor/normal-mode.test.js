// The real Copilot Chat as users run it, where its objects are wired differently. It is signed out, so it cannot review.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Editor } from '../support/editor.ts';
import { dist } from '../support/headless.ts';
import { saveFixture } from '../support/recorder.ts';
import { numbered, Repository, scratch } from '../support/repository.ts';
import { brief } from '../support/text.ts';

test("the search finds Copilot's review service in normal mode", async (t) => {
  const repository = Repository.create({ 'a.js': numbered(30) });
  const editor = await Editor.start({ folder: repository.root });
  t.after(editor.stop);
  await editor.enableCopilot();
  assert.match((await editor.tool('getReviewComments', { source: 'local' })).note, /No Copilot review is open/);

  const { recording, graph } = await editor.run(async (vscode, dist, folder) => {
    await probe.readLocal(dist, folder);
    const document = await vscode.workspace.openTextDocument(`${folder}/a.js`);
    probe.reviewService.addReviewComments([{
      request: { source: 'vscodeCopilotChat' }, uri: document.uri, range: new vscode.Range(4, 6, 5, 12), document: { _text: document.getText() },
      body: new vscode.MarkdownString('Added to the real service by the test.'), kind: 'bug', severity: 'high', skipSuggestion: true,
    }]);
    return probe.readLocal(dist, folder);
  }, dist, repository.root);
  const { value } = await editor.tool('getReviewComments', { source: 'local' });
  assert.deepEqual([brief(value), value[0].column, value[0].severity], [['a.js:5-6 exact Added to the real service by the test.'], 7, 'major']);
  saveFixture('copilot-normal-mode', scratch, recording, graph);
});
