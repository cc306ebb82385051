// One window with two repositories, beside the real Copilot Chat: reviews that go wrong, and what a person sees in chat.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, beforeEach, test } from 'node:test';
import { CopilotService } from '../support/copilot-service.ts';
import { Editor, until } from '../support/editor.ts';
import { GitHub } from '../support/github.ts';
import { numbered, Repository, temporaryFolder } from '../support/repository.ts';
import { threadOn } from '../support/scenarios.ts';
import { brief, suggest } from '../support/text.ts';

const home = temporaryFolder();
const widgets = Repository.create({ 'a.js': numbered(60) }, path.join(home, 'widgets'));
const gadgets = Repository.create({ 'a.js': numbered(60, 'gadget') }, path.join(home, 'gadgets'));
gadgets.git('remote', 'remove', 'origin');
let editor, copilot, github, pull;

before(async () => {
  [copilot, github] = await Promise.all([CopilotService.start(), GitHub.start()]);
  pull = github.addPull({ number: 7, headRefName: 'topic', headRefOid: widgets.head });
  const folder = path.join(home, 'both.code-workspace');
  fs.writeFileSync(folder, JSON.stringify({ folders: [{ path: 'widgets' }, { path: 'gadgets' }] }));
  editor = await Editor.start({
    folder, env: { ...copilot.env, ...github.env },
    settings: { ...copilot.settings, 'reviewReader.confirmWrites': false, 'reviewReader.showPullRequestComments': 'never' },
  });
  await editor.enableCopilot();
});
after(async () => {
  await editor?.stop();
  copilot.stop();
  github.stop();
});
beforeEach(() => {
  for (const repository of [widgets, gadgets]) {
    repository.git('reset', '-q', '--hard');
    repository.git('clean', '-qfd');
    fs.rmSync(repository.path('.git/review-reader.json'), { force: true });
  }
  pull.reviewThreads.length = copilot.reviews.length = 0;
});

const review = async () => (await editor.tool('startReview')).value;
const readLocal = async () => brief((await editor.tool('getReviewComments', { source: 'local' })).value);
const change = (repository) => repository.edit('a.js', (text) => text.replace('compute(5)', 'changed(5)'));
const addThread = (line, first) => `pr:${github.addThread(pull, threadOn(widgets, 'a.js', line, first)).comments[0].fullDatabaseId}`;

test('each root is reviewed, and files of one name get their own suggestions', async () => {
  [widgets, gadgets].forEach(change);
  copilot.review = ({ headFileContents: [{ path, content }] }) =>
    [{ path, line: 5, body: content.includes('gadget') ? suggest('A gadget.', 'gadget();') : suggest('A widget.', 'widget();') }];
  const { status, comments } = await review();
  assert.deepEqual([status, brief(comments)], ['completed', ['gadgets/a.js:5 exact A gadget.', 'widgets/a.js:5 exact A widget.']]);

  const ids = [...comments.map(({ id }) => id), addThread(9, suggest('From GitHub.', 'nine();'))];
  const { value } = await editor.tool('applySuggestions', { ids });
  assert.deepEqual(value.map(({ status, file }) => `${status} ${file}`), ['applied gadgets/a.js', 'applied widgets/a.js', 'applied widgets/a.js']);
  assert.equal(gadgets.read('a.js'), numbered(60, 'gadget').replace(/.*gadget5 .*/, 'gadget();'));
  assert.equal(widgets.read('a.js'), numbered(60).replace(/.*value5 .*/, 'widget();').replace(/.*value9 .*/, 'nine();'));
});

test('a failing batch names its files, and costs neither the other batch nor earlier comments', async () => {
  gadgets.write(Object.fromEntries(Array.from({ length: 21 }, (_, i) => [`new${i + 10}.js`, `added(${i});\n`])));
  copilot.review = ({ headFileContents: [{ path }] }) => [{ path, line: 1, body: 'First round.' }];
  assert.equal((await review()).commentsFound, 2);

  copilot.review = ({ headFileContents: files }) => files.length === 1 ? 500 : [{ path: files[1].path, line: 1, body: 'Second round.' }];
  const { success, status, error, comments } = await review();
  assert.deepEqual([success, status, brief(comments)], [false, 'failed', ['gadgets/new11.js:1 exact Second round.']]);
  assert.match(error, /The review failed.*Not reviewed: gadgets\/new30\.js\.$/);
  assert.deepEqual(await readLocal(), ['gadgets/new11.js:1 exact Second round.', 'gadgets/new30.js:1 exact First round.']);
});

