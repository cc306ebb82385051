// Waiting for a status, and asking for reviews on GitHub, on a fake clock.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { TOOLS } from '../../toolbox/tools.ts';
import { COPILOT_REVIEWER } from '../support/github-data.ts';
import { threadOn, withPushedPull } from '../support/scenarios.ts';

const START = Date.UTC(2026, 5, 1);
const RUNNING = { name: 'test', status: 'IN_PROGRESS' };
const PASSED = { name: 'test', conclusion: 'SUCCESS' };
const FAILED = { name: 'lint', conclusion: 'FAILURE' };
const others = (count) => Array.from({ length: count }, (_, i) => ({ name: `job ${i}`, conclusion: 'SUCCESS' }));

/** `events` maps a second of the wait to what happens then. */
async function setUp(t, describePull) {
  const world = await withPushedPull(t, describePull);
  const { host, github } = world;
  github.now = host.now = START;
  const timed = async (operation, input, events = {}, caller = {}) => {
    const start = github.now = host.now;
    const due = Object.entries(events);
    host.onWake = () => {
      github.now = Math.max(github.now, host.now);
      while (due.length > 0 && start + due[0][0] * 1000 <= host.now) due.shift()[1]();
    };
    github.requests.length = 0;
    const { value, note } = await host.run(operation, input, caller);
    return { ...value, note, seconds: (host.now - start) / 1000, requests: github.requests.length };
  };
  return { ...world, timed, setChecks: (...checks) => github.setChecks(world.pull.headRefOid, checks) };
}

test('a change is noticed within 15 seconds in the first minute, and within 30 later', async (t) => {
  const { timed, setChecks } = await setUp(t);
  for (const [second, within] of [[1, 15], [49, 15], [61, 30], [205, 30]]) {
    setChecks(RUNNING);
    const progress = [];
    const { state, seconds } = await timed('status', { waitSeconds: 600 }, { [second]: () => setChecks(PASSED) }, { onProgress: (message) => progress.push(message) });
    assert.deepEqual([state, seconds >= second && seconds <= second + within, progress[0]], ['ready', true, '1 check is running.'], `${second}: ${seconds}`);
  }
});

test('it ends when the time is up, or sooner for a client that would give up', async (t) => {
  const { timed, setChecks } = await setUp(t);
  setChecks(RUNNING);
  for (const [input, options, expected] of [[{}, {}, 0], [{ waitSeconds: 20 }, {}, 20], [{ waitSeconds: 900 }, { mostWaitSeconds: 50 }, 50]]) {
    const { state, seconds } = await timed('status', input, {}, { options });
    assert.deepEqual([state, seconds], ['waiting', expected]);
  }
});

test('an hour costs at most 200 requests, also with several pages of checks, and its last change is noticed', async (t) => {
  const { timed, setChecks } = await setUp(t);
  setChecks(RUNNING, ...others(220));
  const { state, seconds, requests } = await timed('status', { waitSeconds: 3600 }, { 3500: () => setChecks(PASSED, ...others(220)) });
  assert.deepEqual([state, seconds <= 3530, requests <= 200], ['ready', true, true], `${seconds} s, ${requests} requests`);
});

for (const [size, more] of [['small', 0], ['large', 120]]) {
  test(`a wait on a ${size} pull request notices a new comment and a new push`, async (t) => {
    const { timed, setChecks, github, pull, repository } = await setUp(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 1, 'Why?', { isResolved: true })] }));
    setChecks(RUNNING, ...others(more));
    const pushed = await timed('status', { waitSeconds: 900 }, { 200: () => { pull.headRefOid = 'e'.repeat(40); } });
    assert.deepEqual([pushed.reasons[0].code, pushed.seconds <= 230], ['remoteAhead', true]);
    pull.headRefOid = repository.head;
    const commented = await timed('status', { waitSeconds: 900 }, { 200: () => github.addComment(pull, { body: 'One more thing.' }) });
    assert.deepEqual([commented.reasons[0].code, commented.seconds <= 230], ['comments', true]);
  });
}

