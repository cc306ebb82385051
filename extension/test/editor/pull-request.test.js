// The pull request as a person sees it, and every action on it by clicking, in each version of VS Code.
import assert from 'node:assert/strict';
import { after, afterEach, before, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { CopilotService } from '../support/copilot-service.ts';
import { Editor, until } from '../support/editor.ts';
import { personAt } from '../support/person.ts';
import { reviewedCart } from '../support/reviewed-cart.ts';
import { threadOn } from '../support/scenarios.ts';
import { withDiff } from '../support/text.ts';

const GITHUBS_EXTENSION = 'GitHub.vscode-pull-request-github';

for (const version of ['newest', 'next', 'oldest']) {
  describe(version, () => {
    let editor, copilot, github, pull, repository;
    const { bar, barSays, widget, rows, configure, pick, open, press, type, hoverAndPress } = personAt(() => editor);

    before(async () => {
      ({ github, pull, repository } = await reviewedCart());
      copilot = await CopilotService.start();
      editor = await Editor.start({
        folder: repository.root, version, standIns: version === 'oldest' ? [GITHUBS_EXTENSION] : [], env: { ...copilot.env, ...github.env },
        settings: { ...copilot.settings, 'files.autoSave': 'off', 'comments.openView': 'never' },
      });
      if (version !== 'oldest') await editor.enableCopilot();
    });
    afterEach((t) => t.passed || editor.screenshot(`${version}-failed-${t.name.split(' ', 3).join('-')}`));
    after(async () => {
      await editor?.stop();
      copilot.stop();
      github.stop();
    });

    test('threads, findings, general comments, checks and the state show with nobody asking', async () => {
      await barSays(/6 unanswered · needs work/);
      assert.match(await bar().locator('a').getAttribute('aria-label'), /#7 Add a cart[^]*1 check failed/);
      await until('the Comments panel', async () => /past the end[^]*quantity[^]*strict equality[^]*never used/.test(await rows()));
      const problems = await editor.run((vscode) => vscode.languages.getDiagnostics().flatMap(([, list]) => list.filter(({ source }) => /Failed check/.test(source)).map(({ message, range }) => [message, range.start.line + 1])));
      assert.deepEqual(problems, [["'sum' can be NaN.", 4]]);
      assert.equal(await editor.page.locator('.notification-toast', { hasText: 'Review Reader' }).count(), 0);

      await bar().click();
      await editor.screenshot(`${version}-list`);
      await editor.page.keyboard.press('Escape');
      await pick('Show the review in the side bar');
      await editor.arrangeSideBar();
      await editor.command('workbench.action.closePanel');
      if (version !== 'oldest') await editor.command('workbench.action.closeAuxiliaryBar');
      for (const [name, theme] of [['dark', 'Default Dark Modern'], ['light', 'Default Light Modern']]) {
        await configure('workbench.colorTheme', theme);
        await open('This ignores the quantity');
        await editor.screenshot(`${version}-${name}`);
      }
      await editor.command('workbench.action.closeSidebar');
    });

    test('a body loads no image and runs no command', async () => {
      const thread = await open('Try my version');
      assert.match(await thread.innerText(), /untrusted[^]*Try my version[^]*Click here/);
      assert.equal(await thread.locator('.comment-body img, a[data-href^="command:"]').count(), 0);
    });

    test('threads follow edits, with no request', async () => {
      await open('Use strict equality');
      github.requests.length = 0;
      await editor.run((vscode) => vscode.window.activeTextEditor.edit((edit) => edit.insert(new vscode.Position(0, 0), '// Prices are in cents.\n\n')));
      await until('the new line', async () => /strict equality[^\n]*\s*\[Ln 12\]/.test(await rows()), 20);
      assert.ok(github.requests.length <= 2, 'at most the refresh of this minute');
      await editor.command('workbench.action.files.save');
      await editor.command('workbench.action.closePanel');
    });

    test('Preview shows a diff, and Apply edits the file; an untrusted one asks first', async () => {
      await press(await open('This ignores the quantity'), 'Preview the Suggestion');
      await editor.page.locator('.monaco-diff-editor .modified').getByText('quantity').first().waitFor();
      await editor.screenshot(`${version}-preview`);
      await press(editor.page.locator('.editor-actions'), 'Apply');
      await until('the edit', () => repository.read('cart.js').includes('* items[i].quantity'));
      await editor.page.locator('.monaco-diff-editor').waitFor({ state: 'hidden' });

      await press(await open('Try my version'), 'Apply');
      await editor.page.locator('.monaco-dialog-box', { hasText: 'untrusted author' }).getByRole('button', { name: 'Cancel' }).click();
      await sleep(500);
      assert.doesNotMatch(repository.read('cart.js'), /mine\(\)/);
    });

    test('a failed reply keeps what was typed, and can be sent again', async () => {
      const thread = await open('Use strict equality');
      github.intercept = ({ url }) => url.endsWith('/replies') ? { status: 422, body: { message: 'Try later.' } } : undefined;
      await type(thread, 'Will do');
      await press(thread, 'Reply');
      const draft = thread.locator('.review-comment', { hasText: 'not posted' });
      await draft.getByText('Will do').waitFor();
      await editor.screenshot(`${version}-draft`);
      await editor.clearNotifications();
      github.intercept = () => undefined;
      await hoverAndPress(draft, 'Send');
      await until('the reply', () => pull.reviewThreads[2].comments[1]?.body === 'Will do');
      await barSays(/5 unanswered/);
      await draft.waitFor({ state: 'detached' });
    });

    test('Resolve is refused for a reply that is not on screen yet', async () => {
      const thread = await open('This ignores the quantity');
      github.addToThread(pull.reviewThreads[1], { body: 'Please wait with this.' });
      await press(thread, 'Resolve');
      await thread.getByText('Please wait with this.').waitFor();
      assert.equal(pull.reviewThreads[1].isResolved, false);
      await editor.clearNotifications();
      await sleep(2000); // to read it
      await press(thread, 'Resolve');
      await barSays(/4 unanswered/);
      assert.equal(pull.reviewThreads[1].isResolved, true);
    });

    test('a general comment takes a reply, and a failed check shows its log', async () => {
      const thread = await open('Please add a test');
      await editor.screenshot(`${version}-general`);
      assert.equal(await thread.getByText('Reply on GitHub…').count(), 1);
      await type(thread, 'Added');
      await press(thread, 'Reply and Resolve');
      await barSays(/3 unanswered/);
      assert.match(pull.comments.at(-1).body, /In reply to[^]*Added$/);
      await editor.clearNotifications();
      github.intercept = ({ url }) => url.endsWith('/logs') ? { status: 404, body: { message: 'Not Found' } } : undefined;
      await press(await open('test · github-actions', 'test failed'), 'Show the Log');
      await widget('GitHub has none').waitFor();
      github.intercept = () => undefined;
      await press(widget('GitHub has none'), 'Show the Log');
      await widget('expected 30 to be 60').waitFor();
      assert.match(await editor.run((vscode) => vscode.window.activeTextEditor.document.fileName), /cart\.js$/, 'the log names a line');
      await editor.screenshot(`${version}-log`);
    });

    test('Open on GitHub, Fix with Copilot and the Review Resolver', async () => {
      const thread = await open('The loop reads past the end');
      await editor.page.evaluate(() => { globalThis.opened = []; globalThis.open = (url) => { globalThis.opened.push(url); return null; }; });
      await press(thread, 'Open on GitHub');
      const trust = editor.page.locator('.monaco-dialog-box').getByRole('button', { name: 'Open', exact: true });
      const [url] = await until('the link', async () => {
        if (await trust.isVisible()) await trust.click();
        return editor.page.evaluate(() => globalThis.opened.length > 0 && globalThis.opened);
      }, 20);
      assert.equal(url, pull.reviewThreads[0].comments[0].url);
      await editor.page.keyboard.press('Escape');

      if (version === 'next') return; // its chat does not run
      const prompts = [];
      copilot.chat = ({ messages }) => { prompts.push(JSON.stringify(messages)); return 'Done.'; };
      await press(await open('The loop reads past the end'), 'Fix with Copilot');
      if (version === 'oldest') return editor.page.getByText('This needs GitHub Copilot Chat').first().waitFor();
      await until('the prompt', () => prompts.at(-1)?.includes(`review comment pr:${pull.reviewThreads[0].comments[0].fullDatabaseId}`));
      await editor.pickAgent('Review Resolver');
      await pick('Run the Review Resolver');
      await until('the agent', () => prompts.at(-1).includes('You settle the open review comments'));
    });

    test('a push brings a refresh', async () => {
      await editor.clearNotifications();
      repository.git('update-ref', 'refs/remotes/origin/topic', 'HEAD');
      repository.git('branch', '--set-upstream-to=origin/topic');
      repository.git('commit', '-qam', 'Count the quantity');
      await editor.command('git.refresh');
      await pick('Refresh'); // so that the next regular one is a minute away
      await until('the commit', async () => /push/.test(await bar().locator('a').getAttribute('aria-label')), 20);
      await sleep(2000);
      github.addToThread(pull.reviewThreads[3], { body: 'Are you sure?' });
      repository.git('update-ref', 'refs/remotes/origin/topic', 'HEAD');
      await editor.command('git.refresh');
      await barSays(/4 unanswered/);
    });

    test('`auto` leaves to GitHub\'s extension only what that shows', { skip: version !== 'oldest' && 'Copilot would activate it at the start' }, async () => {
      await editor.run((vscode, id) => vscode.extensions.getExtension(id).activate(), GITHUBS_EXTENSION);
      await until('fewer rows', async () => !/strict equality/.test(await rows()), 20);
      assert.match(await rows(), /past the end[^]*never used/);
      await configure('reviewReader.showPullRequestComments', 'always');
      await until('all rows', async () => /strict equality/.test(await rows()), 20);
    });

    test('the status bar tells of the merge queue', async () => {
      const settled = { reviewThreads: [], reviews: [], comments: [], headRefOid: repository.head };
      const original = Object.fromEntries(Object.keys(settled).map((field) => [field, pull[field]]));
      github.setChecks(repository.head, [{ name: 'lint', conclusion: 'SUCCESS' }, { name: 'test', conclusion: 'SUCCESS' }]);
      Object.assign(pull, settled, { mergeQueueEntry: { position: 2, enqueuedAt: new Date().toISOString() } });
      await pick('Refresh');
      await barSays(/0 unanswered · in the merge queue/);
      assert.match(await bar().locator('a').getAttribute('aria-label'), /merge queue of main, at position 2/);
      await bar().hover();
      await editor.screenshot(`${version}-queued`);
      Object.assign(pull, original, { mergeQueueEntry: null });
      await pick('Refresh');
      await barSays(/4 unanswered/);
    });

    test('a bot\'s patch is previewed and applied like a suggestion', async () => {
      const body = withDiff('Cents must be whole.', '   }', '-  return sum;', '+  return Math.round(sum);');
      github.addThread(pull, threadOn(repository, 'cart.js', 8, { author: 'claude[bot]', body }));
      await pick('Refresh');
      await barSays(/5 unanswered/);
      await press(await open('Cents must be whole'), 'Preview the Suggestion');
      await editor.page.locator('.monaco-diff-editor .modified').getByText('round').first().waitFor();
      const thread = await open('Cents must be whole');
      await editor.screenshot(`${version}-patch`);
      await press(thread, 'Apply');
      await until('the edit', () => repository.read('cart.js').includes('  }\n  return Math.round(sum);\n}'));
    });

    test('a failure shows as one, another branch shows its own, and `never` asks nothing', async () => {
      await editor.clearNotifications();
      github.intercept = () => ({ status: 401, body: { message: 'Bad credentials' } });
      await pick('Refresh');
      await barSays(/could not be read/);
      assert.match(await rows(), /past the end/);
      github.intercept = () => undefined;
      repository.git('checkout', '-qf', 'main');
      await editor.command('git.refresh');
      await barSays(/no pull request/);
      await until('an empty panel', async () => await rows() === '');

      await configure('reviewReader.showPullRequestComments', 'never');
      await until('no item', async () => await bar().count() === 0);
      github.requests.length = 0;
      repository.git('checkout', '-q', 'topic');
      await editor.command('git.refresh');
      await sleep(2000);
      assert.deepEqual([github.requests, await editor.page.locator('.notification-toast', { hasText: 'Review Reader' }).count()], [[], 0]);
    });
  });
}
