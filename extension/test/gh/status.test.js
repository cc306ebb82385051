// #reviewStatus against GitHub and git. The table of verdicts is tested in core/rules/readiness.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agentComment, FakeCopilot } from '../support/fake-copilot.ts';
import { COPILOT_REVIEWER, VIEWER } from '../support/github-data.ts';
import { threadOn, withPushedPull } from '../support/scenarios.ts';
import { cliIn, needsUnix } from '../support/terminal.ts';

const status = async (host, input, fixture) => (await host.run('status', input, { fixture })).value;
const codes = ({ state, reasons }) => [state, ...reasons.map(({ code }) => code)].join(' ');
const verdict = async (host, input) => codes(await status(host, input));
const passed = (name, fields) => ({ name, conclusion: 'SUCCESS', ...fields });

test('ready, in one request once the pull request is known', async (t) => {
  const { host, github, repository } = await withPushedPull(t, (r) => ({ title: 'Add a grid', reviews: [{ body: '', state: 'APPROVED', commit: r.head }] }));
  github.setChecks(repository.head, [passed('test'), { context: 'ci/legacy', state: 'SUCCESS' }, { name: 'docs', conclusion: 'SKIPPED' }]);
  for (const input of [{}, { pr: 7 }]) {
    await status(host, input);
    github.requests.length = 0;
    assert.deepEqual(await status(host, input), {
      state: 'ready', reasons: [],
      pr: { number: 7, title: 'Add a grid', link: 'https://github.com/acme/widgets/pull/7', head: repository.head, branch: 'topic', headRepository: 'acme/widgets', base: 'main', author: VIEWER },
      comments: { unanswered: 0, answered: 0 }, checks: { passed: 2, skipped: 1, failed: [], running: [] }, reviewers: [{ login: 'maya', state: 'approved' }],
      rounds: { count: 0, findings: [], lines: { now: 1 } },
    });
    assert.equal(github.requests.length, 1);
  }
});

test('failing CI, changes requested, a conflict, a pending review and a newer head, all at once', async (t) => {
  const { host, github, pull } = await withPushedPull(t, (r) => ({
    mergeable: 'CONFLICTING', reviews: [{ body: '', state: 'CHANGES_REQUESTED', commit: r.head }], reviewRequests: [COPILOT_REVIEWER, 'sam'],
  }));
  pull.headRefOid = 'e'.repeat(40);
  github.setChecks(pull.headRefOid, [{ name: 'test', conclusion: 'FAILURE' }, { name: 'lint', status: 'IN_PROGRESS' }]);
  host.now = github.now + 125_000;
  const report = await status(host, {}, 'status-everything-at-once');
  assert.equal(codes(report), 'needsWork checkFailed conflict remoteAhead checksRunning reviewRunning changesRequested');
  assert.match(report.reasons[4].detail, /^Copilot was asked 2 minutes ago\./);
  assert.deepEqual(report.reviewers.map(({ state }) => state), ['running', 'changesRequested', 'requested']);
});

test('the latest run of a check counts, on whichever page it is', async (t) => {
  const { host, github, repository } = await withPushedPull(t);
  const many = Array.from({ length: 495 }, (_, i) => passed(`a job with a long name, number ${i}`));
  github.setChecks(repository.head, [
    { name: 'flaky', conclusion: 'FAILURE' }, passed('broke'), passed('rerun'), { name: 'same name', conclusion: 'TIMED_OUT', workflow: 'Other' }, ...many,
    passed('flaky'), { name: 'broke', conclusion: 'CANCELLED' }, { name: 'rerun', status: 'QUEUED', startedAt: null }, passed('same name'), { context: 'legacy', state: 'ERROR' },
  ]);
  assert.deepEqual((await status(host)).checks, { passed: 497, failed: ['broke', 'legacy', 'same name'], running: ['rerun'] });
  github.setChecks(repository.head, many.map((run) => ({ ...run, conclusion: 'FAILURE' })));
  assert.ok(JSON.stringify(await status(host)).length < 4000);
});

