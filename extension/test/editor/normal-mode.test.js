// The real Copilot Chat as users run it, where its objects are wired differently. It is signed out, so it cannot review.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Editor } from '../support/editor.ts';
import { dist } from '../support/headless.ts';
import { saveFixture } from '../support/recorder.ts';
import { numbered, Repository, scratch } from '../support/repository.ts';
import { brief } from '../support/text.ts';

/** Asks Copilot's registry for the review service, as signing in does, and adds a comment to it. */
async function addComment(vscode, folder) {
  const registry = probe.findInCopilot((object) => Object.hasOwn(object, '_servicesToMaybeDispose') && !object._parent);
  const id = [...registry._services._entries.keys()].find((key) => String(key) === 'IReviewService');
  const document = await vscode.workspace.openTextDocument(`${folder}/a.js`);
  registry.invokeFunction((services) => services.get(id)).addReviewComments([{
    request: { source: 'vscodeCopilotChat' }, uri: document.uri, range: new vscode.Range(4, 6, 5, 12), document: { _text: document.getText() },
    body: new vscode.MarkdownString('Added to the real service by the test.'), kind: 'bug', severity: 'high', skipSuggestion: true,
  }]);
}

for (const [version, fixture] of [['newest', 'copilot-normal-mode'], ['next', 'copilot-0.79-normal-mode']]) {
  test(`${version}: the panel is empty while Copilot is signed out, and the search then finds its review service`, async (t) => {
    const repository = Repository.create({ 'a.js': numbered(30) });
    const editor = await Editor.start({ folder: repository.root, version });
    t.after(editor.stop);
    async function record(name) {
      const { recording, graph } = await editor.run((_, dist, folder) => probe.readLocal(dist, folder), dist, repository.root);
      saveFixture(name, scratch, recording, graph);
    }

    await editor.enableCopilot();
    assert.match((await editor.tool('getReviewComments', { source: 'local' })).note, /No Copilot review is open/);
    if (version === 'next') await record('copilot-0.79-signed-out');

    await editor.run(addComment, repository.root);
    const { value } = await editor.tool('getReviewComments', { source: 'local' });
    assert.deepEqual([brief(value), value[0].column, value[0].severity], [['a.js:5-6 exact Added to the real service by the test.'], 7, 'major']);
    await record(fixture);
  });
}