test('a cancelled review erases nothing, drops its late answer, and lets the next one run', async () => {
  change(gadgets);
  const saying = (body) => ({ headFileContents: [{ path }] }) => [{ path, line: 5, body }];
  copilot.review = saying('Earlier.');
  await review();

  let answer;
  copilot.review = (request) => new Promise((resolve) => { answer = () => resolve(saying('Too late.')(request)); });
  const requested = editor.command('review-reader.requestReview');
  await editor.page.locator('.quick-input-list').getByText('Uncommitted changes').click();
  await until('the request', () => answer, 30);
  await editor.page.locator('.notification-toast').filter({ hasText: 'Copilot is reviewing' }).getByRole('button', { name: 'Cancel' }).click();
  await requested;
  answer();
  assert.deepEqual(await readLocal(), ['gadgets/a.js:5 exact Earlier.']);

  copilot.review = saying('Next.');
  assert.equal((await review()).status, 'completed');
  assert.deepEqual(await readLocal(), ['gadgets/a.js:5 exact Next.']);
});

test('Show Review Comments opens at the comments, each time', async () => {
  for (const count of [30, 31]) {
    while (pull.reviewThreads.length < count) addThread(pull.reviewThreads.length + 1, `Point ${pull.reviewThreads.length}.`);
    await editor.command('review-reader.showComments');
    await editor.screenshot('output-start');
    assert.match(await editor.page.locator('.part.panel .view-lines:visible').innerText(), new RegExp(`Open\\scomments:\\s${count}`));
  }
  await editor.command('workbench.action.closePanel');
});

test('chat names each task, and its confirmations fit its width and hold nothing live', async () => {
  const HOSTILE = '~~ ![i](https://example.com/i.png) [c](command:workbench.action.quit) www.example.com <a href="https://example.com">a</a> me@example.com';
  const LONG = 'I kept this as it is, because the caller already checks the length of the list before it gets here.';
  const ids = Array.from({ length: 53 }, (_, i) => addThread(i + 1, [
    suggest('Name it.', 'const total = items.reduce((sum, item) => sum + item.price, 0);'), suggest(HOSTILE, `run(\`\` ${HOSTILE}`), suggest('Odd.', `// ${HOSTILE.slice(3)}`),
  ][i] ?? `Point ${i}.`));
  const replies = [LONG, `${HOSTILE}\n\`\`\`\n# Heading`];
  const steps = [
    ['getReviewComments', { source: 'pr' }], ['getStatus', {}], ['applySuggestions', { ids: ids.slice(0, 3) }],
    ['resolveComments', { items: ids.map((id, i) => ({ id, reply: i < 40 ? 'Fixed in 3f2a1bc.' : replies[i - 40], resolve: i !== 40 })) }],
    ['resolveComments', { items: [{ id: ids[1], reply: LONG }] }], ['startReview', { scope: 'pr', reviewers: ['copilot', 'codex'] }],
  ].map(([name, input]) => ({ name: `review-reader_${name}`, input }));
  copilot.chat = () => steps.shift() ?? 'That is all.';
  await editor.run((vscode) => vscode.workspace.getConfiguration('reviewReader').update('confirmWrites', true, true));
  await editor.chat('Resolve the #reviewComments');

  const box = editor.page.getByRole('group', { name: 'Tool confirmation carousel' });
  async function confirmation(name, totals) {
    const message = box.locator('.chat-confirmation-widget-message .rendered-markdown').filter({ hasText: totals }).first();
    await message.waitFor();
    await editor.screenshot(`confirm-${name}`);
    const text = (await message.innerText()).replaceAll('\u200b', '');
    assert.ok(text.startsWith(totals), text);
    assert.equal(await message.locator('a, img, del, table, h1, .monaco-editor').count(), 0);
    const [width, needed] = await message.evaluate((element) => [element.clientWidth, element.scrollWidth]);
    assert.ok(width < 320 && needed <= width, `${needed} pixels in ${width}`);
    await box.getByRole('button', { name: /^Skip/ }).first().click();
    return text;
  }

  const applying = await confirmation('apply', 'Apply 3 suggestions from acme/widgets#7 to 1 file.');
  assert.deepEqual(applying.match(/(?<=^− ).*/gm), numbered(3).trim().split('\n'));
  assert.ok(applying.includes(HOSTILE));
  const text = await confirmation('53', 'Reply to 42 comments, resolve 52 threads, leave 1 comment open on acme/widgets#7.');
  for (const whole of ['40 comments: widgets/a.js\n↳ Fixed in 3f2a1bc.', ...replies]) assert.ok(text.includes(whole), `${whole} in ${text}`);
  assert.ok(text.length < 800, text);
  await confirmation('one', 'Reply to 1 comment, resolve 1 thread on acme/widgets#7.');
  await confirmation('review', 'Ask 2 reviewers to review acme/widgets#7.');

  await editor.page.getByText('That is all.').first().waitFor();
  const chat = editor.page.locator('.interactive-response').last();
  await until('the rows', async () => {
    await chat.locator('summary, [aria-expanded="false"]').filter({ visible: true }).evaluateAll((all) => all.forEach((folded) => folded.parentElement.open || folded.click()));
    return /Get review comments[^]*Check the pull request[^]*Apply 3 suggestions/.test((await chat.innerText()).replaceAll('\u00a0', ' '));
  }, 15).finally(() => editor.screenshot('rows'));
  assert.deepEqual(github.writes, []);
});