test('a workflow counts before it has a job, and so does a required check', async (t) => {
  const { host, github, pull, repository } = await withPushedPull(t);
  const [{ checkSuite }] = github.setChecks(repository.head, [passed('build')]);
  host.now = github.now + 3600_000;
  const cases = [
    [{ status: 'IN_PROGRESS', conclusion: null }, 'waiting checksRunning'],
    [{ status: 'COMPLETED', conclusion: 'ACTION_REQUIRED', checkRuns: [] }, 'needsPerson workflowApproval'],
    [{ conclusion: 'STARTUP_FAILURE' }, 'needsWork checkFailed'],
    [{ status: 'QUEUED', conclusion: null, workflowRun: null }, 'ready'],
  ];
  for (const [fields, expected] of cases) {
    Object.assign(checkSuite, fields);
    assert.equal(await verdict(host), expected);
  }
  pull.baseRef = {
    refUpdateRule: { requiredStatusCheckContexts: ['build', 'e2e'] },
    rules: [{ parameters: { __typename: 'RequiredStatusChecksParameters', requiredStatusChecks: [{ context: 'sign-off' }] } }, { parameters: null }],
  };
  assert.equal(await verdict(host), 'ready', 'GitHub says CLEAN');
  pull.mergeStateStatus = 'BLOCKED';
  assert.match((await status(host)).reasons[0].detail, /have not reported: e2e, sign-off/);
});

test('a newer run replaces that of its own file, and of no other', async (t) => {
  const { host, github, repository } = await withPushedPull(t);
  const failed = async (...checks) => {
    github.setChecks(repository.head, checks);
    return (await status(host)).checks.failed;
  };
  assert.deepEqual(await failed({ name: 'test (${{ matrix.os }})', conclusion: 'CANCELLED' }, passed('test (linux)', { run: 2 })), []);
  assert.deepEqual(await failed({ name: 'test', conclusion: 'FAILURE' }, passed('test', { file: 'nightly' })), ['test']);
  assert.deepEqual(await failed({ name: 'DCO', app: 'dco', conclusion: 'ACTION_REQUIRED' }), ['DCO']);
});

test('what passes without being understood is shown, in one request', async (t) => {
  const { host, github, repository } = await withPushedPull(t);
  const on = (annotationLevel) => [{ path: 'a.js', line: 1, message: 'Unsafe.', annotationLevel }];
  github.setChecks(repository.head, [
    { name: 'scan', app: 'scanner', conclusion: 'NEUTRAL', title: '1 new alert', annotations: on('FAILURE') }, passed('lint', { annotations: on('WARNING') }),
  ]);
  repository.write({ 'a.js': 'changed\n', 'notes.txt': 'mine\n' });
  await status(host);
  github.requests.length = 0;
  const { value, note } = await host.run('status');
  assert.deepEqual([value.state, github.requests.length], ['ready', 1]);
  assert.deepEqual(value.checks, { passed: 1, failed: [], running: [], neutral: [{ name: 'scan', title: '1 new alert' }], annotated: ['scan'] });
  assert.match(note, /failure annotations on checks that have not failed: scan\. Read them with[^]*uncommitted changes to a\.js\.$/);
});

test('a terminal shows a neutral check with its title', needsUnix, async (t) => {
  const world = await withPushedPull(t);
  world.github.setChecks(world.repository.head, [{ name: 'scan', app: 'scanner', conclusion: 'NEUTRAL', title: '1 new alert' }]);
  const cli = await cliIn(t, world);
  assert.match((await cli(['status', '--text'])).stdout, /^Checks +neutral: scan \(1 new alert\)$/m);
});

test('annotations that the first answer leaves in doubt are read', async (t) => {
  const { host, github, repository } = await withPushedPull(t);
  const warnings = Array.from({ length: 100 }, () => ({ path: 'a.js', line: 1, message: 'Long.', annotationLevel: 'WARNING' }));
  const onJob = (message) => ({ path: '.github', line: 1, message });
  github.setChecks(repository.head, [
    passed('exited', { annotations: [onJob('Process completed with exit code 1.')] }), passed('said', { annotations: [onJob('No licence.')] }),
    passed('late', { annotations: [...warnings, { path: 'a.js', line: 1, message: 'Unsafe.' }] }), passed('wordy', { annotations: [...warnings, ...warnings] }),
  ]);
  assert.deepEqual((await status(host)).checks.annotated, ['late', 'said']);
});