test('`settle` waits although there is work, for half an hour unless it is told otherwise', async (t) => {
  const { timed, setChecks } = await setUp(t);
  setChecks(FAILED, RUNNING);
  for (const [input, expected] of [[{ waitSeconds: 600 }, 0], [{ settle: true, waitSeconds: 20 }, 20], [{ settle: true, waitSeconds: 0 }, 1800]]) {
    const { state, seconds, note } = await timed('status', input);
    assert.deepEqual([state, seconds, note], ['needsWork', expected, '']);
  }
  const progress = [];
  const caller = { options: { mostWaitSeconds: 40 }, onProgress: (message) => progress.push(message) };
  const cut = await timed('status', { settle: true }, {}, caller);
  assert.deepEqual([cut.state, cut.seconds, progress[0]], ['needsWork', 40, '1 check is running.']);
  assert.match(cut.note, /ended early.*Call again with the same input/);
  const settled = await timed('status', { settle: true }, { 20: () => setChecks(FAILED, PASSED) }, caller);
  assert.deepEqual([settled.state, settled.seconds, settled.note], ['needsWork', 24, '']);
});

/** Adds the counts by state that GitHub gives with a commit's checks. */
function countChecks({ github, pull }) {
  github.intercept = async (_request, answer) => {
    const reply = await answer();
    const contexts = reply.body.data?.pulse?.pullRequest.commits.nodes[0].commit.statusCheckRollup?.contexts;
    const counts = (checks) => checks.map(({ state, status, conclusion }) => ({ state: state ?? conclusion ?? status, count: 1 }));
    const unmet = github.checks.unmet(pull.headRefOid);
    Object.assign(contexts ?? {}, { checkRunCountsByState: counts(unmet.filter((c) => c.name)), statusContextCountsByState: counts(unmet.filter((c) => c.context)) });
    return reply;
  };
}

const AGENT = { name: 'agent', status: 'IN_PROGRESS' };

/** Replaces the checks. The last one's run is then the one that the caller is in. */
function runInside({ host, setChecks }, ...checks) {
  const { checkSuite } = setChecks(...checks).at(-1);
  Object.assign(host.programs.env, { GITHUB_RUN_ID: String(checkSuite.databaseId), GITHUB_JOB: 'agent' });
}

test('inside a job of Actions, only that job is ignored', async (t) => {
  const world = await setUp(t, () => ({ baseRef: { name: 'main', refUpdateRule: { requiredStatusCheckContexts: ['agent'] } }, mergeStateStatus: 'UNSTABLE' }));
  for (const [siblings, state, running] of [[[], 'ready', []], [[RUNNING], 'waiting', ['test']], [[FAILED], 'needsWork', []]]) {
    runInside(world, ...siblings, AGENT);
    const status = await world.timed('status', {});
    assert.deepEqual([status.state, status.checks.running], [state, running]);
  }
  runInside(world, AGENT);
  world.pull.mergeStateStatus = 'BLOCKED';
  assert.doesNotMatch(JSON.stringify((await world.timed('status', {})).reasons), /agent/, 'it is required, and has reported');
  world.host.programs.env.GITHUB_RUN_ID += '0';
  assert.deepEqual((await world.timed('status', {})).checks.running, ['agent']);
});

test('just after a push, the own job is not expected for having run on the commit before', async (t) => {
  const world = await setUp(t);
  world.github.setChecks(world.pull.baseRefOid, [{ ...PASSED, name: 'agent' }]);
  world.github.now = START;
  world.github.push(world.pull, world.repository.commit({ 'b.js': 'more();\n' }));
  runInside(world, AGENT);
  assert.equal((await world.timed('status', {})).state, 'ready');
});

