// VS Code's own hook, in both harnesses: turned on by a click, it holds only the chat that follows.
import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { call, play } from '../support/chat-script.ts';
import { CopilotService } from '../support/copilot-service.ts';
import { Editor, until } from '../support/editor.ts';
import { runningNow } from '../support/github-checks.ts';
import { dist, testEnv } from '../support/headless.ts';
import { withPushedPull } from '../support/scenarios.ts';

const DELEGATE = {
  local: (prompt) => ({ name: 'runSubagent', input: { prompt, description: 'Follow' } }),
  copilot: (prompt) => ({ name: 'task', input: { prompt, description: 'Follow', name: 'follower', agent_type: 'general-purpose', mode: 'sync' } }),
};

for (const harness of ['copilot', 'local']) {
  test(`${harness}: the hook is offered once, and holds the chat that follows until ready`, async (t) => {
    const { repository, github, pull } = await withPushedPull(t);
    const copilot = await CopilotService.start(harness);
    t.after(copilot.stop);
    const editor = await Editor.start({
      folder: repository.root, env: { ...copilot.env, ...github.env },
      settings: { ...copilot.settings, 'reviewReader.showPullRequestComments': 'never', 'chat.defaultConfiguration': { approvals: 'allowAll' } },
    });
    t.after(editor.stop);
    await editor.enableCopilot();
    const file = path.join(editor.home, '.copilot/hooks/review-reader-vscode.json');
    const line = () => JSON.parse(fs.readFileSync(file, 'utf8')).hooks.Stop[0].command;
    const checks = (check) => github.setChecks(pull.headRefOid, [{ name: 'test', ...check }]);
    // The mode in which the Copilot harness takes a made-up token shows no toasts.
    const notice = (hasText) => editor.page.locator('.notifications-center .notification-list-item', { hasText });
    const offer = notice('may stop before that');

    /** The last message of each request in the chat, without its subagents'. Once a script has ended, the answer is "Done." */
    const asked = [];
    const blocks = () => asked.filter((message) => /pull request #7, and it is not ready/.test(message));
    async function newChat(prompt, script, ...others) {
      await editor.command('workbench.action.chat.newChat');
      copilot.chat = () => 'Done.';
      const plays = [play(copilot, prompt, script), ...others.map((other) => play(copilot, ...other))];
      const answer = copilot.chat;
      asked.length = 0;
      copilot.chat = (request) => {
        if (JSON.stringify(request.messages).includes(prompt)) asked.push(JSON.stringify(request.messages.at(-1).content));
        return answer(request);
      };
      let hasEnded = false;
      const playing = Promise.all(plays).then(() => { hasEnded = true; });
      await Promise.all([playing, editor.chat(prompt).then(() => assert.ok(hasEnded, `The chat stopped before the script did: ${asked.at(-1)}`))]);
    }
    function* follow() {
      assert.ok((yield* call(harness, 'reviewStatus', { follow: true })).value.following.ticket);
      return 'Followed.';
    }

    checks({ conclusion: 'FAILURE' });
    await newChat('Follow with no hook', follow());
    assert.deepEqual([blocks(), fs.existsSync(file)], [[], false]);
    await editor.command('notifications.showList');
    await editor.screenshot(`${harness}-hook-offer`);
    await offer.getByRole('button', { name: 'Keep Agents Going Until Ready' }).click();
    await until('the hook', line);
    await editor.clearNotifications();
    assert.match(line(), /^ELECTRON_RUN_AS_NODE=1 \S+ \S+\/extensions\/local\.copilot-review-reader-\S+\/dist\/cli\.cjs hook stop/);

    // A bystander is the first to stop since the following began, and has even read the status.
    await newChat('Tell me the state', (function* () { return (yield* call(harness, 'reviewStatus', {})).value.state; })());
    assert.deepEqual(blocks(), []);

    let looks = 0;
    const push = (conclusion) => {
      github.push(pull, repository.commit());
      checks(runningNow('test'));
      looks = 0;
      github.intercept = ({ query }) => { if (query.includes('gate:') && ++looks === 2) checks({ conclusion }); };
    };
    function* toReady() {
      yield* follow();
      push('FAILURE');
      yield 'All done.';
      assert.match(asked.at(-1), /not ready.*checkFailed \(1\)/);
      push('SUCCESS');
      return 'All done now.';
    }
    await newChat('Take it to ready', toReady());
    assert.deepEqual([blocks().length, looks], [1, 2], 'it was held until the check had passed');
    assert.equal((await editor.tool('getStatus')).value.following, undefined);
    await editor.screenshot(`${harness}-hook-held`);

    // With the command line's hook as well, a stop that makes no progress is still sent back twice.
    await promisify(execFile)(process.execPath, [`${dist}/cli.cjs`, 'setup', 'copilot'], { env: testEnv({ ...github.env, HOME: editor.home }) });
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replaceAll('copilot-review-reader-', 'copilot-review-reader-before-'));
    await editor.reload();
    await until('the hook to name the extension as it is now', () => !line().includes('-before-'));
    await editor.enableCopilot();
    github.intercept = () => undefined;
    checks({ conclusion: 'FAILURE' });
    await newChat('Hand it over', (function* () { yield DELEGATE[harness]('Follow it for me'); return 'Handed over.'; })(), ['Follow it for me', follow()]);
    assert.equal(blocks().length, 2, asked.join('\n'));
    await editor.screenshot(`${harness}-hook-let-go`);

    const { status, stdout, stderr } = spawnSync('sh', ['-c', line().replace('copilot-review-reader-', 'removed-')], { input: '{}', encoding: 'utf8' });
    assert.deepEqual([status, stdout + stderr], [0, '']);
    await editor.command('review-reader.letAgentsStop');
    assert.deepEqual(fs.readdirSync(path.dirname(file)), ['review-reader.json']);
    fs.rmSync(path.dirname(file), { recursive: true });
    await editor.tool('getStatus', { follow: true });
    await editor.command('notifications.showList');
    await notice('The hook is removed').waitFor();
    assert.equal(await offer.count(), 0);
  });
}