test('open threads explain a block', async (t) => {
  const { host, pull } = await withPushedPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 1, 'Why?')] }));
  pull.mergeStateStatus = 'BLOCKED';
  assert.equal(await verdict(host), 'needsWork comments');
  pull.reviewThreads[0].isResolved = true;
  assert.equal(await verdict(host), 'needsPerson blocked');
});

test('after a push that moved no tracking ref, checks are expected for a while', async (t) => {
  const { host, github, pull, repository } = await withPushedPull(t);
  github.setChecks(repository.head, [passed('test')]);
  pull.headRefOid = repository.commit({ 'new.js': 'mended();\n' });
  const committedAt = Date.UTC(2026, 5, 1);
  github.commits.dates.set(pull.headRefOid, '2026-06-01T00:00:00Z');
  const after = (minutes) => { host.now = committedAt + minutes * 60_000; return verdict(host); };
  assert.deepEqual([await after(5), await after(10)], ['waiting checksExpected', 'ready']);
  pull.updatedAt = '2026-06-01T01:00:00Z';
  assert.deepEqual([await after(61), await after(62)], ['waiting checksExpected', 'ready']);
});

test('comments of both sources, answers that are left open, and objections', async (t) => {
  const { host, github, pull, repository } = await withPushedPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 1, 'Why?')], comments: [{ body: 'When?' }] }));
  const copilot = new FakeCopilot();
  copilot.add(agentComment(repository.path('a.js'), 9, 'Local.'));
  host.editor = copilot.handlers;
  const counted = async () => { const report = await status(host); return `${codes(report)} ${Object.values(report.comments)}`; };
  assert.equal(await counted(), 'needsWork comments 3,0');
  const [thread, local, general] = (await host.run('read')).value.map(({ id }) => id);
  await host.run('resolve', { items: [{ id: thread, reply: 'Because.' }, { id: local }, { id: general, reply: 'Which release?', resolve: false }] });
  assert.equal(await counted(), 'needsPerson awaitingReply 0,1');
  await host.run('resolve', { items: [{ id: general }] });
  assert.equal(await counted(), 'ready 0,0');
  github.addToThread(pull.reviewThreads[0], { body: 'Not fixed.' });
  assert.equal(await counted(), 'needsWork comments 1,0');
  assert.equal((await host.run('resolve', { items: [{ id: thread }] })).value[0].status, 'failed', 'a status does not count as a read');

  copilot.add(agentComment(repository.path('a.js'), 9, 'Another.'));
  repository.git('checkout', '-q', 'main');
  assert.equal(await counted(), 'noPullRequest noPullRequest comments 1,0');
});

test('what is not committed or not pushed, and the gap after a push', async (t) => {
  const { host, github, pull, repository } = await withPushedPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 1, 'Why?', { isResolved: true })] }));
  github.setChecks(repository.head, [passed('test')]);
  repository.write({ 'notes.txt': 'mine\n' });
  assert.equal(await verdict(host), 'ready');
  repository.git('mv', 'a.js', 'b.js');
  repository.commit();
  repository.edit('b.js', (text) => `${text}more();\n`);
  assert.equal(await verdict(host), 'needsWork uncommitted unpushed');
  repository.commit();

  host.now = Date.UTC(2026, 5, 1);
  repository.gitAt(host.now, 'update-ref', 'refs/remotes/origin/topic', 'HEAD');
  assert.match((await status(host)).reasons[0].detail, /does not show the last push yet/);
  pull.headRefOid = repository.head;
  host.now += 119_000;
  assert.match((await status(host)).reasons[0].detail, /^Not started yet: test\./);
  host.now += 1000;
  assert.equal(await verdict(host), 'ready');
});