test('a person who requested changes on this very head can be asked again, once', async (t) => {
  const { host, github } = await setUp(t, (r) => ({ reviews: [{ body: '', state: 'CHANGES_REQUESTED', commit: r.head }, { author: 'lee', body: '', state: 'APPROVED', commit: r.head }] }));
  const ask = async () => (await host.run('review', { scope: 'pr', reviewers: ['maya', 'lee'] })).value.message;
  assert.match(await ask(), /^Asked maya to review \w+\. Not asked again for this commit: lee\./);
  assert.deepEqual([/^Not asked again/.test(await ask()), github.writes.length], [true, 1]);
});

test('on a large pull request, `settle` sees the last check end beside one that failed, one that stalled, or its own job', async (t) => {
  const world = await setUp(t);
  const { timed, setChecks, host } = world;
  countChecks(world);
  const many = [FAILED, ...others(320)];
  const deploy = (state) => ({ context: 'deploy', state });
  const stalled = { context: 'legacy', state: 'PENDING', createdAt: '2026-01-01T00:00:00Z' };
  for (const beside of [[], [stalled], [AGENT]]) {
    const set = (state) => beside[0] === AGENT ? runInside(world, ...many, deploy(state), ...beside) : setChecks(...many, deploy(state), ...beside);
    world.github.now = host.now;
    set('PENDING');
    const pending = world.github.checks.unmet(world.pull.headRefOid).find(({ context }) => context === 'deploy');
    const { checks, requests } = await timed('status', { settle: true, waitSeconds: 330 }, { 300: () => { pending.state = 'SUCCESS'; } });
    assert.deepEqual([checks.running.includes('deploy'), requests < 45], [false, true], `${JSON.stringify(beside)}: ${requests}`);
  }
});

test('on a large pull request, the merge queue and a move of the base bring a whole read, and so does time alone', async (t) => {
  const { timed, setChecks, pull, github, repository, host } = await setUp(t);
  setChecks(RUNNING, ...others(320));
  const changes = {
    entered: () => { pull.mergeQueueEntry = { state: 'QUEUED' }; },
    left: () => { pull.mergeQueueEntry = null; },
    moved: () => { pull.baseRef = { name: 'main', target: github.commits.commit(repository.head) }; },
  };
  for (const [title, change] of Object.entries(changes)) {
    const { pr } = await timed('status', { waitSeconds: 330 }, { 300: () => { pull.title = title; change(); } });
    assert.equal(pr.title, title);
  }
  assert.equal((await timed('status', { waitSeconds: 330 }, { 300: () => { pull.title = 'unseen'; } })).pr.title, 'moved');

  // So many pages that the requests never suffice for a whole read to spare.
  setChecks(...others(1500));
  github.requestReview(pull, COPILOT_REVIEWER);
  pull.events.at(-1).createdAt = new Date(host.now - 55 * 60_000).toISOString();
  const { reasons, seconds } = await timed('status', { waitSeconds: 3600 });
  assert.deepEqual([reasons[0].code, seconds <= 1830], ['reviewMissed', true], `${seconds} s`);
});

test('waits leave some of the hour\'s points, even if most are spent or a client cuts the waits short', async (t) => {
  const { timed, setChecks, github, host } = await setUp(t);
  setChecks(RUNNING);
  for (const [atFirst, options] of [[300, {}], [1000, { mostWaitSeconds: 40 }]]) {
    const reset = host.now + 3600_000;
    let remaining = atFirst;
    github.intercept = async (_request, answer) => {
      if (host.now < reset) remaining -= 6;
      return { ...await answer(), headers: { 'x-ratelimit-limit': '1000', 'x-ratelimit-remaining': String(remaining), 'x-ratelimit-reset': String(reset / 1000) } };
    };
    while (host.now < reset) assert.equal((await timed('status', { waitSeconds: 3600 }, {}, { options })).state, 'waiting');
    assert.ok(remaining >= 50 && remaining < 200, `${remaining} of ${atFirst}`);
  }
});

