// Which paths a review sends to Copilot's service. The window has a subfolder of the repository open.
import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { CopilotService } from '../support/copilot-service.ts';
import { Editor } from '../support/editor.ts';
import { numbered, Repository } from '../support/repository.ts';
import { brief } from '../support/text.ts';
import { addSessionWorktree } from '../support/worktrees.ts';

const FILES = ['a.js', 'app/a.js', 'app/secret.js', 'lib/b.js'];

/** With a made-up token Copilot excludes nothing, so this takes the place of its rules. It is asked what they would be. */
function exclude(vscode, file) {
  const exclusions = probe.findInCopilot((object) => typeof Object.getPrototypeOf(object)?.isCopilotIgnored === 'function');
  exclusions.isCopilotIgnored = async (uri) => uri.scheme === 'file' && uri.path === file && uri.fsPath === file;
}

for (const version of ['newest', 'next']) {
  describe(version, () => {
    const repository = Repository.create(Object.fromEntries(FILES.map((file) => [file, numbered(9)])));
    let editor, copilot;

    before(async () => {
      repository.git('remote', 'remove', 'origin');
      copilot = await CopilotService.start();
      copilot.review = ({ headFileContents }) => headFileContents.map(({ path, content }) => ({ path, line: 1, body: content.split('\n')[0] }));
      editor = await Editor.start({ folder: repository.path('app'), version, env: copilot.env, settings: copilot.settings });
      await editor.enableCopilot();
      await editor.run(exclude, repository.path('app/secret.js'));
    });
    after(async () => {
      await editor?.stop();
      copilot.stop();
    });

    /** Each file's first line names it, and so does the comment that it gets. */
    function changeAll(checkout) {
      for (const file of FILES) checkout.edit(file, (text) => `// ${file}\n${text}`);
    }

    async function review(input, paths) {
      copilot.reviews.length = 0;
      const { comments } = (await editor.tool('startReview', input)).value;
      for (const side of ['headFileContents', 'baseFileContents']) assert.deepEqual(copilot.reviews.flatMap((sent) => sent[side].map(({ path }) => path)).sort(), paths);
      return brief(comments);
    }

    test('staged text goes by a relative path, and an excluded file stays at home', async () => {
      changeAll(repository);
      repository.git('add', '-A');
      for (const file of FILES) repository.edit(file, (text) => `unstaged();\n${text}`);
      const comments = await review({ scope: 'staged' }, ['a.js', 'a.js', 'lib/b.js']);
      assert.deepEqual(comments, ['../a.js:2 exact // a.js', '../lib/b.js:2 exact // lib/b.js', 'a.js:2 exact // app/a.js']);
    });

    test("so do the files of a session's worktree", async () => {
      const session = addSessionWorktree(repository);
      changeAll(session);
      const comments = await review({ directory: session.root }, ['./a.js', 'a.js', 'lib/b.js']);
      assert.deepEqual(comments, ['a.js:1 exact // a.js', 'app/a.js:1 exact // app/a.js', 'lib/b.js:1 exact // lib/b.js']);
    });
  });
}
