// The status bar hides no failure and no comment, and makes up no failure.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Headless } from '../support/headless.ts';
import { numbered, Repository, temporaryFolder } from '../support/repository.ts';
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
  const { text, tooltip } = await bar(host);
  assert.equal(text, '0 unanswered · no pull request');
  assert.doesNotMatch(tooltip, /`pr`/, 'a person has no input to pass');
});

test('the number counts the comments of every pull request in the window', async (t) => {
  const { host, github, repository } = await withPushedPull(t);
  github.setChecks(repository.head, [{ name: 'test', conclusion: 'FAILURE' }]);
  const second = Repository.create({ 'b.js': numbered(30) });
  second.git('checkout', '-q', '-b', 'second');
  github.addPull({ number: 8, headRefName: 'second', headRefOid: second.head, reviewThreads: [threadOn(second, 'b.js', 3, 'Why?'), threadOn(second, 'b.js', 20, 'Add a test.')] });
  host.folders.push(second.root);
  assert.equal((await bar(host)).text, '2 unanswered · needs work');
});

test('only a failure that never reached GitHub counts as a fault of this machine', async (t) => {
  const { host, github, repository } = await withPushedPull(t);
  const faults = [(await new Headless(t, [repository.root], { env: { ...github.env, GH_TOKEN: undefined } }).run('view')).value.isLocalFault];
  for (const status of [401, 500]) {
    github.intercept = () => ({ status, body: { message: 'No.' } });
    faults.push((await host.run('view')).value.isLocalFault);
  }
  assert.deepEqual(faults, [true, undefined, undefined]);
});

test('a token that may not read checks shows as a failure, but does not put off the next refresh', async (t) => {
  const { host, github } = await withPushedPull(t);
  const refresh = async (error) => {
    github.intercept = async (_, answer) => {
      const { body } = await answer();
      return { body: body.data.checks ? { data: { ...body.data, checks: null }, errors: [{ ...error, path: ['checks'] }] } : body };
    };
    const { value, failed } = await host.run('view', {});
    return [value.bar.isFailure, failed];
  };
  assert.deepEqual(await refresh({ type: 'FORBIDDEN', message: 'Resource not accessible by personal access token' }), [true, false]);
  assert.deepEqual(await refresh({ message: 'Something went wrong' }), [true, true]);
});