test('a passing failure does not end a wait, `retry-after` is obeyed, and a lasting one ends it', async (t) => {
  const { timed, setChecks, github, host } = await setUp(t);
  const answerWith = (reply) => () => { github.intercept = () => reply; };
  setChecks(RUNNING);
  const passing = await timed('status', { waitSeconds: 600 }, { 5: answerWith({ status: 502, body: '' }), 30: answerWith(undefined), 40: () => setChecks(PASSED) });
  assert.deepEqual([passing.state, passing.seconds], ['ready', 48]);

  const times = [];
  github.intercept = () => times.push(host.now) === 1 ? { status: 403, headers: { 'retry-after': '100' }, body: { message: 'You have exceeded a secondary rate limit.' } } : undefined;
  assert.deepEqual([(await timed('status', { waitSeconds: 600 })).state, times[1] - times[0]], ['ready', 100_000]);

  setChecks(RUNNING);
  const lasting = await timed('status', { waitSeconds: 600 }, { 5: answerWith({ status: 401, body: { message: 'Bad credentials' } }) });
  assert.deepEqual([lasting.state, lasting.seconds], ['unknown', 12]);
});

test('sleeping waits hold no worker and no lock, and can be cancelled', async (t) => {
  const { host, setChecks } = await setUp(t);
  setChecks(RUNNING);
  const controller = new AbortController();
  let asleep = 0;
  const caller = { signal: controller.signal, onProgress: () => asleep++ };
  const waits = [host.run('review', { scope: 'pr' }, caller), ...Array.from({ length: 4 }, () => host.run('status', { waitSeconds: 600 }, caller))];
  while (asleep < waits.length) await sleep(20);
  assert.equal((await host.run('resolve', { items: [{ reply: 'Meanwhile.' }] })).value[0].success, true);
  controller.abort();
  const [review, ...statuses] = await Promise.allSettled(waits);
  assert.deepEqual([review.value.value.status, ...new Set(statuses.map(({ reason }) => reason.name))], ['cancelled', 'AbortError']);
});

const requested = (pull) => pull.reviewRequests.map(({ requestedReviewer }) => requestedReviewer.login);