test("another branch's pull request is not held against this checkout", async (t) => {
  const { host, github } = await withPushedPull(t);
  github.addPull({ number: 8, headRefName: 'other', headRefOid: 'e'.repeat(40) });
  assert.equal(await verdict(host, { pr: 8 }), 'ready');
});

test("bots' signs: a notice beside a green status, a reaction, a command and a partial review", async (t) => {
  const { host, github, pull, repository } = await withPushedPull(t, (r) => ({
    comments: [{ author: 'coderabbitai[bot]', body: '<!-- This is an auto-generated comment: rate limited by coderabbit.ai -->\n> [!WARNING]\n> ## Rate limit exceeded' }],
    reviews: [{ author: COPILOT_REVIEWER, commit: r.head, body: '## Pull request overview\n\nCopilot reviewed 12 out of 30 changed files in this pull request and generated no comments.' }],
  }));
  github.setChecks(repository.head, [{ context: 'CodeRabbit', state: 'SUCCESS' }]);
  const states = async () => (await status(host)).reviewers.map(({ login, state }) => `${login.slice(0, 7)} ${state}`);
  assert.deepEqual([await verdict(host), await states()], ['needsPerson reviewMissed', ['coderab missed', 'copilot missed']]);

  github.now = (host.now = Date.UTC(2026, 5, 1));
  github.addComment(pull, { author: VIEWER, body: '@coderabbitai review' });
  pull.reactions = [{ content: 'EYES', createdAt: '2026-06-01T00:00:00Z', user: { login: 'chatgpt-codex-connector[bot]' } }];
  assert.deepEqual(await states(), ['chatgpt running', 'coderab running', 'copilot missed']);
});

const withoutField = (fieldName) => ({ query }) => query.includes(fieldName) ? { body: { errors: [{ message: 'No such field.', extensions: { code: 'undefinedField', fieldName } }] } } : undefined;
const spoiled = (spoil) => async (_, answer) => { const { body } = await answer(); return { body: body.data.checks ? spoil(body) ?? body : body }; };
const failures = {
  'a token that may not read checks': [spoiled((body) => {
    body.data.checks.pullRequest.commits.nodes[0].commit.statusCheckRollup = null;
    body.errors = [{ type: 'FORBIDDEN', path: ['checks', 'pullRequest', 'commits'], message: 'Resource not accessible by personal access token' }];
  }), /checks could not be read: the token in GH_TOKEN is fine-grained(?!.*write).*classic token.*gh auth login/],
  'checks that are missing without an error': [spoiled((body) => { delete body.data.checks.pullRequest.commits.nodes[0].commit.statusCheckRollup; }), /lacked/],
  'a merge state that is missing without an error': [spoiled((body) => { delete body.data.gate.pullRequest.mergeable; }), /lacked mergeable/],
  'a server without a rollup': [withoutField('statusCheckRollup'), /too old to list them/],
  'a server without a merge state': [withoutField('mergeStateStatus'), /too old to have mergeStateStatus/],
  'a later page of checks': [({ variables }) => variables.after ? { status: 500, body: '' } : undefined, /stopped after 100/],
};
for (const [name, [intercept, cure]] of Object.entries(failures)) {
  test(`${name} gives unknown, the cure and what could be read`, async (t) => {
    const { host, github, repository } = await withPushedPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 1, 'Why?')] }));
    github.setChecks(repository.head, Array.from({ length: 101 }, (_, i) => passed(`job ${i}`)));
    github.intercept = intercept;
    const { value, failed } = await host.run('status');
    assert.deepEqual([codes(value), value.pr.number, failed], ['unknown unreadable comments', 7, true]);
    assert.match(value.reasons[0].detail, cure);
  });
}

test('a field that decides nothing may be lacking', async (t) => {
  const { host, github, repository } = await withPushedPull(t);
  github.setChecks(repository.head, [passed('test')]);
  github.intercept = (request) => ['isRequired', 'refUpdateRule', 'checkRunCountsByState', 'runAttempt', 'resourcePath', 'file'].map((field) => withoutField(field)(request)).find(Boolean);
  assert.equal(await verdict(host), 'ready');
});
