// The check of gh and its login, which the walkthrough runs.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { temporaryFolder } from '../support/repository.ts';
import { withPull } from '../support/scenarios.ts';

async function check(host) {
  const { value, note, failed } = await host.run('checkSetup');
  assert.equal(failed, !value.isLoggedIn);
  return { state: [value.hasGh, value.isLoggedIn], note };
}

test('it passes in a repository, in another folder, and in none', async (t) => {
  const { host, repository, github } = await withPull(t);
  for (const folders of [[repository.root], [temporaryFolder()], []]) {
    host.folders = folders;
    const { state, note } = await check(host);
    assert.deepEqual(state, [true, true]);
    assert.match(note, /^gh 2[\d.]+ is installed\.\nYou are logged in to github.com as viewer\.$/);
  }
  assert.equal(github.requests.length, 3);
});

test('a missing gh, another program and a missing login each have their cure', async (t) => {
  for (const [programs, expected, cure] of [
    [{ ghPath: () => '/nowhere/gh' }, [false, false], /was not found.*install it.*ghPath/],
    [{ ghPath: () => process.execPath }, [false, false], /did not answer as the GitHub CLI does.*ghPath/],
    [{ env: { GH_TOKEN: undefined } }, [true, false], /not logged in; run `gh auth login`/],
  ]) {
    const { state, note } = await check((await withPull(t, undefined, programs)).host);
    assert.deepEqual(state, expected);
    assert.match(note, cure);
  }
});

test('a rejected token or an empty answer is no login, and the token is not shown', async (t) => {
  const { host, github } = await withPull(t, undefined, { env: { GH_TOKEN: 'ghp_madeup' } });
  for (const [reply, cause] of [
    [{ status: 401, body: { message: 'Bad credentials' } }, /rejected the token in GH_TOKEN/],
    [{ status: 400, body: { message: 'Bad token ghp_madeup' } }, /\[hidden\]/],
    [{ body: { data: {} } }, /lacked/],
  ]) {
    github.intercept = () => reply;
    const { state, note } = await check(host);
    assert.deepEqual(state, [true, false]);
    assert.match(note, cause);
    assert.doesNotMatch(note + host.debugLog.join(), /madeup/);
  }
});

test("the repository's host is asked only if gh knows it", async (t) => {
  for (const [env, asked, says] of [
    [{ GH_HOST: 'git.example.com', GH_ENTERPRISE_TOKEN: 'made-up' }, 'git.example.com', /logged in to git.example.com/],
    [{}, 'api.github.com', /No pull request can be read here.*gh auth login --hostname/],
  ]) {
    const { host, github, repository } = await withPull(t, undefined, { env });
    repository.git('remote', 'set-url', 'origin', 'https://git.example.com/acme/widgets.git');
    assert.match((await check(host)).note, says);
    assert.deepEqual(github.requests.map((request) => request.host), [asked]);
  }
});
