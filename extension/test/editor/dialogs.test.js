// A call that has no chat to ask in, as in the first turn of the Copilot harness, is confirmed in a modal dialog.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Editor } from '../support/editor.ts';
import { threadOn, withPushedPull } from '../support/scenarios.ts';
import { suggest } from '../support/text.ts';

const OLD = 'if (a_b && c < d) run(`*x*`, "\\n");';
const NEW = ['if (a_b && !c) run("<b>", &amp);', 'run(`~~y~~`);'];
const REPLY = ['Fixed in 3f2a1bc: see `a_b` & <b>.', '- # No heading \\o/'];

for (const version of ['newest', 'next']) {
  test(`${version}: each confirmation reads as plain text`, async (t) => {
    const { repository, github } = await withPushedPull(t, (r) => ({
      headRefOid: r.commit({ 'my_cart.js': `${OLD}\n` }), reviewThreads: [threadOn(r, 'my_cart.js', 1, suggest("Don't (ever).", NEW.join('\n')))],
    }));
    const editor = await Editor.start({ folder: repository.root, version, env: github.env });
    t.after(editor.stop);
    const [{ id }] = (await editor.tool('getReviewComments', { source: 'pr' })).value;

    async function shown(name, input) {
      const refused = editor.tool(name, input).catch(() => undefined);
      const dialog = editor.page.locator('.monaco-dialog-box');
      const text = await dialog.locator('.dialog-message-detail').innerText();
      await editor.screenshot(`${version}-dialog-${name}`);
      await editor.page.keyboard.press('Escape');
      await refused;
      return text.replaceAll('\u200b', '').split('\n').filter(Boolean);
    }

    assert.deepEqual(await shown('applySuggestions', { ids: [id] }), [
      'Apply 1 suggestion from acme/widgets#7 to 1 file.', 'Change my_cart.js:1 as maya suggests', `− ${OLD}`, `+ ${NEW[0]}`, `+ ${NEW[1]}`,
    ]);
    assert.deepEqual(await shown('resolveComments', { items: [{ id, reply: REPLY.join('\n') }] }), [
      'Reply to 1 comment, resolve 1 thread on acme/widgets#7.', 'Resolve on GitHub:', "my_cart.js:1 maya: Don't (ever).", `↳ ${REPLY[0]}`, REPLY[1],
    ]);
    assert.deepEqual(await shown('startReview', { scope: 'pr', reviewers: ['copilot', 'codex'] }), [
      'Ask 2 reviewers to review acme/widgets#7.', '• Copilot', '• Codex, by posting "@codex review"',
    ]);
    assert.deepEqual([github.writes, repository.read('my_cart.js')], [[], `${OLD}\n`]);
  });
}
