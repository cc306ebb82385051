// What an error on one field of an answer costs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { COPILOT_REVIEWER } from '../support/github-data.ts';
import { threadOn, withPushedPull } from '../support/scenarios.ts';

const refuse = () => { throw Object.assign(new Error('Resource not accessible by integration'), { type: 'FORBIDDEN' }); };

/** The stand-in runs GitHub's schema, so an error on a field that cannot be null takes the object around it along. */
async function withErrorOn(t, pick, field) {
  const world = await withPushedPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 1, 'Why?')] }));
  const annotations = [{ path: 'a.js', line: 2, message: 'Unused.' }];
  const [run] = world.github.setChecks(world.repository.head, [{ name: 'test', conclusion: 'SUCCESS', annotations }]);
  const [thread] = world.pull.reviewThreads;
  const object = pick({ pull: world.pull, thread, post: thread.comments[0], run });
  Object.defineProperty(object, field, { value: refuse, configurable: true });
  return world;
}

const extras = [
  ['copilotCodeReviewSeverity', ({ post }) => post, 1], ['isMinimized', ({ post }) => post, 2], ['viewerCanReply', ({ thread }) => thread, 2],
  ['isRequired', ({ run }) => run, 2], ['file', ({ run }) => run.checkSuite.workflowRun, 1], ['runAttempt', ({ run }) => run.checkSuite.workflowRun, 2],
];
for (const [field, pick, requests] of extras) {
  test(`an error on ${field} costs only that field`, async (t) => {
    const { host, github } = await withErrorOn(t, pick, field);
    for (const round of [1, 2]) {
      github.requests.length = 0;
      const { value, failed } = await host.run('status');
      assert.deepEqual([value.reasons.map(({ code }) => code), value.checks.passed, failed], [['comments'], 1, false]);
      assert.ok(github.requests.some(({ query }) => query.includes(field)), 'the error may pass, so it is not remembered');
      if (round === 2) assert.equal(github.requests.length, requests);
    }
  });
}

test('an error on annotations leaves the state alone, and does not look like none', async (t) => {
  const { host } = await withErrorOn(t, ({ run }) => run, 'annotations');
  const { value } = await host.run('status');
  assert.deepEqual([value.state, value.checks.annotated], ['needsWork', ['test']]);
  assert.equal((await host.run('read', { source: 'checks' })).failed, true);
});

const vitals = [['reviewDecision', ({ pull }) => pull], ['startLine', ({ thread }) => thread], ['workflowRun', ({ run }) => run.checkSuite]];
for (const [field, pick] of vitals) {
  test(`an error on ${field} gives unknown, and the cure asks for no write permission`, async (t) => {
    const { value } = await (await withErrorOn(t, pick, field)).host.run('status');
    assert.equal(value.state, 'unknown');
    assert.match(value.reasons[0].detail, /^(?!.*write).*: read`/);
  });
}

test('a server on which a requested reviewer cannot be a Bot is read', async (t) => {
  const { host, github } = await withPushedPull(t, () => ({ reviewRequests: [COPILOT_REVIEWER, 'sam'] }));
  github.intercept = ({ query }) => query.includes('on Bot') ? { body: { errors: [{ message: "Fragment on Bot can't be spread inside RequestedReviewer" }] } } : undefined;
  host.now = github.now;
  assert.deepEqual((await host.run('status')).value.reviewers.map(({ state }) => state), ['running', 'requested']);
});
