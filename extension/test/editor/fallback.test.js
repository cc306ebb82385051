// The real Copilot Chat on an account without the review agent.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { CopilotService } from '../support/copilot-service.ts';
import { Editor, until } from '../support/editor.ts';
import { numbered, Repository } from '../support/repository.ts';

for (const version of ['newest', 'next']) {
  describe(version, () => {
    const repository = Repository.create({ 'a.js': numbered(30), 'b.js': numbered(30, 'other') });
    let editor, copilot, prompts;

    const gitIsReady = () => until('git', () => editor.run((vscode) => vscode.extensions.getExtension('vscode.git').exports.getAPI(1).repositories.length));

    before(async () => {
      copilot = Object.assign(await CopilotService.start(), { hasReviewAgent: false });
      editor = await Editor.start({ folder: repository.root, version, env: copilot.env, settings: copilot.settings });
      await editor.enableCopilot();
      await gitIsReady();
    });
    after(async () => {
      await editor?.stop();
      copilot.stop();
    });

    /** Copilot appends its suggestion to the body some time later. */
    const summaries = (comments) => comments.map(({ file, line, anchor, body }) => `${file}:${line} ${anchor} ${body.split('\n')[0]}`);
    const open = async () => summaries((await editor.tool('getReviewComments', { source: 'local' })).value);

    async function review(input, finding) {
      prompts = '';
      copilot.prose = (prompt) => {
        prompts += prompt;
        return finding ? `1. Line ${finding.line} in ${finding.file}, bug, high severity: ${finding.body}\n\n` : 'No problems.';
      };
      return (await editor.tool('startReview', input)).value;
    }

    test('a branch review fails at once and names the cure', async () => {
      repository.edit('a.js', (text) => text.replace('compute(10)', 'changed(10)'));
      for (const waitForComments of [true, false]) {
        const { status, error } = await review({ scope: 'branch', waitForComments });
        assert.equal(status, 'failed');
        assert.match(error, /use scope "all"/);
      }
    });

    test('a staged review is mapped from the index', async () => {
      repository.git('add', 'a.js');
      repository.edit('a.js', (text) => `// 1\n// 2\n// 3\n${text}`);
      const { comments } = await review({ scope: 'staged' }, { file: 'a.js', line: 10, body: 'First.' });
      assert.deepEqual([summaries(comments), await open()], Array(2).fill(['a.js:13 exact First.']));
    });

    test("the next review erases nothing from Copilot's panel, never sends the dump, and names what it passed over", async () => {
      repository.commit();
      await editor.command('review-reader.dumpComments');
      const excluded = repository.read('.git/info/exclude');
      repository.edit('b.js', (text) => text.replace('compute(5)', 'changed(5)'));
      repository.write({ 'new.js': 'untracked();\n' });
      const result = await review({}, { file: 'b.js', line: 5, body: 'Second.' });
      assert.deepEqual([result.status, result.commentsFound, result.unreviewedFiles], ['completed', 1, ['new.js']]);
      assert.doesNotMatch(prompts, /review-comments\.json/);
      assert.equal(repository.read('.git/info/exclude'), excluded);
      assert.deepEqual(await open(), ['a.js:13 exact First.', 'b.js:5 exact Second.']);
      await until('each comment once in the panel', async () => (await editor.commentRows()).length === 2);
    });

    test("a comment discarded in Copilot's panel stays gone, and one left there survives a reload", async () => {
      await editor.command('github.copilot.chat.review.discardAll');
      assert.deepEqual(await open(), ['a.js:13 exact First.']);
      await until('the mark', () => repository.read('.git/review-reader.json').includes('"done"'));

      await review({}, { file: 'b.js', line: 5, body: 'Third.' });
      await editor.reload();
      await editor.enableCopilot();
      await gitIsReady();
      assert.deepEqual(await open(), ['a.js:13 exact First.', 'b.js:5 exact Third.']);
    });

    test('a review that waits on a dialog ends as timedOut', async () => {
      await editor.run((vscode) => vscode.workspace.getConfiguration('reviewReader').update('reviewTimeoutSeconds', 5, true));
      const { success, status, error } = await review({});
      assert.deepEqual([success, status], [false, 'timedOut']);
      assert.match(error, /waits on a dialog/);
      assert.deepEqual(await open(), ['a.js:13 exact First.', 'b.js:5 exact Third.']);
    });
  });
}
