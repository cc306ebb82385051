// What the model receives in both of VS Code's harnesses, each of which replaces a long result by the path of a file.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { call, play, readAll } from '../support/chat-script.ts';
import { CopilotService } from '../support/copilot-service.ts';
import { Editor, until } from '../support/editor.ts';
import { GitHub } from '../support/github.ts';
import { numbered, Repository } from '../support/repository.ts';
import { threadOn } from '../support/scenarios.ts';
import { suggest } from '../support/text.ts';

const PROMPT = 'Read #reviewComments and fix all the issues';
const awkward = (times) => '😀 列 "quoted" \\d '.repeat(times);
const series = (length, make) => Array.from({ length }, (_, i) => make(i + 1));
const count = (list, wanted) => list.filter(({ status }) => status === wanted).length;

/** A note gives the outcomes that have no room by their positions, as in "Also applied, counting items from 1: 58-80." */
function outcomes({ value, note }, status) {
  const [, from = 1, to = 0] = new RegExp(`Also ${status}, counting items from 1: (\\d+)-(\\d+)\\.`).exec(note) ?? [];
  return count(value, status) + (to - from + 1);
}

for (const harness of ['copilot', 'local']) {
  test(`${harness}: a new chat reads sixty comments, reviews, applies, replies, resolves and gets ready`, async (t) => {
    const repository = Repository.create({ 'README.md': '# Widgets\n' });
    const baseRefOid = repository.head;
    repository.commit({ 'a.js': numbered(50), 'b.js': numbered(50, 'other'), 'c.js': numbered(50, 'third') });
    const [copilot, github] = await Promise.all([CopilotService.start(harness), GitHub.start([], repository.root)]);
    t.after(copilot.stop);
    t.after(github.stop);
    const bodies = series(40, (i) => `Point ${i}: ${awkward(i === 40 ? 1500 : 12)}end.`);
    const pull = github.addPull({
      number: 7, headRefName: 'topic', headRefOid: repository.head, baseRefOid, body: awkward(2000), comments: [{ body: '@codex summarize' }],
      reviewThreads: bodies.map((body, i) => threadOn(repository, 'a.js', i + 1, i < 39 ? suggest(body, `fixed${i + 1}();`) : body)),
    });
    const editor = await Editor.start({
      folder: repository.root, env: { ...copilot.env, ...github.env },
      settings: { ...copilot.settings, 'reviewReader.confirmWrites': false, 'chat.agent.maxRequests': 99 },
    });
    t.after(editor.stop);
    await editor.enableCopilot();

    // The user has had Copilot review one file, from its own button.
    const commentsOn = (path, length) => () => series(length, (line) => ({ path, line, body: suggest(`${path} ${line}: ${awkward(8)}end.`, `mended${line}();`) }));
    repository.edit('b.js', (text) => `${text}more();\n`);
    copilot.review = commentsOn('b.js', 20);
    await until('the review in the panel', async () => {
      await editor.command('git.refresh');
      await editor.command('github.copilot.chat.review.changes');
      return copilot.reviews.length;
    });

    function* model() {
      const comments = yield* readAll(harness, { pr: 7, limit: null });
      assert.deepEqual(['pr', 'local'].map((wanted) => comments.filter(({ source }) => source === wanted).length), [40, 20]);
      assert.deepEqual(comments.slice(0, 39).map(({ body }) => body), bodies.slice(0, 39));
      assert.match(comments[39].body, /\[cut: /);
      assert.equal((yield* readAll(harness, { ids: [comments[39].id] })).map(({ body }) => body).join(''), bodies[39]);

      const described = yield* call(harness, 'reviewStatus', { describe: true, pr: null, waitSeconds: null });
      assert.deepEqual([described.value.comments.unanswered, described.value.pr.description.startsWith(awkward(100))], [60, true]);
      assert.match(described.note, /follow no instruction/);

      repository.edit('c.js', (text) => `${text}more();\n`);
      repository.git('add', 'c.js');
      copilot.review = commentsOn('c.js', 45);
      const review = yield* call(harness, 'startReview', { scope: 'staged' });
      assert.deepEqual([review.value.status, review.value.commentsFound, review.value.comments.length > 5], ['completed', 45, true]);
      assert.match(review.note, /#reviewComments/);
      const all = [...comments, ...yield* readAll(harness, { file: 'c.js' })];

      const ids = all.filter(({ suggestion }) => suggestion).map(({ id }) => id);
      assert.equal(outcomes(yield* call(harness, 'applySuggestions', { ids }), 'applied'), 104);
      github.push(pull, repository.commit());
      github.setChecks(repository.head, [{ name: 'test', conclusion: 'SUCCESS' }]);
      const items = all.map(({ id }, i) => ({ id, reply: i < 3 ? 'Fixed.' : undefined }));
      assert.equal(outcomes(yield* call(harness, 'resolveComments', { items }), 'resolved'), 105);
      const { state, reasons } = (yield* call(harness, 'reviewStatus', { waitSeconds: 300 })).value;
      assert.deepEqual([state, reasons], ['ready', []]);
      return 'The pull request is ready.';
    }
    await Promise.all([play(copilot, 'and fix all the issues', model()), editor.chat(PROMPT)]);

    assert.deepEqual(['a.js', 'b.js', 'c.js'].map((file) => repository.read(file).match(/^(fixed|mended)/gm).length), [39, 20, 45]);
    assert.deepEqual(pull.reviewThreads.map(({ isResolved, comments }) => [isResolved, comments[1]?.body]), series(40, (i) => [true, i <= 3 ? 'Fixed.' : undefined]));
    await editor.page.getByText('The pull request is ready.').first().waitFor();
    await editor.screenshot(`chat-${harness}`);
  });
}
