// The Review Resolver takes a pull request to ready in Copilot's real agent loop. The model is a script, and git pushes to a bare repository.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { CopilotService } from '../support/copilot-service.ts';
import { Editor, until } from '../support/editor.ts';
import { runningNow } from '../support/github-checks.ts';
import { COPILOT_REVIEWER } from '../support/github-data.ts';
import { GitHub } from '../support/github.ts';
import { Repository, temporaryFolder } from '../support/repository.ts';
import { CART } from '../support/reviewed-cart.ts';
import { threadOn } from '../support/scenarios.ts';
import { suggest, withDiff } from '../support/text.ts';

const LOG = [
  '##[group]Run npm test', 'npm test', '##[endgroup]', '\u001b[31m✖ total of two items\u001b[0m', "TypeError: Cannot read properties of undefined (reading 'price')",
  '    at total (/home/runner/work/widgets/widgets/cart.js:4:21)', '##[error]Process completed with exit code 1.', 'Post job cleanup.',
].map((line) => `2026-01-01T10:00:00.0000000Z ${line}\n`).join('');

/** GitHub as it answers a push: CI is seen running once and then ends, and Copilot reviews when it has been seen asked. */
function reactToPushes(github, pull, remote, repository) {
  const later = [];
  github.intercept = ({ query }) => {
    if (query.includes('gate:')) later.shift()?.();
    const head = remote.git('rev-parse', 'topic');
    const cart = remote.git('show', 'topic:cart.js');
    if (head !== pull.headRefOid) {
      github.push(pull, head);
      github.setChecks(head, [runningNow('test')]);
      later.push(() => github.setChecks(head, [{ name: 'test', conclusion: cart.includes('<=') ? 'FAILURE' : 'SUCCESS', log: LOG }]));
    }
    if (!query.includes('requestCopilotCodeReview')) return;
    const checksEnd = later.shift();
    later.push(() => {
      checksEnd?.();
      github.addReview(pull, { author: COPILOT_REVIEWER, commit: head, body: '' });
      const body = withDiff('Use strict equality.', "-  if (code == 'SPRING') return price * 0.9;", "+  if (code === 'SPRING') return price * 0.9;");
      if (cart.includes(' == ')) github.addThread(pull, threadOn(repository, 'cart.js', 10, { author: COPILOT_REVIEWER, body }));
    });
  };
}

test('comments, a failed check and a new review are worked off until the pull request is ready', async (t) => {
  const repository = Repository.create({ 'README.md': '# Widgets\n' });
  const base = repository.head;
  repository.commit({ 'cart.js': CART });
  const remote = new Repository(path.join(temporaryFolder(), 'remote.git'));
  repository.git('init', '-q', '--bare', remote.root);
  repository.git('remote', 'set-url', '--push', 'origin', remote.root);
  repository.git('push', '-q', '-u', 'origin', 'main', 'topic');
  const [copilot, github] = await Promise.all([CopilotService.start(), GitHub.start([], remote.root)]);
  t.after(copilot.stop);
  t.after(github.stop);
  const pull = github.addPull({
    number: 7, title: 'Add a cart', body: 'Sums the prices.', headRefName: 'topic', headRefOid: repository.head, baseRefOid: base,
    reviewThreads: [threadOn(repository, 'cart.js', 4, suggest('This ignores the quantity.', '    sum += items[i].price * items[i].quantity;'))],
  });
  reactToPushes(github, pull, remote, repository);
  const editor = await Editor.start({
    folder: repository.root,
    env: { ...copilot.env, ...github.env },
    settings: { ...copilot.settings, 'reviewReader.confirmWrites': false, 'chat.agent.maxRequests': 50 },
  });
  t.after(editor.stop);
  await editor.enableCopilot();

  const story = [];
  let isOver = false;
  function* tool(name, input) {
    return JSON.parse((yield { name: `review-reader_${name}`, input }).split('\n\n')[0]);
  }
  const terminal = (command, goal) => ({ name: 'run_in_terminal', input: { command, explanation: goal, goal, mode: 'sync' } });
  function* model() {
    let status = yield* tool('getStatus', { describe: true, follow: true });
    story.push(status.pr.description);
    for (let pushes = 0; status.state === 'needsWork'; pushes++) {
      const reason = status.reasons[0].code;
      const comments = yield* tool('getReviewComments', reason === 'comments' ? { unanswered: true, context: true } : { source: 'checks' });
      story.push(`${reason} ${comments.map(({ file, line, body }) => `${file}:${line} ${/.*(ignores|TypeError|strict).*/.exec(body)?.[1]}`)}`);
      if (reason === 'comments') story.push(`${comments[0].origin} from line ${comments[0].now.line}`);
      if (reason === 'comments') yield* tool('applySuggestions', { ids: comments.map(({ id }) => id) });
      else repository.edit('cart.js', (text) => text.replace('<=', '<'));
      yield terminal('git commit -q -m "Address the review" -- cart.js && git push -q', 'Commit and push');
      if (reason === 'comments') yield* tool('resolveComments', { items: comments.map(({ id }) => ({ id, reply: 'Fixed and pushed.' })) });
      if (pushes > 0) story.push(`review ${(yield* tool('startReview', { scope: 'pr' })).status}`);
      status = yield* tool('getStatus', { waitSeconds: 1800 });
    }
    story.push(`${status.state} after ${status.following.rounds} rounds`);
    isOver = true;
    return `I fixed two comments and one failed check in three pushes.\n\nThe state of #7 is **${status.state}**, with no reasons left.`;
  }
  const script = model();
  copilot.chat = ({ messages }) => script.next(messages.findLast(({ role }) => role === 'tool')?.content).value;
  await editor.pickAgent('Review Resolver');
  await editor.chat('Take this pull request to ready. You may push.', 'Review Resolver');
  // The only questions are VS Code's own, about the terminal.
  const allow = editor.page.getByRole('group', { name: 'Tool confirmation carousel' }).filter({ hasText: 'Run bash command?' }).getByRole('button', { name: /^Allow/ }).first();
  await until('the end of the loop', async () => isOver || await allow.isVisible() && await allow.click(), 240);

  assert.deepEqual(story, [
    'Sums the prices.', 'comments cart.js:4 ignores', 'original from line 1', 'checkFailed cart.js:4 TypeError', 'review completed',
    'comments cart.js:10 strict', 'original from line 7', 'review completed', 'ready after 2 rounds',
  ]);
  assert.equal(remote.git('show', 'topic:cart.js'), CART.replace('<=', '<').replace(' == ', ' === ').replace('.price;', '.price * items[i].quantity;').trim());
  assert.deepEqual([remote.git('rev-list', '--count', 'main..topic'), pull.reviewThreads.map(({ isResolved }) => isResolved)], ['4', [true, true]]);
  await editor.page.getByText('with no reasons left').first().waitFor();
  await editor.screenshot('whole-day');
});
