// The merge queue, stacks, the base's rules, and advice. The table of verdicts is tested in core/rules/readiness.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { cacheFile } from '../../system/cache.ts';
import { VIEWER } from '../support/github-data.ts';
import { threadOn, withPushedPull } from '../support/scenarios.ts';
import { cliIn, needsUnix } from '../support/terminal.ts';

const codes = ({ state, reasons }) => [state, ...reasons.map(({ code }) => code)].join(' ');

/** Its one check has passed, and each look is an hour after the last event. */
async function withGate(t, describePull) {
  const world = await withPushedPull(t, describePull);
  const { host, github, pull } = world;
  github.setChecks(pull.headRefOid, [{ name: 'test', conclusion: 'SUCCESS' }]);
  const status = async (input) => (await Object.assign(host, { now: github.now + 3600_000 }).run('status', input)).value;
  const requestsOfStatus = async () => {
    github.requests.length = 0;
    await status();
    return github.requests.length;
  };
  return { ...world, status, requestsOfStatus };
}

function throwOut({ repository, github, pull }, reason, checks) {
  const group = repository.git('commit-tree', '-p', pull.baseRefOid, '-m', 'Squashed', 'HEAD^{tree}');
  github.setChecks(group, checks);
  pull.events.push(github.nodes.make('RemovedFromMergeQueueEvent', { reason, beforeCommit: github.commits.commit(group) }));
}

test('a pull request waits in the queue, needs work when it is thrown out, and is free of that after a push', async (t) => {
  const world = await withGate(t, () => ({ mergeQueueEntry: { position: 2, enqueuedAt: '2026-01-01T00:00:00Z' } }));
  const { host, github, pull, repository, status, requestsOfStatus } = world;
  assert.match((await status()).reasons[0].detail, /^The pull request is in the merge queue of main, at position 2\./);
  assert.equal((await host.run('view')).value.bar.text, '0 unanswered · in the merge queue');

  pull.mergeQueueEntry = null;
  throwOut(world, 'failed_checks', [{ name: 'test', event: 'merge_group', conclusion: 'FAILURE', log: 'a.js:20: error: boom\n' }]);
  const thrown = await status();
  assert.deepEqual([codes(thrown), thrown.checks.failed, await requestsOfStatus()], ['needsWork queueFailed', [], 1]);
  assert.match(thrown.reasons[0].detail, /\(failed_checks\).*`source` "checks"/);
  const { value: [failure] } = await host.run('read', { source: 'checks' });
  assert.deepEqual([failure.file, failure.line], ['a.js', 20]);
  assert.match(failure.body, /^In the merge queue, test failed/);
  assert.equal((await host.run('read', { ids: [failure.id] })).value.length, 1);

  github.push(pull, repository.commit({ 'new.js': 'mended();\n' }));
  assert.deepEqual([codes(await status()), (await host.run('read', { source: 'checks' })).value], ['ready', []]);
});

test('a removal without a failed check is explained, and a force push ends it', async (t) => {
  const world = await withGate(t);
  throwOut(world, 'merge_conflict', []);
  assert.match((await world.status()).reasons[0].detail, /\(merge_conflict\)\. Fetch main, merge what you fetched into the branch, and push with `git push origin HEAD:topic`\.$/);
  assert.match((await world.host.run('read', { source: 'checks' })).note, /merge queue threw .* out, although no check failed there/);
  world.pull.events.push(world.github.nodes.make('HeadRefForcePushedEvent', {}));
  assert.equal(codes(await world.status()), 'ready');
});

test('a workflow that first runs after a removal is no sign of a push, unless the queue would have needed it', async (t) => {
  const world = await withGate(t);
  throwOut(world, 'failed_checks', []);
  const createdAt = new Date(world.github.now + 60_000).toISOString();
  const statusWith = (isRequired) => {
    world.github.setChecks(world.pull.headRefOid, [{ name: 'test', conclusion: 'SUCCESS', createdAt, isRequired }]);
    return world.status();
  };
  assert.equal(codes(await statusWith(false)), 'needsWork queueFailed');
  assert.equal(codes(await statusWith(true)), 'ready');
});

