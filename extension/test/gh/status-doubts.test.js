// Pull requests that only look ready, and ready ones that could be held back for ever.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VIEWER } from '../support/github-data.ts';
import { threadOn, withPushedPull } from '../support/scenarios.ts';

const CODEX = 'chatgpt-codex-connector[bot]';
const OLD = 'f'.repeat(40);
const HOUR = 3_600_000;

async function verdict(host, input) {
  const { state, reasons } = (await host.run('status', input)).value;
  return [state, ...reasons.map(({ code }) => code)].join(' ');
}
const ask = async (host, ...reviewers) => (await host.run('review', { scope: 'pr', reviewers, waitForComments: false })).value;

test('a workflow that failed counts although its jobs passed, unless another run has replaced them', async (t) => {
  const { host, github, repository } = await withPushedPull(t);
  const [first, build] = github.setChecks(repository.head, [{ name: 'test', conclusion: 'SUCCESS' }, { name: 'build', conclusion: 'SUCCESS' }]);
  build.checkSuite.conclusion = 'FAILURE'; // as when a later job's matrix cannot be evaluated
  assert.equal(await verdict(host), 'needsWork checkFailed');
  assert.deepEqual((await host.run('read', { source: 'checks' })).value.map(({ check }) => check), ['CI']);
  first.startedAt = '2026-02-01T00:00:00Z'; // a rerun of the older run, which cancels the newer
  build.checkSuite.conclusion = 'CANCELLED';
  assert.equal(await verdict(host), 'ready');
});

test('talk of a review asks for none', async (t) => {
  const { host, github, pull } = await withPushedPull(t, () => ({ reviews: [{ author: 'coderabbitai[bot]', state: 'APPROVED', body: '', commit: OLD }] }));
  for (const body of ['CodeRabbit review comments are addressed.', 'Cursor review was wrong.', '@codex address review feedback', 'To ask, write:\n```\n@codex review\n```']) {
    github.addComment(pull, { author: VIEWER, body });
    host.now = github.now + 130_000;
    assert.deepEqual((await host.run('status')).value.reviewers, [{ login: 'coderabbitai', state: 'approved' }], body);
  }
});
