// What the editor shows stays true while files, branches and GitHub change under it, in each version of VS Code.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, afterEach, before, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Editor, until } from '../support/editor.ts';
import { GitHub } from '../support/github.ts';
import { gh } from '../support/headless.ts';
import { personAt } from '../support/person.ts';
import { numbered, Repository, temporaryFolder } from '../support/repository.ts';
import { threadOn } from '../support/scenarios.ts';

const DOWN = { status: 500, body: { message: 'Down.' } };
const HTML = `Seen in the browser
and on a phone.

<img width="300" alt="the broken page" src="https://images.invalid/page.png">

<p>In a paragraph, a List<T>.</p>
<table><tr><th>Size</th></tr><tr><td>In a cell</td></tr></table>
<details><summary>In a summary</summary>In the details</details>

<ol><li>10<sup>3</sup></li></ol><blockquote>Quoted</blockquote>`;

for (const version of ['newest', 'next', 'oldest']) {
  describe(version, () => {
    let editor, github, repository, ghLink, run;
    const { bar, barSays, widget, sideBar, row, rows, outline, configure, pick, open, press, hoverAndPress, goTo, linesWith } = personAt(() => editor);
    async function marked(selector, lines, leastWidth) {
      await until('the marks', async () => String(await linesWith(selector, leastWidth)) === String(lines), 15).catch(() => undefined);
      assert.deepEqual(await linesWith(selector, leastWidth), lines);
    }
    const markers = (...lines) => marked('.comment-thread-unresolved', lines);
    const problems = () => editor.run((vscode) => vscode.languages.getDiagnostics().flatMap(([, list]) => list.filter(({ source }) => /Failed check/.test(source))).length);

    before(async () => {
      repository = Repository.create({ 'a.txt': numbered(26), 'b.txt': numbered(12, 'other'), 'logo.png': fs.readFileSync('media/icon.png') });
      const baseRefOid = repository.head;
      const headRefOid = repository.commit({ 'new.txt': 'new\n' });
      const onFile = (path, body) => ({ ...threadOn(repository, 'a.txt', 1, { body, diffHunk: '' }), path, subjectType: 'FILE', line: null, originalLine: null });
      github = await GitHub.start([], repository.root);
      github.addPull({
        number: 7, headRefName: 'topic', headRefOid, baseRefOid,
        reviewThreads: [
          ...[3, 8, 13, 18, 23].map((line) => threadOn(repository, 'a.txt', line, `About value${line}.`)),
          threadOn(repository, 'b.txt', [7, 9], HTML), onFile('new.txt', 'Is this file needed?'), onFile('logo.png', 'The logo is blurred.'),
        ],
      });
      [run] = github.setChecks(headRefOid, [{ name: 'test', conclusion: 'FAILURE', annotations: [{ path: 'b.txt', line: 1, message: 'Unused.' }] }]);
      repository.git('remote', 'remove', 'origin');
      ghLink = path.join(temporaryFolder(), 'gh');
      editor = await Editor.start({ folder: repository.root, version, env: github.env });
      // Without the Git extension, which looks only while the window has focus.
      const settings = { 'files.autoSave': 'off', 'comments.openView': 'never', 'git.enabled': false, 'reviewReader.ghPath': ghLink };
      for (const [name, value] of Object.entries(settings)) await until(name, () => configure(name, value).then(() => true));
      await editor.command('workbench.action.closeAuxiliaryBar');
    });
    afterEach((t) => t.passed || editor.screenshot(`${version}-failed-${t.name.split(' ', 3).join('-')}`));
    after(async () => {
      await editor?.stop();
      github.stop();
    });

    test('a remote that is added and a gh that is installed are noticed with no click', async () => {
      await until('the extension', () => editor.run((vscode) => vscode.extensions.getExtension('local.copilot-review-reader').isActive));
      await sleep(3000);
      assert.equal(await bar().count(), 0);
      repository.git('remote', 'add', 'origin', 'https://github.com/acme/widgets.git');
      await barSays(/could not be read/);
      await editor.arrangeSideBar();
      await sideBar().getByText(/gh\) was not found/).waitFor();
      await editor.screenshot(`${version}-no-gh`);
      fs.symlinkSync(gh, ghLink);
      await barSays(/8 unanswered/);
      await sideBar().getByText(/not found/).waitFor({ state: 'hidden' });
    });

    test('threads keep to their code when a file is written from outside, and through cut and paste', async () => {
      await open('About value13');
      await editor.command('workbench.action.collapseAllComments');
      await editor.command('cursorTop');
      await markers(3, 8, 13, 18, 23);
      repository.edit('a.txt', (text) => text.replace('compute(5)', 'five()').replace('compute(20);\n', 'compute(20);\nadded();\n'));
      await markers(3, 8, 13, 18, 24);

      await goTo('About value13');
      await editor.page.locator('.editor-instance .view-line', { hasText: 'value14' }).click();
      await editor.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
      await editor.page.keyboard.press('Control+a');
      await editor.page.keyboard.press('Control+x');
      await until('the paste', async () => {
        if (await editor.run((vscode) => vscode.window.activeTextEditor.document.getText() === '')) await editor.page.keyboard.press('Control+v');
        await sleep(1500);
        return editor.run((vscode) => vscode.window.activeTextEditor.document.lineCount > 1);
      }, 15);
      await editor.command('cursorTop');
      await editor.command('workbench.action.files.save');
      assert.match(repository.read('a.txt'), /added/);
      await until('the open thread below its line', async () => {
        const [line, thread] = [await editor.page.locator('.editor-instance .view-line', { hasText: 'value13' }).boundingBox(), await widget('About value13').boundingBox()];
        return thread.y > line.y && thread.y < line.y + 3 * line.height;
      }, 15);
      await editor.screenshot(`${version}-pasted`);
      await editor.command('workbench.action.collapseAllComments');
      await markers(3, 8, 13, 18, 24);
    });

    test('HTML and line breaks are shown, and a range is marked to its end', async () => {
      const thread = await open('Seen in the browser');
      assert.match(await thread.innerText(), /browser\nand on a phone[^]*Image: the broken page[^]*In a paragraph, a List<T>[^]*In a cell[^]*In a summary\s+In the details/);
      assert.equal(await thread.locator('.comment-body img').count(), 0);
      assert.deepEqual((await thread.locator('ol, blockquote').allTextContents()).map((text) => text.trim()), ['10³', 'Quoted']);
      await marked('.comment-thread-range', [7, 8, 9], 50);
      await editor.screenshot(`${version}-html`);
    });

    test('a thread on a whole file says so, and one on an image opens and leads to the image', async () => {
      assert.match(await (await open('Is this file needed')).innerText(), /Thread on the whole file/);
      await goTo('The logo is blurred');
      await press(widget('The logo is blurred'), 'Open the File');
      await editor.page.locator('.tab.active', { hasText: 'logo.png' }).waitFor();
    });

    test('in an outage the problems stay, and nothing reads as "no comments"', async () => {
      github.intercept = ({ query }) => query.includes('query FailedRuns') ? DOWN : undefined;
      run.title = 'Changed, so that it is asked about again';
      await hoverAndPress(sideBar().locator('.pane-header'), 'Refresh the Review');
      await sideBar().getByText(/annotations.*incomplete/).waitFor();
      assert.equal(await problems(), 1);

      github.intercept = () => DOWN;
      await pick('Show all comments as text');
      const shown = await until('the output', () => editor.run((vscode) => vscode.workspace.textDocuments.map((one) => one.getText()).find((text) => text.includes('Debug log'))));
      assert.match(shown, /^The comments could not be read\.\n.*HTTP 500/);
      await editor.command('workbench.action.closePanel');
      await pick('Refresh');
      await barSays(/could not be read/);
      await row('About value13').waitFor();
      await editor.screenshot(`${version}-outage`);
    });

    test('another branch or detached commit takes all away while GitHub hangs, and no late answer brings it back', async () => {
      for (const [from, to, then] of [['topic', 'main', /no pull request/], [repository.head, `${repository.head}~`, /could not be read/]]) {
        github.intercept = () => undefined;
        repository.git('checkout', '-qf', from);
        await sleep(1000);
        await pick('Refresh');
        await barSays(/8 unanswered/);
        let release;
        const released = new Promise((resolve) => { release = resolve; });
        const asked = new Promise((resolve) => { github.intercept = () => { resolve(); return released; }; });
        await pick('Refresh');
        await asked;
        repository.git('checkout', '-qf', to);
        await barSays(/Reading the review/);
        await until('nothing', async () => await rows() === '' && await problems() === 0 && String(await outline()) === 'Reading the review', 10);
        release();
        await barSays(then);
        assert.equal(await rows(), '');
      }
    });

    test('under a rate limit, `never` hides all', async () => {
      repository.git('checkout', '-qf', 'topic');
      await barSays(/8 unanswered/);
      github.intercept = () => ({ status: 403, headers: { 'retry-after': '900' }, body: { message: 'You have exceeded a secondary rate limit.' } });
      await pick('Refresh');
      await barSays(/could not be read/);
      await configure('reviewReader.showPullRequestComments', 'never');
      await until('nothing', async () => await rows() === '' && await problems() === 0 && await bar().count() === 0 && await sideBar().count() === 0, 10);
    });
  });
}
