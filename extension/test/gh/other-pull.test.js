// Working on a pull request that is named, or that comes from a fork.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VIEWER } from '../support/github-data.ts';
import { ManyPulls } from '../support/many-pulls.ts';
import { cliIn, needsUnix } from '../support/terminal.ts';

test('a review that waits for the user says "you"', async (t) => {
  const scene = await ManyPulls.open(t);
  scene.add(1, { author: 'sam', reviewDecision: 'REVIEW_REQUIRED', reviewRequests: ['maya', VIEWER] });
  assert.match((await scene.host.run('status', { pr: 1 })).value.reasons[0].detail, /Asked already: you, maya\./);
});

test('advice to push names the remote and the branch, and no name that a shell would read', async (t) => {
  const scene = await ManyPulls.open(t);
  const { repository, host } = scene;
  const pull = scene.add(1, { headOwner: 'sam', headRefName: 'fix/rounding', mergeable: 'CONFLICTING' });
  repository.git('checkout', '-q', '-b', 'pr-1', pull.headRefOid);
  repository.git('config', 'branch.pr-1.remote', 'origin');
  repository.git('config', 'branch.pr-1.merge', 'refs/pull/1/head');
  repository.commit({ 'b.js': 'more\n' });
  const advice = async () => (await host.run('status')).value.reasons.map(({ detail }) => /[pP]ush (with|to) .*/.exec(detail)?.[0].toLowerCase());

  const { pr } = (await host.run('status')).value;
  assert.deepEqual([pr.branch, pr.headRepository], ['fix/rounding', 'sam/widgets']);
  assert.deepEqual(await advice(), Array(2).fill('push with `git push https://github.com/sam/widgets.git head:fix/rounding`.'));
  repository.git('remote', 'add', 'sam', 'git@github.com:sam/widgets.git');
  assert.match((await host.run('review', { scope: 'pr' })).value.error, /first push with `git push sam HEAD:fix\/rounding`/);
  pull.headRefName = 'fix$(reboot)';
  assert.deepEqual(await advice(), Array(2).fill('push to the pull request\'s branch on sam.'));
  repository.git('checkout', '-q', 'main');
  assert.doesNotMatch((await host.run('status', { pr: 1 })).value.reasons[0].detail, /git push/, 'HEAD is not its branch');
});

test('`resolve` and `review` act on the pull request that is named, and on no other', async (t) => {
  const scene = await ManyPulls.open(t);
  const { github, host } = scene;
  const [first, second] = [1, 2].map((number) => scene.add(number, { reviewThreads: [scene.thread(3, ['maya', `Point ${number}.`])] }));
  scene.repository.git('checkout', '-q', '-b', 'change-1', first.headRefOid);
  const idOf = (pull) => `pr:${pull.reviewThreads[0].comments[0].fullDatabaseId}`;

  const { value } = await host.run('resolve', { pr: 2, items: [{ id: idOf(second), reply: 'No.' }, { id: idOf(first), reply: 'No.' }, { reply: 'All answered.' }] });
  assert.deepEqual(value.map(({ success }) => success), [true, false, true]);
  assert.deepEqual([first, second].map(({ comments, reviewThreads }) => [comments.length, reviewThreads[0].isResolved]), [[0, false], [1, true]]);

  github.setChecks(second.headRefOid, [{ name: 'deploy', conclusion: 'FAILURE' }]);
  const [{ id }] = (await host.run('read', { pr: 2, source: 'checks' })).value;
  assert.equal((await host.run('resolve', { pr: 2, items: [{ id, outcome: 'declined', reply: 'It needs a secret.' }] })).value[0].success, true);

  assert.equal((await host.run('review', { scope: 'pr', pr: 2, reviewers: ['sam'] })).value.success, true);
  assert.deepEqual([first, second].map(({ reviewRequests }) => reviewRequests.length), [0, 1]);
  await assert.rejects(host.run('review', { scope: 'branch', pr: 2 }), /`pr` must be left out unless scope is "pr"/);
});

test('the command line passes the pull request on', needsUnix, async (t) => {
  const scene = await ManyPulls.open(t);
  const pull = scene.add(2);
  const cli = await cliIn(t, scene);
  const ran = [await cli(['review', '2', '--reviewer', 'sam']), await cli(['resolve', '--pr', '2', '--reply', 'Ready for a look.'])];
  assert.deepEqual([ran.map(({ status }) => status), pull.reviewRequests.length, pull.comments.length], [[0, 0], 1, 1]);
});
