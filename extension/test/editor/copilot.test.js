// The packaged extension beside the real Copilot Chat and gh.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, before, beforeEach, describe, test } from 'node:test';
import { CopilotService } from '../support/copilot-service.ts';
import { Editor, until } from '../support/editor.ts';
import { GitHub } from '../support/github.ts';
import { dist } from '../support/headless.ts';
import { saveFixture } from '../support/recorder.ts';
import { numbered, Repository, scratch } from '../support/repository.ts';
import { threadOn } from '../support/scenarios.ts';
import { brief, suggest } from '../support/text.ts';

for (const version of ['newest', 'next']) {
  describe(version, () => {
    const repository = Repository.create({ 'a.js': numbered(30), 'b.js': numbered(30, 'other') });
    const start = repository.head;
    let editor, copilot, github, pull;

    before(async () => {
      [copilot, github] = await Promise.all([CopilotService.start(), GitHub.start()]);
      pull = github.addPull({ number: 7, headRefName: 'topic' });
      editor = await Editor.start({
        folder: repository.root, version,
        env: { ...copilot.env, ...github.env },
        settings: { ...copilot.settings, 'reviewReader.confirmWrites': false, 'files.autoSave': 'off' },
      });
      await editor.enableCopilot();
    });
    after(async () => {
      await editor?.stop();
      copilot.stop();
      github.stop();
    });
    beforeEach(async () => {
      await editor.run(async (vscode) => {
        await vscode.commands.executeCommand('github.copilot.chat.review.discardAll');
        for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) await document.save();
        await vscode.commands.executeCommand('workbench.action.closeAllEditors');
      });
      repository.git('reset', '-q', '--hard', start);
      repository.git('clean', '-qfd');
      fs.rmSync(repository.path('.git/review-reader.json'), { force: true });
      pull.reviewThreads.length = copilot.reviews.length = 0;
      copilot.review = () => [];
    });

    const read = (input) => editor.tool('getReviewComments', input);
    const review = async (input) => (await editor.tool('startReview', input)).value;
    const change = (file, line) => repository.edit(file, (text) => text.replace(`compute(${line})`, `changed(${line})`));
    const dialogs = () => editor.page.locator('.monaco-dialog-box').count();

    /** As the user would, from Copilot's own button. */
    async function reviewInPanel(command, file, comments) {
      copilot.review = () => comments;
      await until('the document to catch up', () => editor.run(async (vscode, path, text) =>
        (await vscode.workspace.openTextDocument(path)).getText() === text, repository.path(file), repository.read(file)));
      await editor.run(async (vscode, command) => {
        await vscode.extensions.getExtension('vscode.git').exports.getAPI(1).repositories[0].status();
        await vscode.commands.executeCommand(`github.copilot.chat.review.${command}`);
      }, command);
    }

    const typeInto = (file, text) => editor.run(async (vscode, path, text) => {
      const shown = await vscode.window.showTextDocument(vscode.Uri.file(path));
      await shown.edit((edit) => edit.insert(new vscode.Position(0, 0), text));
    }, repository.path(file), text);

    test('with no review open, it says so', async () => {
      const { value, note } = await read({ source: 'local' });
      assert.deepEqual(value, []);
      assert.match(note, /No Copilot review is open/);
    });

    test('bad input names the field and the allowed values', async () => {
      await assert.rejects(read({ source: 'github' }), /`source` must be one of "all", "local", "pr"/);
      await assert.rejects(review({ scope: 'everything', waitForComments: false }), /`scope` must be one of "all", "staged", "unstaged", "branch"/);
    });

    test('a read gives the comments of both sources', async () => {
      github.addThread(pull, threadOn(repository, 'b.js', 3, 'From GitHub.'));
      change('a.js', 10);
      await reviewInPanel('changes', 'a.js', [{ path: 'a.js', start_line: 9, line: 10, body: suggest('From Copilot.', 'one();\ntwo();') }]);
      const { value: comments } = await read();
      assert.deepEqual(brief(comments), ['a.js:9-10 exact From Copilot.', 'b.js:3 exact From GitHub.']);
      assert.deepEqual([comments[0].suggestion, comments[0].severity], ['one();\ntwo();', undefined]);

      const { recording, graph } = await editor.run((_, dist, folder) => probe.readLocal(dist, folder), dist, repository.root);
      assert.doesNotMatch(JSON.stringify([recording, graph]), /made-up|127\.0\.0\.1/);
      saveFixture(version === 'next' ? 'copilot-0.79-automation-mode' : 'copilot-automation-mode', scratch, recording, graph);
    });

    test('both sources follow an edit on disk and an edit in an unsaved buffer', async () => {
      for (const file of ['a.js', 'b.js']) github.addThread(pull, threadOn(repository, file, 20, 'From GitHub.'));
      change('a.js', 10);
      change('b.js', 10);
      await reviewInPanel('changes', 'a.js', ['a.js', 'b.js'].map((path) => ({ path, line: 10, body: 'From Copilot.' })));
      await typeInto('b.js', '// 1\n// 2\n');
      repository.edit('a.js', (text) => `// 1\n// 2\n// 3\n${text}`);
      assert.deepEqual(brief((await read()).value), [
        'a.js:13 exact From Copilot.', 'a.js:23 exact From GitHub.', 'b.js:12 exact From Copilot.', 'b.js:22 exact From GitHub.',
      ]);
    });

    test("the comments of Copilot's own staged review are mapped from the index", async () => {
      change('a.js', 10);
      repository.git('add', 'a.js');
      repository.edit('a.js', (text) => `// 1\n// 2\n// 3\n${text}`);
      await reviewInPanel('stagedChanges', 'a.js', [{ path: 'a.js', line: 10, body: 'Staged.' }]);
      assert.deepEqual(brief((await read({ source: 'local' })).value), ['a.js:13 exact Staged.']);
      repository.git('add', 'a.js');
      assert.deepEqual(brief((await read({ source: 'local' })).value), ['a.js:13 exact Staged.']);
    });

    test("resolving takes a comment out of Copilot's panel", async () => {
      change('a.js', 10);
      await reviewInPanel('changes', 'a.js', [{ path: 'a.js', line: 10, body: 'First.' }, { path: 'a.js', line: 11, body: 'Second.' }]);
      const [first] = (await read()).value;
      assert.equal((await editor.tool('resolveComments', { items: [{ id: first.id }] })).value[0].status, 'resolved');
      assert.deepEqual(brief((await read()).value), ['a.js:11 exact Second.']);
      await until('the panel', async () => /^[^|]*Second[^|]*$/.test((await editor.commentRows()).join('|')));
    });

    test('a review sends the text that was just written, and a clean one returns with no dialog', async () => {
      assert.equal((await review()).status, 'nothingToReview');
      assert.equal(copilot.reviews.length, 0);
      await editor.run((vscode, path) => vscode.window.showTextDocument(vscode.Uri.file(path)).then(() => true), repository.path('a.js'));
      for (const line of [1, 2, 3]) {
        change('a.js', line);
        const result = await review();
        assert.deepEqual([result.success, result.status, result.commentsFound], [true, 'completed', 0]);
        assert.deepEqual(copilot.reviews.at(-1), {
          type: 'pull-request', headFileContents: [{ path: 'a.js', content: repository.read('a.js') }], baseFileContents: [{ path: 'a.js', content: numbered(30) }],
        });
      }
      assert.equal(await dialogs(), 0);
    });

    test('a staged review of a partly staged file reviews the index', async () => {
      change('a.js', 10);
      repository.git('add', 'a.js');
      const staged = repository.read('a.js');
      repository.edit('a.js', (text) => `// 1\n${text}`);
      copilot.review = ({ headFileContents: [{ path }] }) => [{ path, line: 10, body: 'Staged.' }];
      assert.deepEqual(brief((await review({ scope: 'staged' })).comments), ['a.js:11 exact Staged.']);
      assert.equal(copilot.reviews[0].headFileContents[0].content, staged);
    });

    test('a quota error is a failure that erases nothing', async () => {
      change('a.js', 10);
      copilot.review = () => [{ path: 'a.js', line: 10, body: 'Kept.' }];
      await review();
      copilot.review = () => 402;
      const result = await review();
      assert.deepEqual([result.success, result.status], [false, 'failed']);
      assert.match(result.error, /quota/);
      assert.deepEqual(brief((await read()).value), ['a.js:10 exact Kept.']);
    });

    test('without waiting, #reviewComments tells how the review is going', async () => {
      change('a.js', 10);
      let finish;
      copilot.review = () => new Promise((resolve) => { finish = resolve; });
      assert.equal((await review({ waitForComments: false })).status, 'started');
      assert.match((await read()).note, /still running/);
      await until('the request', () => finish);
      finish([{ path: 'a.js', line: 10, body: 'Later.' }]);
      await until('the end', async () => /ended as completed/.test((await read()).note));
      assert.deepEqual(brief((await read()).value), ['a.js:10 exact Later.']);
    });

    test('suggestions keep line ends, BOM and encoding, save only clean files, and undo as one', async () => {
      const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
      const latin1 = Buffer.from('caf\xe9();\nold();\n', 'latin1');
      repository.write({ 'crlf.js': '\uFEFFfirst();\r\nold();\r\nlast();', 'wide.js': utf16('café();\nold();\n'), 'latin.js': latin1, 'dirty.js': 'first();\nold();\n' });
      copilot.review = ({ headFileContents }) => [
        ...headFileContents.map(({ path }) => ({ path, line: 2, body: suggest('Replace.', 'one();\ntwo();') })),
        { path: 'crlf.js', line: 3, body: suggest('End.', 'end();') },
      ];
      const { comments } = await review();
      await typeInto('dirty.js', '// typed\n');
      const ids = comments.map(({ id }) => id).reverse();
      const outcomes = async () => (await editor.tool('applySuggestions', { ids })).value.map(({ file, status }) => `${file} ${status}`).sort();
      assert.deepEqual(await outcomes(), ['crlf.js applied', 'crlf.js applied', 'dirty.js applied', 'latin.js refused', 'wide.js applied']);
      assert.deepEqual(await outcomes(), ['crlf.js alreadyApplied', 'crlf.js alreadyApplied', 'dirty.js alreadyApplied', 'latin.js refused', 'wide.js alreadyApplied']);

      assert.equal(repository.read('crlf.js'), '\uFEFFfirst();\r\none();\r\ntwo();\r\nend();');
      assert.deepEqual(fs.readFileSync(repository.path('wide.js')), utf16('café();\none();\ntwo();\n'));
      assert.deepEqual(fs.readFileSync(repository.path('latin.js')), latin1);
      assert.equal(repository.read('dirty.js'), 'first();\nold();\n');
      const textOf = (file) => editor.run(async (vscode, path) => (await vscode.workspace.openTextDocument(path)).getText(), repository.path(file));
      assert.equal(await textOf('dirty.js'), '// typed\nfirst();\none();\ntwo();\n');

      await editor.run((vscode, path) => vscode.window.showTextDocument(vscode.Uri.file(path)).then(() => true), repository.path('dirty.js'));
      await editor.command('undo');
      await until('the undo', async () => await textOf('crlf.js') === 'first();\r\nold();\r\nlast();');
    });

    test('our comments show in the panel with a diff, Apply and Dismiss, and survive a reload', async () => {
      change('a.js', 10);
      copilot.review = () => [{ path: 'a.js', line: 10, body: suggest('Name it better.', 'const total = changed(10);') }, { path: 'a.js', line: 25, body: 'Is this needed?' }];
      await review();
      await editor.reload();
      await until('the panel', async () => (await editor.commentRows()).length === 2);

      await editor.page.locator('.comments-panel').getByText('Name it better.').click();
      const widget = editor.page.locator('.review-widget', { hasText: 'Name it better.' });
      await widget.getByText('const total = changed(10);').waitFor();
      await editor.screenshot(`${version}-panel`);
      await widget.getByRole('button', { name: 'Apply' }).click();
      await until('the edit', () => repository.read('a.js').includes('const total = changed(10);'));

      await editor.page.locator('.comments-panel').getByText('Is this needed?').click();
      const dismiss = async () => {
        await editor.page.locator('.review-widget', { hasText: 'Is this needed?' }).getByRole('button', { name: 'Dismiss' }).click();
        await until('an empty panel', async () => (await editor.commentRows()).length === 0);
      };
      await editor.clearNotifications();
      await dismiss();
      await editor.page.locator('.notification-toast', { hasText: 'Dismissed: Is this needed?' }).getByRole('button', { name: 'Undo' }).click();
      await editor.page.locator('.comments-panel').getByText('Is this needed?').click();
      await dismiss();
      await editor.clearNotifications();
      await editor.enableCopilot();
    });

    test('the three commands', async () => {
      change('a.js', 10);
      copilot.review = () => [{ path: 'a.js', line: 10, body: 'From the palette.' }];
      const requested = editor.command('review-reader.requestReview');
      await editor.page.locator('.quick-input-list').getByText('Uncommitted changes').click();
      await requested;

      await editor.command('review-reader.dumpComments');
      const [dumped] = JSON.parse(repository.read('.review-comments.json'));
      assert.deepEqual([dumped.line, dumped.code], [10, 'const value10 = changed(10);']);
      await review();
      assert.deepEqual(copilot.reviews.at(-1).headFileContents.map(({ path }) => path), ['a.js']);

      await editor.command('review-reader.showComments');
      await until('the output', () => editor.run((vscode) => vscode.workspace.textDocuments.some((d) => /a\.js:10 {2}copilot[^]*From the palette[^]*Debug log/.test(d.getText()))));
      await editor.screenshot(`${version}-output`);
    });
  });
}
