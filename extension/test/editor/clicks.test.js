// A click acts on what the person saw, and what they see keeps up with an agent in another window.
import assert from 'node:assert/strict';
import { after, afterEach, before, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Editor, until } from '../support/editor.ts';
import { GitHub } from '../support/github.ts';
import { VIEWER } from '../support/github-data.ts';
import { personAt } from '../support/person.ts';
import { numbered, Repository } from '../support/repository.ts';
import { threadOn } from '../support/scenarios.ts';
import { cliIn } from '../support/terminal.ts';

const NAMES = ['Alpha', 'Bravo', 'Charlie', 'Delta', 'Echo', 'Foxtrot', 'Golf', 'Hotel'];
const LONG = Array.from({ length: 30 }, (_, i) => `Paragraph ${i}.`).join('\n\n');
const isReply = ({ url }) => url.endsWith('/replies');

for (const version of ['newest', 'next', 'oldest']) {
  describe(version, () => {
    let editor, github, repository, pull;
    const { bar, barSays, widget, sideBar, row, outline, configure, pick, open, press, hoverAndPress, goTo, pressOnRow, type, toast, clickInCode, linesWith } = personAt(() => editor);
    const threadAbout = (name) => pull.reviewThreads.find(({ comments }) => comments[0].body.startsWith(name));
    const repliesTo = (name) => threadAbout(name).comments.slice(1).map(({ body }) => body);
    const isOnScreen = async (locator) => {
      const { y = -1 } = await locator.boundingBox({ timeout: 1000 }) ?? {};
      return y > 60 && y < 860;
    };
    async function failedReply(name, text, button) {
      const thread = await open(`${name} is odd`);
      github.intercept = (request) => isReply(request) ? { status: 422, body: { message: 'Try later.' } } : undefined;
      await type(thread, text);
      await press(thread, button);
      await row(new RegExp(`${text}\\s*not posted`)).waitFor();
      github.intercept = () => undefined;
      await editor.clearNotifications();
      return thread.locator('.review-comment', { hasText: 'not posted' });
    }

    before(async () => {
      repository = Repository.create(Object.fromEntries(NAMES.map((name) => [`src/${name}.txt`, numbered(9, name)])));
      const baseRefOid = repository.head;
      const headRefOid = repository.commit({ 'new.txt': 'new\n' });
      github = await GitHub.start([], repository.root);
      pull = github.addPull({
        number: 7, title: 'Add letters', headRefName: 'topic', headRefOid, baseRefOid, reviews: [{ author: 'sam', state: 'APPROVED', body: '' }],
        reviewThreads: [
          ...NAMES.map((name) => threadOn(repository, `src/${name}.txt`, 3, `${name} is odd.${name === 'Alpha' ? `\n\n${LONG}` : ''}`)),
          threadOn(repository, 'src/Hotel.txt', 7, 'India waits.', { replies: [{ author: VIEWER, body: 'Why?' }] }),
        ],
      });
      let release;
      const released = new Promise((resolve) => { release = resolve; });
      github.intercept = () => released;
      editor = Object.assign(await Editor.start({ folder: repository.root, version, env: github.env }), { release });
      for (const [name, value] of [['comments.openView', 'never'], ['git.enabled', false]]) await until(name, () => configure(name, value).then(() => true));
      await editor.command('workbench.action.closeAuxiliaryBar');
    });
    afterEach(async (t) => {
      if (!t.passed) await editor.screenshot(`${version}-failed-${t.name.split(' ', 3).join('-')}`);
      github.intercept = () => undefined;
      await editor.clearNotifications();
    });
    after(async () => {
      await editor?.stop();
      github.stop();
    });

    test('a slow first read and a slow Refresh show that they are at work', async () => {
      await barSays(/Reading the review/);
      editor.release();
      await barSays(/8 unanswered/);
      await editor.arrangeSideBar();
      github.intercept = () => sleep(2000);
      await hoverAndPress(sideBar().locator('.pane-header'), 'Refresh the Review');
      const progress = editor.page.locator('.statusbar-item', { hasText: 'Refreshing the review' });
      await progress.waitFor();
      await progress.waitFor({ state: 'hidden' });
    });

    test('after a reload each group has its own rows', async () => {
      const before = await outline();
      assert.match(before.join('\n'), /Hotel is odd.*\nWaiting for a person ?1\nsrc\/Hotel.txt\nIndia waits.*\nReviewers ?1\nsam ?approved$/);
      await editor.reload();
      await row('India waits').waitFor();
      await sleep(1000);
      assert.deepEqual(await outline(), before);
    });

    test('a click on a row that is being redrawn opens it', async () => {
      await row('Delta is odd').evaluate((element) => { globalThis.clicking = setInterval(() => element.isConnected && element.click(), 10); });
      for (let i = 0; i < 4; i++) {
        repository.edit('src/Delta.txt', (text) => i % 2 ? text.slice(1) : `\n${text}`);
        await row(new RegExp(`Delta is odd.*line ${i % 2 ? 3 : 4}`)).waitFor();
      }
      await editor.page.evaluate(() => clearInterval(globalThis.clicking));
      await widget('Delta is odd').waitFor();
      assert.equal(await toast('command').count(), 0);
      await sleep(1000);
    });

    test('a reply that a refresh has fetched marks the row, and Resolve opens the thread at it', async () => {
      github.addToThread(threadAbout('Alpha'), { body: 'Do not resolve.' });
      await pick('Refresh');
      await pressOnRow('New: Alpha is odd', 'Resolve');
      await toast('has a new post').waitFor();
      await until('the reply on screen', () => isOnScreen(widget('Alpha is odd').getByText('Do not resolve.')), 10);
      await row('New: Alpha').waitFor({ state: 'detached' });
      await editor.screenshot(`${version}-news`);
      assert.equal(threadAbout('Alpha').isResolved, false);
      await press(widget('Alpha is odd'), 'Show the Earlier Posts');
      await widget('Paragraph 1.').waitFor();
      await pressOnRow('Alpha is odd', 'Resolve');
      await barSays(/7 unanswered/);
    });

    test('so does Send on a kept Reply and Resolve, even after a reload', async () => {
      await failedReply('Bravo', 'Mended', 'Reply and Resolve');
      await editor.command('workbench.action.closeAllEditors');
      github.addToThread(threadAbout('Bravo'), { body: 'Do not resolve.' });
      await editor.reload();
      await pressOnRow('New: Mended', 'Send');
      await widget('Do not resolve.').waitFor();
      assert.deepEqual([repliesTo('Bravo'), threadAbout('Bravo').isResolved], [['Do not resolve.'], false]);
      await pressOnRow('Mended', 'Send');
      await barSays(/6 unanswered/);
    });

    test('a reply that GitHub has stored behind a 502 is never called unposted, and is not posted again', async () => {
      const thread = await open('Charlie is odd');
      let isDown = false;
      github.intercept = async (request, answer) => {
        if (isReply(request)) isDown = Boolean(await answer());
        return isDown ? { status: 502, body: { message: 'Bad Gateway' } } : undefined;
      };
      await type(thread, 'Stored');
      await press(thread, 'Reply');
      await row(/Stored\s*may not be posted/).waitFor();
      await barSays(/could not be read/);
      github.addToThread(threadAbout('Charlie'), { body: 'Where is it stored?' });
      isDown = false;
      await press(toast('Your reply is kept'), 'Try Again');
      await toast('posted after all').waitFor();
      await row('Unsent replies').waitFor({ state: 'detached' });
      assert.deepEqual(repliesTo('Charlie'), ['Stored', 'Where is it stored?']);
    });

    test('an Edit box that was emptied sends nothing, and Cancel brings the text back', async () => {
      const draft = await failedReply('Echo', 'Rude', 'Reply');
      const pressInBox = (name) => press(draft.locator('.form-actions'), name);
      for (const [typed, end] of [['', () => pressInBox('Send')], ['', () => pressOnRow('Rude', 'Send')], ['Kind', () => pressInBox('Cancel')]]) {
        await editor.clearNotifications();
        await hoverAndPress(draft, 'Edit');
        await draft.locator('.edit-textarea .view-lines', { hasText: 'Rude' }).click();
        await editor.page.keyboard.press('Control+a');
        await editor.page.keyboard.press('Delete');
        await editor.page.keyboard.type(typed);
        await row(new RegExp(`${typed || 'Rude'}\\s*not posted`)).waitFor();
        await end();
        if (!typed) await toast('the box was empty').waitFor();
        await draft.locator('.comment-body').getByText('Rude').waitFor();
      }
      assert.deepEqual(repliesTo('Echo'), []);
      await hoverAndPress(draft, 'Discard');
    });

    test('a box keeps the focus while an agent moves and changes its line', async () => {
      const thread = await open('Foxtrot is odd');
      await type(thread, 'One');
      repository.edit('src/Foxtrot.txt', (text) => `a\nb\n${text.replace('compute(3)', 'compute(3, true)')}`);
      await row(/Foxtrot is odd.*line 5/).waitFor();
      await sleep(1500);
      await editor.page.keyboard.type(' two');
      await until('both words', async () => /One\stwo/.test(await thread.locator('.comment-form .view-lines').innerText()), 5);
      await clickInCode();
      await widget('code changed since the review').waitFor();
      assert.deepEqual(await linesWith('.comment-thread-unresolved, .editor-instance .comment-thread-draft'), [5]);
      await press(thread, 'Reply');
      await until('the reply', () => repliesTo('Foxtrot')[0] === 'One two', 20);
      repository.git('checkout', '-q', '.');
    });

    test('a general comment opens on screen, however long those above it are', async () => {
      for (const name of ['Juliett', 'Kilo', 'Lima']) github.addComment(pull, { body: `${name} is general.\n\n${LONG}` });
      await pick('Refresh');
      await row(/^\s*Unanswered/).waitFor();
      for (const name of ['Lima', 'Juliett', 'Kilo', 'Lima']) {
        await editor.command('workbench.action.closeAllEditors');
        await goTo(`${name} is general`);
        await sleep(1000);
        assert.ok(await isOnScreen(widget(`${name} is general`).getByText('Paragraph 0.')), name);
      }
      await editor.screenshot(`${version}-general-long`);
    });

    test('without focus it follows a commit, a push and the write of another client', async (t) => {
      await editor.setFocus(false);
      const tooltip = () => bar().locator('a').getAttribute('aria-label');
      repository.commit({ 'new.txt': 'newer\n' });
      await until('the commit', async () => /1 commit is not pushed/.test(await tooltip()), 15);
      github.push(pull, repository.head);
      repository.git('update-ref', '-m', 'update by push', 'refs/remotes/origin/topic', 'HEAD');
      await until('the push', async () => !/not pushed/.test(await tooltip()), 15);
      const cli = await cliIn(t, { repository, github });
      await cli(['resolve', `pr:${threadAbout('Golf').comments[0].fullDatabaseId}`, '--reply', 'Why odd?', '--keep-open']);
      await row(/Golf is odd.*1 reply/).waitFor({ timeout: 15_000 });
    });
  });
}