test("in one of GitHub's stacks the lower pull requests and the rules of the stack's base count", async (t) => {
  const { github, pull, status, requestsOfStatus } = await withGate(t, () => ({ baseRefName: 'middle' }));
  const rules = [{ type: 'REQUIRED_STATUS_CHECKS', parameters: { __typename: 'RequiredStatusChecksParameters', requiredStatusChecks: [{ context: 'e2e' }] } }];
  const bottom = github.addPull({ number: 5, headRefName: 'bottom', reviewDecision: 'REVIEW_REQUIRED', rules });
  const pulls = [bottom, github.addPull({ number: 6, headRefName: 'middle', baseRefName: 'bottom' }), pull, github.addPull({ number: 8, headRefName: 'top', isDraft: true })];
  pull.stack = { entries: pulls.map((pullRequest, i) => ({ position: i + 1, pullRequest })) };
  const held = await status();
  assert.deepEqual([codes(held), held.below, await requestsOfStatus()], ['needsPerson stackBelow', [6, 5], 1]);
  assert.match(held.reasons[0].detail, /#5 cannot merge/);

  bottom.state = 'MERGED';
  assert.deepEqual([codes(await status()), (await status()).below], ['ready', [6]]);
  pull.mergeStateStatus = 'BLOCKED';
  assert.match((await status()).reasons[0].detail, /have not reported: e2e/);
  pull.mergeStateStatus = 'BEHIND';
  assert.match((await status()).reasons[0].detail, /Do not merge middle in.*gh stack rebase/);
});

test('an informal stack is listed down to the default branch, and decides nothing', async (t) => {
  const { github, pull, status, requestsOfStatus } = await withGate(t, () => ({ baseRefName: 'part-11' }));
  github.addPull({ number: 99, headRefName: 'main', baseRefName: 'release' });
  const add = (number, baseRefName) => github.addPull({ number, headRefName: `part-${number}`, baseRefName, isDraft: true });
  const lowest = add(11, 'main');
  assert.deepEqual([codes(await status()), (await status()).below, await requestsOfStatus()], ['ready', [11], 1]);

  lowest.baseRefName = 'part-12';
  const numbers = [12, 13, 14, 15, 16, 17, 18];
  numbers.forEach((number) => add(number, number === 18 ? pull.headRefName : `part-${number + 1}`));
  assert.deepEqual((await status()).below, [11, ...numbers]);
});

const ruleset = (type, __typename, parameters) => ({ rules: [{ type: 'DELETION' }, { type, parameters: __typename && { __typename, ...parameters } }] });
const blocks = [
  [{ refUpdateRule: { requiresSignatures: true } }, /^A merge into main needs signed commits \(no valid signature on [0-9a-f]{7}\)\.$/],
  [ruleset('PULL_REQUEST', 'PullRequestParameters', { requireCodeOwnerReview: true }), /needs a code owner's approval\.$/],
  [ruleset('PULL_REQUEST', 'PullRequestParameters', { requireLastPushApproval: true }), /needs approval of the last push/],
  [ruleset('REQUIRED_DEPLOYMENTS', 'RequiredDeploymentsParameters', { requiredDeploymentEnvironments: ['staging'] }), /deployment to staging\.$/],
  [ruleset('CODE_SCANNING'), /code scanning\.$/],
  [{ ...ruleset('COMMIT_MESSAGE_PATTERN'), refUpdateRule: { requiresLinearHistory: true } }, /In force: commit message pattern, required linear history\.$/],
];
test('a block names its rule, or else those in force', async (t) => {
  const { github, pull, status, requestsOfStatus } = await withGate(t, () => ({ mergeStateStatus: 'BLOCKED' }));
  github.requestReview(pull, 'owner').asCodeOwner = true;
  for (const [fields, detail] of blocks) {
    Object.assign(pull, { rules: [], refUpdateRule: null }, fields);
    const report = await status();
    assert.equal(codes(report), 'needsPerson blocked');
    assert.match(report.reasons[0].detail, detail);
  }
  assert.equal(await requestsOfStatus(), 1);
});

test('a status that has been pending for a month is stalled, and no wait begins', async (t) => {
  const { github, pull, status } = await withGate(t);
  github.setChecks(pull.headRefOid, [{ context: 'ci/legacy', state: 'PENDING', description: 'Waiting for an agent' }]);
  github.now += 30 * 24 * 3600_000;
  const report = await status({ waitSeconds: 600 });
  assert.deepEqual([codes(report), github.requests.length <= 2], ['needsPerson stalled', true]);
  assert.match(report.reasons[0].detail, /ci\/legacy \(Waiting for an agent\)/);
});

test('a merge that GitHub never works out is stalled, but not one that it works out anew for each look', async (t) => {
  const { github, pull, status } = await withGate(t, () => ({ mergeable: 'UNKNOWN' }));
  const lookAfter = (minutes) => {
    github.now += minutes * 60_000;
    return status();
  };
  await status();
  for (let hour = 0; hour <= 6; hour++) assert.equal(codes(await lookAfter(hour === 0 ? 24 * 60 : 60)), 'waiting mergeUnknown');
  pull.mergeable = null; // a look that fails must not restart the six hours
  assert.equal((await lookAfter(0)).state, 'unknown');
  pull.mergeable = 'UNKNOWN';
  const report = await lookAfter(1);
  assert.equal(codes(report), 'needsPerson stalled');
  assert.match(report.reasons[0].detail, /six hours.*whether the branch can be merged/);

  pull.mergeable = 'MERGEABLE';
  assert.equal(codes(await lookAfter(1)), 'ready');
  pull.mergeable = 'UNKNOWN';
  assert.equal(codes(await lookAfter(1)), 'waiting mergeUnknown');
});

test('a look is stored only once a merge is unknown', async (t) => {
  const { repository, pull, status } = await withGate(t);
  const file = cacheFile({ gitDir: repository.path('.git'), table: 'indecision' });
  assert.deepEqual([codes(await status()), existsSync(file)], ['ready', false]);
  pull.mergeable = 'UNKNOWN';
  assert.deepEqual([codes(await status()), existsSync(file)], ['waiting mergeUnknown', true]);
});

test('advice names the base, the comments, the pull request, and who has been asked', async (t) => {
  const { host, github, pull, status } = await withGate(t, (r) => ({
    baseRefName: 'release/2', mergeable: 'CONFLICTING', reviews: [{ body: '', state: 'CHANGES_REQUESTED' }],
    reviewThreads: Array.from({ length: 13 }, (_, i) => threadOn(r, 'a.js', i + 1, `Point ${i}.`, { replies: i === 0 ? [{ author: VIEWER, body: 'Why?' }] : [] })),
  }));
  const [answered, ...ids] = (await host.run('read')).value.map(({ id }) => id);
  const { pr, reasons: [comments, conflict, awaiting, changes] } = await status({ pr: 7 });
  assert.deepEqual([pr.base, pr.author, comments.ids, awaiting.ids], ['release/2', VIEWER, ids.slice(0, 10), [answered]]);
  assert.match(comments.detail, /#reviewComments and `unanswered` and `pr` 7\.$/);
  assert.match(conflict.detail, /Fetch release\/2, merge/);
  assert.match(changes.detail, /Not asked to yet: maya\..*#startReview/);

  github.requestReview(pull, 'maya');
  const { reasons } = await status({ pr: pull.url });
  assert.match(reasons[3].detail, /They have been asked to\.$/);
  assert.ok(reasons[0].detail.includes(pull.url));
  assert.doesNotMatch((await status()).reasons[0].detail, /`pr`/);
});

test('a terminal repeats --pr, and shows the stack', needsUnix, async (t) => {
  const world = await withGate(t, () => ({ baseRefName: 'lower', comments: [{ body: 'Add docs.' }] }));
  world.github.addPull({ number: 6, headRefName: 'lower' });
  const { stdout } = await (await cliIn(t, world))(['status', '--pr', '7', '--text'], { columns: 200, env: { NO_COLOR: '1' } });
  assert.match(stdout, /`review-reader list --unanswered --pr 7`[^]*Stacked on +#6/);
});

test('a server without a queue or stacks works as before, but an error on either is not ready', async (t) => {
  const { github, status, requestsOfStatus } = await withGate(t);
  for (const field of ['queue', 'stack']) {
    github.intercept = async ({ query }, answer) => query.includes(`${field}:`)
      ? { body: { data: { ...(await answer()).body.data, [field]: null }, errors: [{ message: 'Boom.', path: [field] }] } } : undefined;
    assert.equal((await status()).state, 'unknown');
  }
  github.intercept = ({ query }) => {
    const errors = ['mergeQueueEntry', 'stack'].filter((name) => query.includes(`${name}{`))
      .map((fieldName) => ({ message: 'No such field.', extensions: { code: 'undefinedField', typeName: 'PullRequest', fieldName } }));
    if (query.includes('REMOVED_FROM_MERGE_QUEUE_EVENT')) errors.unshift({ message: 'No such value.', extensions: { code: 'argumentLiteralsIncompatible' } });
    return errors.length > 0 ? { body: { errors } } : undefined;
  };
  assert.deepEqual([codes(await status()), await requestsOfStatus()], ['ready', 1]);
});

/** Puts the pull request on top of a new one, in one of GitHub's stacks. */
function stackOnLower({ github, pull, repository }) {
  const lower = github.addPull({ number: 6, headRefName: 'lower', headRefOid: repository.git('commit-tree', '-p', pull.baseRefOid, '-m', 'Lower', 'HEAD^{tree}') });
  pull.stack = { entries: [lower, pull].map((pullRequest, i) => ({ position: i + 1, pullRequest })) };
  return lower;
}

test("a lower pull request's running check is waited for, and its failure in the queue is no work here", async (t) => {
  const world = await withGate(t);
  const { github, status } = world;
  const lower = stackOnLower(world);
  github.setChecks(lower.headRefOid, [{ name: 'e2e', status: 'IN_PROGRESS', isRequired: true }]);
  const waiting = await status();
  assert.equal(codes(waiting), 'waiting checksRunning');
  assert.match(waiting.reasons[0].detail, /running on #6/);

  github.setChecks(lower.headRefOid, [{ name: 'e2e', conclusion: 'SUCCESS', isRequired: true }]);
  throwOut(world, 'failed_checks', []);
  assert.equal(codes(await status()), 'needsWork queueFailed');
  throwOut({ ...world, pull: Object.assign(lower, { baseRefOid: world.pull.baseRefOid }) }, 'failed_checks', []);
  assert.equal(codes(await status()), 'needsPerson stackBelow');
});

test('in a stack that GitHub has rebased, nobody is told to pull or push', async (t) => {
  const world = await withGate(t);
  const { github, pull, host, status } = world;
  const lower = Object.assign(stackOnLower(world), { state: 'MERGED' });
  github.push(pull, world.repository.git('commit-tree', '-p', lower.headRefOid, '-m', 'Rebased', 'HEAD^{tree}'));
  const report = await status();
  assert.equal(codes(report), 'needsPerson rebaseNeeded');
  assert.match(report.reasons[0].detail, /gh stack sync/);
  assert.match((await host.run('review', { scope: 'pr' })).value.error, /gh stack sync/);
});

test("a job waits for an environment's timer by itself, and for its reviewers with a person", async (t) => {
  const { github, pull, status } = await withGate(t);
  const [{ checkSuite }] = github.setChecks(pull.headRefOid, [{ name: 'deploy', status: 'WAITING' }]);
  for (const [requests, expected] of [
    [[{ waitTimer: 90 }], 'waiting checksRunning'],
    [[{ waitTimer: 90, reviewers: [{ __typename: 'User' }] }], 'needsPerson workflowApproval'],
    [[{ waitTimer: 90 }, { waitTimer: 0 }], 'needsPerson workflowApproval'],
    [[], 'needsPerson workflowApproval'],
  ]) {
    checkSuite.workflowRun.pendingDeploymentRequests = requests;
    assert.equal(codes(await status()), expected);
  }
});

test('the status tells of an approval that does not count, and of checks that no longer run', async (t) => {
  const { github, pull, repository, status, requestsOfStatus } = await withGate(t, (r) => ({
    reviewDecision: 'REVIEW_REQUIRED', reviews: [{ body: '', state: 'APPROVED', commit: r.head }],
  }));
  const approved = await status();
  assert.deepEqual(approved.reviewers, [{ login: 'maya', state: 'approved' }]);
  assert.match(approved.reasons[0].detail, /^GitHub does not count the approval of maya\..*the last push by someone other than who pushed it\.$/);

  github.setChecks(pull.headRefOid, [{ name: 'test', conclusion: 'SUCCESS' }, { context: 'audit', state: 'FAILURE' }, { name: 'docs', conclusion: 'SKIPPED' }]);
  repository.commit({ 'b.js': 'pushed along' });
  github.push(pull, repository.commit({ 'c.js': 'more' }));
  github.setChecks(pull.headRefOid, [{ name: 'test', conclusion: 'SKIPPED' }]);
  github.addReview(pull, { body: '', commit: pull.headRefOid });
  const { reviewers, checks } = await status();
  assert.deepEqual(reviewers, [{ login: 'maya', state: 'approved', onHead: false }]);
  assert.deepEqual([checks, await requestsOfStatus()], [{ passed: 0, skipped: 1, absent: ['audit'], failed: [], running: [] }, 1]);
});
