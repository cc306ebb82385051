// The side bar, and that nothing typed is lost, by clicking, in each version of VS Code.
import assert from 'node:assert/strict';
import { after, afterEach, before, describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Editor, until } from '../support/editor.ts';
import { GitHub } from '../support/github.ts';
import { personAt } from '../support/person.ts';
import { numbered, Repository } from '../support/repository.ts';
import { threadOn } from '../support/scenarios.ts';
import { cliIn } from '../support/terminal.ts';
import { suggest } from '../support/text.ts';

const REFUSED = { status: 422, body: { message: 'Try later.' } };
const isReply = ({ url }) => url.endsWith('/replies');

for (const version of ['newest', 'next', 'oldest']) {
  describe(version, () => {
    let editor, github, repository, pull;
    const { barSays, widget, row, outline, configure, pick, open, press, hoverAndPress, goTo, pressOnRow, type, toast, linesWith, unfold, clickInCode } = personAt(() => editor);
    const threadAbout = (name) => pull.reviewThreads.find(({ comments }) => comments[0].body.startsWith(name));
    const repliesTo = (name) => threadAbout(name).comments.slice(1).map(({ body }) => body);
    const unsent = (text) => editor.page.locator('.review-comment', { hasText: text }).filter({ hasText: /not (be )?(sent|posted)/ });
    const boxOf = async (thread) => (await thread.locator('.comment-form .view-lines').innerText()).replace(/\s/g, ' ');
    const holdsThread = (name) => until('the write', () => threadAbout(name).isResolved, 20);

    before(async () => {
      const names = ['Alpha', 'Bravo', 'Charlie', 'Delta', 'Echo'];
      repository = Repository.create(Object.fromEntries(names.map((name) => [`src/${name}.txt`, numbered(9, name)])));
      const baseRefOid = repository.head;
      const headRefOid = repository.commit({ 'new.txt': 'new\n' });
      github = await GitHub.start([], repository.root);
      pull = github.addPull({
        number: 7, title: 'Add letters', headRefName: 'topic', headRefOid, baseRefOid,
        reviewThreads: names.map((name) => threadOn(repository, `src/${name}.txt`, 3, name === 'Alpha' ? suggest('Alpha is long.', 'short();') : `${name} is odd.`)),
      });
      editor = await Editor.start({ folder: repository.root, version, env: github.env });
      await configure('comments.openView', 'never');
      await editor.command('workbench.action.closeAuxiliaryBar');
      await barSays(/5 unanswered/);
      await editor.arrangeSideBar();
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

    test('the side bar has a badge, and tells of an agent that follows, which a click ends', async (t) => {
      await editor.page.locator('.activitybar .action-item', { has: editor.page.locator('[aria-label*="5 unanswered review comments"]') }).first().waitFor();
      assert.deepEqual((await outline()).slice(0, 5).map((text) => text.replaceAll(' ', '')), [
        'Needs work #7 Add letters', 'No agent is following it', 'Unanswered 5', 'src/Alpha.txt', 'Alpha is long. line 3 · maya',
      ].map((text) => text.replaceAll(' ', '')));
      const cli = await cliIn(t, { repository, github });
      await cli(['status', '--follow']);
      await row(/An agent is following it\s*0 of 5 rounds used/).waitFor({ timeout: 20_000 });
      await pressOnRow('An agent is following it', 'End the Following');
      await row('The agent stopped: the following was ended').waitFor();
      assert.equal(JSON.parse((await cli(['status'])).stdout).following, undefined);
    });

    test('a row applies, replies and resolves; Undo and Reopen take that back', async () => {
      await pressOnRow('Alpha is long', 'Apply');
      await until('the edit', () => repository.read('src/Alpha.txt').includes('short();'));
      await row('The pull request lacks').waitFor();
      await sleep(1000);
      await row('Alpha is long').click({ button: 'right' });
      await editor.page.getByRole('menuitem', { name: 'Reply…' }).hover();
      await editor.page.keyboard.press('Enter');
      await editor.page.locator('.quick-input-box input').fill('Shortened.');
      await editor.page.keyboard.press('Enter');
      await row('Waiting for a person').waitFor();
      assert.deepEqual(repliesTo('Alpha'), ['Shortened.']);
      github.addToThread(threadAbout('Alpha'), { body: 'Not enough.' });
      await pick('Refresh');
      await row('New: Alpha is long').waitFor();
      await goTo('Alpha is long');
      await pressOnRow('Alpha is long', 'Resolve');
      await barSays(/4 unanswered/);
      await press(toast('Resolved: Alpha is long.'), 'Undo');
      await barSays(/5 unanswered/);

      for (const reopen of [() => press(widget('Alpha is long'), 'Reopen'), () => pressOnRow('Alpha is long', 'Reopen')]) {
        await press(await open('Alpha is long'), 'Resolve');
        await barSays(/4 unanswered/);
        await editor.clearNotifications();
        await unfold(/^\s*Resolved/);
        await goTo('Alpha is long');
        await widget('Alpha is long').getByText(/Thread · resolved/).waitFor();
        await editor.screenshot(`${version}-resolved`);
        await reopen();
        await barSays(/5 unanswered/);
      }
    });

    test('what is typed while a post hangs stays, and so do two replies that fail, also through a reload', async () => {
      const thread = await open('Bravo is odd');
      let release;
      const released = new Promise((resolve) => { release = resolve; });
      github.intercept = (request) => isReply(request) ? released : undefined;
      await type(thread, 'First');
      await press(thread, 'Reply');
      await thread.getByText('posting…').waitFor();
      await editor.page.locator('.statusbar-item', { hasText: 'Posting the reply' }).waitFor();
      await type(thread, 'Sec');
      release(REFUSED);
      await unsent('First').waitFor();
      await editor.page.keyboard.type('ond');
      await until('the box', async () => await boxOf(thread) === 'Second', 10);
      assert.doesNotMatch(await toast('Your reply is kept').innerText(), /\bcall\b|#[a-z]/);
      await press(thread, 'Reply and Resolve');
      await unsent('Second').waitFor();
      await type(thread, 'Third');
      await editor.screenshot(`${version}-unsent`);

      await editor.reload();
      await barSays(/5 unanswered/);
      await open('Bravo is odd');
      github.intercept = () => undefined;
      await hoverAndPress(unsent('Third'), 'Discard');
      await unsent('Third').waitFor({ state: 'detached' });
      await hoverAndPress(unsent('First'), 'Edit');
      await until('the box', () => unsent('First').locator('.edit-textarea .view-lines').isVisible(), 10);
      await sleep(300);
      await editor.page.keyboard.type(' of all');
      await row('First of all').waitFor();
      await press(unsent('First').locator('.form-actions'), 'Send');
      await until('the reply', () => repliesTo('Bravo').length === 1);
      await row('Waiting for a person').waitFor();
      await pressOnRow(/Second.*resolves too/, 'Send');
      await holdsThread('Bravo');
      assert.deepEqual(repliesTo('Bravo'), ['First of all', 'Second']);
      await row('Unsent replies').waitFor({ state: 'detached' });
    });

    test('half a reply outlasts a resolve, by someone else or by a click, and the thread looks resolved', async () => {
      const bySomeoneElse = async () => {
        threadAbout('Charlie').isResolved = true;
        await editor.command('review-reader.refresh');
        await widget('Charlie is odd').getByText(/Thread · resolved/).waitFor();
        await sleep(5000); // a pause for thought
        await editor.page.keyboard.type(' more');
        await clickInCode();
      };
      for (const [name, resolve, kept] of [['Charlie', bySomeoneElse, 'Half more'], ['Delta', (thread) => press(thread, 'Resolve'), 'Half']]) {
        const thread = await open(`${name} is odd`);
        await type(thread, 'Half');
        await resolve(thread);
        await unsent(kept).waitFor();
        await until('a resolved marker', async () => String(await linesWith('.comment-range-glyph.comment-thread')) === '3', 10);
        assert.deepEqual([await linesWith('.comment-thread-unresolved'), await editor.page.locator('.monaco-dialog-box').count()], [[], 0]);
        await editor.screenshot(`${version}-resolved-unsent`);
        await editor.clearNotifications();
        await hoverAndPress(unsent(kept), 'Send');
        await until('the reply', () => repliesTo(name)[0] === kept, 20);
      }
      assert.equal(repository.git('status', '--porcelain'), 'M src/Alpha.txt', 'no key went into the code');
    });

    test('half a reply is kept in a thread that came while its file was open, and in a general comment', async () => {
      await open('Echo is odd');
      await editor.command('workbench.action.collapseAllComments');
      github.addThread(pull, threadOn(repository, 'src/Echo.txt', 6, 'Golf is new.'));
      github.addComment(pull, { body: 'Hotel is general.' });
      await pick('Refresh');
      for (const name of ['Golf', 'Hotel']) {
        await goTo(`${name} is`);
        await type(widget(`${name} is`), `To ${name}`);
        await sleep(500);
        await editor.command('workbench.action.closeAllEditors');
        await pressOnRow(`To ${name}`, 'Send');
        await row('Unsent replies').waitFor({ state: 'detached' });
      }
      assert.deepEqual([repliesTo('Golf'), /To Hotel$/.test(pull.comments.at(-1).body)], [['To Golf'], true]);
      await (await goTo('Golf is')).getByText('Reply on GitHub…').waitFor(); // and not a box with what was sent
    });

    test('half a reply outlasts a visit to another file and a rename, and belongs to its pull request', async () => {
      await type(await open('Echo is odd'), 'Unfinished');
      await goTo('Alpha is long');
      await row(/Unfinished\s*not sent/).waitFor();
      await goTo('Echo is odd');
      await row('Unsent replies').waitFor({ state: 'detached' });
      await unsent('Unfinished').waitFor({ state: 'detached' });
      assert.equal(await boxOf(widget('Echo is odd')), 'Unfinished');

      repository.git('mv', 'src/Echo.txt', 'src/Foxtrot.txt');
      await row('Foxtrot.txt').waitFor();
      await goTo('Unfinished');
      await editor.page.locator('.tab.active', { hasText: 'Foxtrot.txt' }).waitFor();
      await unsent('Unfinished').waitFor();

      repository.git('checkout', '-qf', 'main');
      await barSays(/no pull request/);
      await row('Unfinished').waitFor({ state: 'detached' });
      await until('no thread', async () => await widget('Unfinished').count() === 0, 10);
      repository.git('checkout', '-qf', 'topic');
      await row('Unfinished').waitFor();
      await pick('Refresh');
      await pressOnRow('Unfinished', 'Discard');
      await row('Unfinished').waitFor({ state: 'detached' });
      await press(toast('discarded'), 'Undo');
      await row('Unfinished').waitFor();
    });
  });
}