test('a review on GitHub is asked for once for each head, and gives the open comments of its bots', async (t) => {
  const { timed, github, pull, repository, host } = await setUp(t, (r) => ({
    reviewRequests: ['maya'], reviewThreads: [threadOn(r, 'a.js', 1, "A person's."), threadOn(r, 'a.js', 2, { author: COPILOT_REVIEWER, body: 'Older.', originalCommit: 'f'.repeat(40) })],
  }));
  const input = { scope: 'pr', reviewers: ['copilot', 'codex', 'sam'] };
  host.confirmsWrites = () => true;
  assert.match((await host.toolbox.question(TOOLS.startReview, input)).markdown.replaceAll('\\', ''), /^\*\*Ask 3 reviewers\*\* to review acme\/widgets#7[^]*Copilot {2}\n• Codex, by posting "@codex review" {2}\n• sam/);
  assert.equal(await host.toolbox.question(TOOLS.startReview, {}), undefined);
  const result = await timed('review', input, {
    30() {
      github.addReview(pull, { author: COPILOT_REVIEWER, commit: repository.head, body: '' });
      github.addThread(pull, threadOn(repository, 'a.js', 3, { author: COPILOT_REVIEWER, body: 'New.' }));
    },
    100: () => github.addComment(pull, { author: 'chatgpt-codex-connector[bot]', body: "Codex Review: Didn't find any major issues." }),
  });
  assert.deepEqual([result.success, result.status, result.comments.map(({ body }) => body), result.seconds], [true, 'completed', ['Older.', 'New.'], 108]);
  assert.deepEqual([requested(pull), pull.comments[0].body], [['maya', 'sam'], '@codex review']);

  assert.deepEqual([(await timed('review', input)).status, github.writes], ['completed', []]);
  pull.headRefOid = repository.commit();
  repository.gitAt(host.now += 5000, 'update-ref', '-m', 'update by push', 'refs/remotes/origin/topic', 'HEAD');
  for (const writes of [2, 0]) assert.deepEqual([(await timed('review', { ...input, waitForComments: false })).status, github.writes.length], ['started', writes]);
  const late = await timed('review', input, {}, { options: { reviewSeconds: 60 } });
  assert.deepEqual([late.success, late.status, late.seconds], [false, 'timedOut', 60]);
});

test('a missed review is a failure with its cause, and may be asked for again', async (t) => {
  const { timed, github, pull } = await setUp(t);
  const notice = () => github.addComment(pull, { author: 'chatgpt-codex-connector[bot]', body: 'You have reached your Codex usage limits for code reviews.' });
  for (let i = 0; i < 2; i++) {
    const { status, error, seconds } = await timed('review', { scope: 'pr', reviewers: ['codex'] }, { 20: notice });
    assert.deepEqual([status, error, seconds, github.writes.length], ['failed', 'No whole review came from Codex: its quota was reached.', 24, 1]);
  }
});

test('spent quota, unpushed commits and a bot that is not known are refused with the cause', async (t) => {
  const { timed, github, repository, host, pull } = await setUp(t);
  github.intercept = ({ query }) => query.includes('requestCopilotCodeReview') ? { body: { data: { requestCopilotCodeReview: { success: false, failureReason: 'NO_QUOTA_REMAINING' } } } } : undefined;
  const refused = await timed('review', { scope: 'pr', reviewers: ['copilot', 'sam'] });
  assert.deepEqual([refused.status, /quota.*is spent/.test(refused.error), requested(pull)], ['failed', true, ['sam']]);
  repository.commit();
  assert.deepEqual([(await timed('review', { scope: 'pr' })).error, github.writes], ['Nobody was asked: 1 commit is not pushed, and would not be reviewed; first push with `git push origin HEAD:topic`.', []]);
  await assert.rejects(host.run('review', { scope: 'pr', reviewers: ['other[bot]'] }), /names of these bots: copilot, coderabbit/);
  await assert.rejects(host.run('review', { reviewers: ['sam'] }), /left out unless scope is "pr"/);
});

test('a request that Copilot has left for an hour is missed, and is withdrawn to be made again', async (t) => {
  const { timed, github, pull, host } = await setUp(t, () => ({ reviewRequests: ['maya'] }));
  const ask = () => timed('review', { scope: 'pr', waitForComments: false });
  await ask();
  host.now += 50 * 60_000;
  assert.deepEqual([(await ask()).status, github.writes], ['started', []]);
  const lapsed = await timed('status', { waitSeconds: 3600 });
  assert.deepEqual([lapsed.reasons[0].code, lapsed.seconds <= 630], ['reviewMissed', true]);

  pull.reviewRequests.push({ requestedReviewer: { __typename: 'Team' } });
  assert.match((await ask()).error, /keeps the old request/);
  assert.deepEqual(pull.reviewRequests.pop().requestedReviewer, { __typename: 'Team' });
  github.intercept = ({ query }) => query.includes('requestCopilotCodeReview') ? { body: { data: { requestCopilotCodeReview: { success: false, failureReason: 'NO_QUOTA_REMAINING' } } } } : undefined;
  assert.deepEqual([(await ask()).status, github.writes.length], ['failed', 1], 'a refusal withdraws nothing');

  github.intercept = () => undefined;
  assert.deepEqual([(await ask()).status, requested(pull)], ['started', ['maya', 'copilot-pull-request-reviewer']]);
  assert.ok(github.writes.every(({ url }) => url.endsWith('/graphql')), 'REST refuses to withdraw it');
  assert.equal((await timed('status', {})).reasons[0].code, 'reviewRunning');
});
