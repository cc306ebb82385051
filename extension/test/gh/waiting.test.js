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
const others = (count) => Array.from({ length: count }, (_, i) => ({ name: `job ${i}`, conclusion: 'SUCCESS' }));

/** `events` maps a second of the wait to what happens then. */
async function setUp(t, describePull) {
  const world = await withPushedPull(t, describePull);
  const { host, github } = world;
  const timed = async (operation, input, events = {}, caller = {}) => {
    const start = github.now = host.now ??= START;
    const due = Object.entries(events);
    host.onWake = () => {
      github.now = Math.max(github.now, host.now);
      while (due.length > 0 && start + due[0][0] * 1000 <= host.now) due.shift()[1]();
    };
    github.requests.length = 0;
    const { value } = await host.run(operation, input, caller);
    return { ...value, seconds: (host.now - start) / 1000, requests: github.requests.length };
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
  assert.match((await host.toolbox.question(TOOLS.startReview, input)).markdown.replaceAll('\\', ''), /^\*\*Ask 3 reviewers to review acme\/widgets#7[^]*Copilot\n- Codex, by posting "@codex review"\n- sam/);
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
  assert.deepEqual([(await timed('review', { scope: 'pr' })).error, github.writes], ['Nobody was asked: 1 commit is not pushed, and would not be reviewed; run `git push` first.', []]);
  await assert.rejects(host.run('review', { scope: 'pr', reviewers: ['other[bot]'] }), /names of these bots: copilot, coderabbit/);
  await assert.rejects(host.run('review', { reviewers: ['sam'] }), /left out unless scope is "pr"/);
});
