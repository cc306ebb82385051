// A real coding agent takes all of the user's pull requests to ready, with the commands that the skill and the status give.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Agent, call } from '../support/agent.ts';
import { dist } from '../support/headless.ts';
import { ManyPulls } from '../support/many-pulls.ts';
import { Repository, temporaryFolder } from '../support/repository.ts';
import { threadOn } from '../support/scenarios.ts';

/** Lets git fetch from and push to a folder under the name of the repository on GitHub. */
function serveOrigin(repository) {
  const origin = new Repository(temporaryFolder());
  repository.git('clone', '-q', '--bare', repository.root, origin.root);
  const ssh = path.join(temporaryFolder(), 'ssh');
  fs.writeFileSync(ssh, `#!/bin/sh\nfor last; do :; done\nexec \${last%% *} '${origin.root}'\n`, { mode: 0o755 });
  repository.git('config', 'core.sshCommand', ssh);
  repository.git('remote', 'set-url', 'origin', 'git@github.com:acme/widgets.git');
  return origin;
}

for (const name of ['claude', 'codex']) {
  test(`${name} takes three pull requests from the inbox to ready, and is woken by a late reply`, async (t) => {
    const scene = await ManyPulls.open(t);
    const { repository, github } = scene;
    const pulls = new Map([[2, 'main'], [1, 'change-2'], [3, 'main']].map(([number, base]) => {
      const baseRefOid = repository.git('rev-parse', base);
      repository.git('checkout', '-q', '-b', `change-${number}`, base);
      const headRefOid = repository.commit({ [`${number}.js`]: 'const rate = 0.2;\n' });
      return [number, scene.add(number, { baseRefName: base, baseRefOid, headRefOid, reviewThreads: [threadOn(repository, `${number}.js`, 1, 'Is this rate right?')] })];
    }));
    repository.git('checkout', '-q', 'main');
    const origin = serveOrigin(repository);
    repository.git('branch', '-D', 'change-1', 'change-2', 'change-3');
    repository.write({ 'a.js': 'The user is in the middle of this.\n' });

    const agent = await Agent.start(t, name, repository.root);
    Object.assign(agent.env, github.env);
    assert.equal((await agent.run(process.execPath, [path.join(dist, 'cli.cjs'), 'setup', name])).status, 0);
    const shell = async (folder, command) => {
      const { status, stderr } = await agent.run('sh', ['-c', `cd '${folder}' && ${command}`]);
      assert.equal(status, 0, stderr);
    };

    async function* takeToReady({ number, worktree }, asksFirst) {
      const directory = worktree ?? path.join(temporaryFolder(), `pr-${number}`);
      if (!worktree) {
        await shell(repository.root, `git worktree add --detach ${directory}`);
        await shell(directory, `gh pr checkout ${number}`);
      }
      assert.equal((yield* call('reviewStatus', { directory, follow: true })).value.pr.number, number);
      const [{ id }] = (yield* call('reviewComments', { directory, unanswered: true })).value;
      if (asksFirst) {
        yield* call('resolveComments', { directory, items: [{ id, reply: 'Which rate do you mean?', resolve: false }] });
        return;
      }
      const commit = new Repository(directory).commit({ [`${number}.js`]: 'const rate = 0.19;\n' });
      await shell(directory, /`(git push .*?)`/.exec((yield* call('reviewStatus', { directory })).received)[1]);
      github.push(pulls.get(number), origin.git('rev-parse', `change-${number}`));
      github.setChecks(commit, [{ name: 'test', conclusion: 'SUCCESS' }]);
      yield* call('resolveComments', { directory, pr: String(number), items: [{ id, outcome: 'fixed', commit, reply: 'It is 19% now.' }] });
      assert.equal((yield* call('reviewStatus', { directory, settle: true })).value.state, 'ready');
    }

    async function* model() {
      const { value: rows } = yield* call('reviewInbox', {});
      assert.deepEqual(rows.map(({ number, state }) => `${number} ${state}`), ['2 needsWork', '1 needsWork', '3 needsWork']);
      for (const row of rows) yield* takeToReady(row, row.number === 3);

      const looks = () => github.requests.filter(({ query }) => query.includes('search(')).length;
      const before = looks();
      github.intercept = () => {
        if (looks() === before + 2) github.addToThread(pulls.get(3).reviewThreads[0], { body: 'The one for VAT, which is 19%.' });
      };
      const { value: woken, received } = yield* call('reviewInbox', { waitSeconds: 3600 });
      github.intercept = () => undefined;
      assert.match(received, /There is news on acme\/widgets#3\./);
      yield* takeToReady(woken.find(({ news }) => news), false);
      assert.deepEqual((yield* call('reviewInbox', {})).value.map(({ why }) => why), Array(3).fill('ready to merge'));
      yield 'All three are ready.';
    }
    await agent.converse('Take all my pull requests to ready', model());
    assert.deepEqual([repository.git('branch', '--show-current'), repository.read('a.js')], ['main', 'The user is in the middle of this.\n']);
  });
}
