// The status bar hides no failure and no comment, and makes up no failure.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { temporaryFolder } from '../support/repository.ts';
import { threadOn, withPushedPull } from '../support/scenarios.ts';

const bar = async (host) => (await host.run('view', {})).value.bar;

test('a closed pull request that was read only in part shows as a failure', async (t) => {
  const { host, github } = await withPushedPull(t, (r) => ({
    state: 'CLOSED', reviewThreads: Array.from({ length: 101 }, (_, i) => threadOn(r, 'a.js', 3, `Why ${i}?`, { isResolved: i < 100 })),
  }));
  assert.equal((await bar(host)).text, '1 unanswered · closed');
  github.intercept = (request) => JSON.stringify(request).includes('query NextPage') ? { status: 500, body: { message: 'Down.' } } : undefined;
  const { text, tooltip } = await bar(host);
  assert.deepEqual([text, /incomplete.*HTTP 500/.test(tooltip)], ['Review could not be read', true]);
});

test('a folder without git is no failure beside a branch that has no pull request', async (t) => {
  const { host, repository } = await withPushedPull(t);
  repository.git('checkout', '-q', 'main');
  host.folders.push(temporaryFolder());
  assert.equal((await bar(host)).text, '0 unanswered · no pull request');
});
