// The Review Resolver agent in Copilot's real agent loop. The model is a script that follows the agent's steps.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CopilotService } from '../support/copilot-service.ts';
import { Editor, until } from '../support/editor.ts';
import { GitHub } from '../support/github.ts';
import { Repository } from '../support/repository.ts';
import { CART } from '../support/reviewed-cart.ts';
import { threadOn } from '../support/scenarios.ts';
import { suggest } from '../support/text.ts';

test('the agent takes a branch to zero open comments and a commit, with no dialog', async (t) => {
  const repository = Repository.create({ 'README.md': '# Widgets\n' });
  repository.commit({ 'cart.js': CART });
  const [copilot, github] = await Promise.all([CopilotService.start(), GitHub.start([], repository.root)]);
  t.after(copilot.stop);
  t.after(github.stop);
  const pull = github.addPull({
    number: 7, title: 'Add up the cart', headRefName: 'topic', headRefOid: repository.head,
    reviewThreads: [threadOn(repository, 'cart.js', 4, suggest('This ignores the quantity.', '    sum += items[i].price * items[i].quantity;'))],
    reviews: [{ body: 'Looks good otherwise.' }],
  });
  copilot.review = ({ headFileContents: [{ path, content }] }) => [
    ...content.includes('<=') ? [{ path, line: 3, body: suggest('The loop reads past the end of `items`.', '  for (let i = 0; i < items.length; i++) {') }] : [],
    ...content.includes(' == ') && !content.includes('<=') ? [{ path, line: 10, body: suggest('Use strict equality.', "  if (code === 'SPRING') return price * 0.9;") }] : [],
  ];
  const editor = await Editor.start({
    folder: repository.root,
    env: { ...copilot.env, ...github.env },
    settings: { ...copilot.settings, 'reviewReader.confirmWrites': false },
  });
  t.after(editor.stop);
  await editor.enableCopilot();
  assert.equal((await editor.tool('startReview', { scope: 'branch' })).value.commentsFound, 1);

  const call = (name, input) => ({ name: `review-reader_${name}`, input });
  const firstPart = (result) => JSON.parse(result.split('\n')[0]);
  let firstRequest, left, status;
  function* model() {
    const handled = [];
    for (let found = firstPart(yield call('getReviewComments', {})); found.length > 0; found = firstPart(yield call('startReview', { scope: 'branch' })).comments) {
      handled.push(...found);
      yield call('applySuggestions', { ids: found.filter((c) => c.suggestion).map((c) => c.id) });
    }
    yield { name: 'run_in_terminal', input: { command: 'git add -- cart.js && git commit -m "Address review comments" -- cart.js', explanation: 'Commit the fixes', goal: 'Commit', mode: 'sync' } };
const itemFor = ({ id, source, suggestion }) => ({ id, outcome: suggestion ? 'fixed' : 'noted', reply: source === 'pr' && suggestion ? 'Fixed; not pushed yet.' : undefined });
    yield call('resolveComments', { items: handled.map(itemFor) });
    left = firstPart(yield call('getReviewComments', { unanswered: true }));
    status = firstPart(yield call('getStatus', {}));
    const { markdown } = firstPart(yield call('getReport', { markdown: true }));
    return `${markdown}\n\nI also fixed ${handled.filter(({ source }) => source === 'local').length} local comments, and committed as ${repository.head.slice(0, 7)}. No comments are open.`;
  }
  const script = model();
  copilot.chat = (asked) => {
    firstRequest ??= asked;
    return script.next(asked.messages.findLast(({ role }) => role === 'tool')?.content).value;
  };
  await editor.run((vscode, path) => vscode.window.showTextDocument(vscode.Uri.file(path)).then(() => true), repository.path('cart.js'));
  await editor.pickAgent('Review Resolver');
  await editor.chat('Resolve the review comments on this branch', 'Review Resolver');
  // The only question is VS Code's own, about the terminal.
  await editor.page.getByRole('group', { name: 'Tool confirmation carousel' }).filter({ hasText: 'Run bash command?' }).getByRole('button', { name: /^Allow/ }).first().click();
  await until('the last state', () => status);

  assert.match(JSON.stringify(firstRequest.messages), /You settle the open review comments/);
  const offered = firstRequest.tools.map((tool) => tool.function.name);
  for (const name of ['getReviewComments', 'getStatus', 'startReview', 'applySuggestions', 'resolveComments', 'getReport', 'getInbox']) assert.ok(offered.includes(`review-reader_${name}`), name);
  assert.ok(firstRequest.tools.find((tool) => tool.function.name === 'review-reader_getStatus').function.parameters.properties.settle);
  for (const name of ['read_file', 'create_file', 'grep_search', 'run_in_terminal', 'manage_todo_list']) assert.ok(offered.includes(name), `${name} in ${offered}`);

  assert.deepEqual([left, status.reasons[0].code], [[], 'unpushed']);
  assert.equal(repository.git('show', 'HEAD:cart.js'), CART.replace('<=', '<').replace(' == ', ' === ').replace('.price;', '.price * items[i].quantity;').trim());
  assert.deepEqual([pull.reviewThreads[0].isResolved, pull.reviewThreads[0].comments[1].body], [true, 'Fixed; not pushed yet.\n\n<!-- review-reader:outcome fixed -->']);
  assert.equal(await editor.page.locator('.monaco-dialog-box').count(), 0);
  await editor.page.getByText('No comments are open.').first().waitFor();
  await editor.page.getByText('1 with a change at its lines').first().waitFor();
  if (process.env.RECORD_FIXTURES) await poseForReadme(editor);
  await editor.screenshot('loop');
});

/** docs/loop.png is this test's screenshot. */
async function poseForReadme(editor) {
  await editor.command('workbench.action.closeSidebar');
  await editor.command('workbench.action.closePanel');
  await editor.widenChat();
  await editor.page.getByText(/^Completed \d+ steps/).click();
  for (const steps of (await editor.page.locator('.chat-thinking-box').getByText('Review comments', { exact: true }).all()).reverse()) await steps.click();
}
