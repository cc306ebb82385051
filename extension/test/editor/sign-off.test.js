// A person checks what an agent has done overnight, and takes a second look at someone else's pull request, by clicking.
import assert from 'node:assert/strict';
import { after, afterEach, before, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Editor, until } from '../support/editor.ts';
import { VIEWER } from '../support/github-data.ts';
import { afterANight } from '../support/night.ts';
import { personAt } from '../support/person.ts';

for (const version of ['newest', 'next', 'oldest']) {
  describe(version, () => {
    let editor, scene, ids;
    const endings = [];
    const { barSays, widget, pane, row, outline, configure, pick, press, pressOnRow, goTo, toast, unfold, hoverAndPress } = personAt(() => editor);
    const inDiff = (side, text) => editor.page.locator(`.monaco-diff-editor .${side} .view-line`, { hasText: text }).first().waitFor();
    const tab = (text) => editor.page.locator('.tab.active', { hasText: text }).waitFor();
    const searches = () => scene.github.requests.filter(({ query }) => query.includes('search(')).length;

    before(async () => {
      ({ scene, ids } = await afterANight({ after: (end) => endings.push(end) }, '`map` mutates the array.'));
      editor = await Editor.start({ folder: scene.repository.root, version, env: scene.github.env });
      for (const [name, value] of [['comments.openView', 'never'], ['diffEditor.useInlineViewWhenSpaceIsLimited', false]]) await configure(name, value);
      await editor.command('workbench.action.closeAuxiliaryBar');
      await barSays(/needs a sign-off/);
    });
    afterEach(async (t) => {
      if (!t.passed) await editor.screenshot(`${version}-failed-${t.name.split(' ', 3).join('-')}`);
      await editor.command('workbench.action.closeAllGroups');
      await editor.clearNotifications();
    });
    after(async () => {
      await editor?.stop();
      for (const end of endings) await end();
    });

    test('the side bar begins with what to sign off, says why the agent stopped, and groups by outcome', async () => {
      await editor.page.locator('.activitybar [aria-label*="2 to sign off"]').first().click();
      await row('Noted').waitFor();
      assert.match((await outline()).join('\n'), new RegExp([
        '^To sign off ?2', 'Blocking: this rate is stale ?closed with no change at its lines · split.js:20', 'The test "rounds down" is now skipped.*',
        'Needs a sign-off ?#7 Split a bill', 'The agent stopped: needs a sign-off.*', '[^]*Declined ?1', '[^]*Deferred ?1', '[^]*Fixed ?1', 'Noted ?1$',
      ].join('\n')));
      await editor.screenshot(`${version}-first-sight`);
      await editor.arrangeSideBar();
    });

    test('a row opens the comment or the test in its diff, with no request', async () => {
      scene.github.requests.length = 0;
      await row('is now skipped').click({ position: { x: 60, y: 10 } });
      await inDiff('modified', /test\.skip\('rounds/);
      await inDiff('original', /test\('rounds/);
      await unfold(/^\s*Fixed/);
      await goTo('The remainder is dropped');
      await inDiff('original', /fill\(share\)/);
      await editor.page.locator('.monaco-diff-editor .modified .review-widget', { hasText: 'The first shares get it now.' }).waitFor();
      assert.ok(scene.github.requests.length <= 1, 'at most the refresh of this minute');
      for (const [name, theme] of [['dark', 'Default Dark Modern'], ['light', 'Default Light Modern']]) {
        await configure('workbench.colorTheme', theme);
        await editor.screenshot(`${version}-sign-off-${name}`);
      }
      await goTo('Blocking: this rate');
      await tab('split.js since the comment');
      await widget('Fixed in deadbee').waitFor();
    });

    test('the report is a document, whose places lead to the diffs', async () => {
      await editor.page.keyboard.press('F1');
      await editor.page.locator('.quick-input-box input').fill('>Review Reader: Show the Report');
      await editor.page.locator('.quick-input-list .monaco-list-row', { hasText: 'Show the Report' }).click();
      await tab('Report of #7');
      const text = await editor.run((vscode) => vscode.window.activeTextEditor.document.getText());
      assert.match(text, /the agent stopped .*: sign-off[^]*To sign off[^]*Declined 1[^]*Fixed 1/);
      const link = editor.page.locator('.detected-link', { hasText: 'split.test.js' }).first();
      await link.waitFor();
      await editor.screenshot(`${version}-report`);
      await link.click({ modifiers: ['Control'] });
      await inDiff('modified', /test\.skip/);
    });

    test('Accept, its Undo and Reopen change the status for every client', async () => {
      const waivers = async () => ((await scene.status()).waivers ?? []).map(({ kind }) => kind);
      await press(await goTo('Blocking: this rate'), 'Accept');
      await row(/To sign off\s*1/).waitFor();
      assert.deepEqual(await waivers(), ['testsWeakened']);
      await press(toast('Accepted'), 'Undo');
      await row(/To sign off\s*2/).waitFor();
      await pressOnRow('is now skipped', 'Accept');
      await row('is now skipped').waitFor({ state: 'detached' });
      await editor.clearNotifications();
      await pressOnRow('Blocking: this rate', 'Reopen');
      await row('To sign off').waitFor({ state: 'detached' });
      assert.deepEqual([await waivers(), scene.threadOf(ids.closed).isResolved, await scene.verdict()], [[], false, 'needsWork comments awaitingReply']);
    });

    test('one button resolves the older comments, and posts nothing', async () => {
      for (const [author, body] of [['claude[bot]', 'The endpoint has no authentication.'], [VIEWER, 'Rebased on main.']]) scene.github.addComment(scene.pull, { author, body });
      scene.commit({ 'src/more.js': 'more();\n' });
      scene.push();
      scene.github.addComment(scene.pull, { author: 'claude[bot]', body: 'No issues found.' });
      await pick('Refresh');
      const writes = scene.github.writes.length;
      await pressOnRow(/^\s*Older\s*2/, 'Resolve All Older Comments');
      await row(/^\s*Older/).waitFor({ state: 'detached' });
      assert.deepEqual([(await scene.status()).comments.older, scene.github.writes.length], [undefined, writes]);
      await press(toast('Resolved 2 older comments'), 'Undo');
      await row('no authentication').waitFor();
    });

    test('Pull Requests is read only while it is visible, and leads to the changes since a review', async () => {
      const { github, repository } = scene;
      scene.git('checkout', '-qb', 'sams', 'main');
      const reviewed = scene.commit({ 'src/tax.js': 'rate(19);\n', 'src/fee.js': 'fee(1);\n' });
      const headRefOid = scene.commit({ 'src/tax.js': 'rate(21);\n', 'src/fee.js': 'fee(2);\n' });
      scene.git('checkout', '-q', 'topic');
      github.addPull({
        number: 8, title: 'Add tax', author: 'sam', headRefName: 'sams', headRefOid, baseRefOid: repository.git('rev-parse', 'main'),
        reviews: [{ author: VIEWER, body: '', state: 'CHANGES_REQUESTED', commit: reviewed }],
      });
      assert.equal(searches(), 0);
      await pane('Pull Requests').locator('.pane-header').click({ position: { x: 40, y: 10 } });
      await pressOnRow(/#8 Add tax.*pushed since your review/, 'Changes Since My Review');
      await tab('Changes since your review of #8');
      for (const text of [/rate\(21\)/, /fee\(2\)/]) await inDiff('modified', text);
      await editor.screenshot(`${version}-inbox`);
      await row('#8 Add tax').click({ position: { x: 60, y: 10 } });
      await tab('Report of #8');

      github.intercept = ({ query }) => query.includes('search(') ? { status: 500, body: { message: 'Down.' } } : undefined;
      await hoverAndPress(pane('Pull Requests').locator('.pane-header'), 'Refresh the Pull Requests');
      await until('the failure', async () => /search .* failed.*HTTP 500/.test(await pane('Pull Requests').innerText()), 30);
      await editor.command('workbench.action.closeSidebar');
      const before = searches();
      repository.git('update-ref', 'refs/remotes/origin/topic', 'HEAD');
      await sleep(4000);
      assert.equal(searches(), before);
    });
  });
}
