// Finding the branch's pull request.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Headless } from '../support/headless.ts';
import { numbered, Repository, temporaryFolder } from '../support/repository.ts';
import { threadOn, withPull } from '../support/scenarios.ts';
import { brief } from '../support/text.ts';

const oneThread = (fields = {}) => (repository) => ({ reviewThreads: [threadOn(repository, 'a.js', 5, 'Why?')], ...fields });
const FOUND = ['a.js:5 exact Why?'];
const read = (host, input, options) => host.run('read', { source: 'pr', ...input }, options);

async function assertFound(host, input, options) {
  const { value, note } = await read(host, input, options);
  assert.deepEqual({ comments: brief(value), note }, { comments: FOUND, note: '' });
  return value;
}

function track(repository, remote, merge) {
  const branch = repository.git('branch', '--show-current');
  repository.git('config', `branch.${branch}.remote`, remote);
  repository.git('config', `branch.${branch}.merge`, merge);
}

test('a first read takes two requests and a repeat one, and the repeat is never stale', async (t) => {
  const { host, github, pull, repository } = await withPull(t, oneThread());
  await assertFound(host);
  assert.equal(github.requests.length, 2);

  github.addThread(pull, threadOn(repository, 'a.js', 9, 'New.'));
  assert.deepEqual(brief((await read(host, {}, { fixture: 'pr-repeat-read' })).value), [...FOUND, 'a.js:9 exact New.']);
  assert.equal(github.requests.length, 3);

  pull.state = 'CLOSED';
  github.addPull({ number: 8, headRefName: 'topic', comments: [{ body: 'Second try.' }] });
  assert.deepEqual(brief((await read(host)).value), ['Second try.']);

  repository.git('remote', 'set-url', 'origin', 'https://github.com/acme/gone.git');
  assert.match((await read(host)).note, /Could not resolve to a Repository/);
  repository.git('remote', 'set-url', 'origin', 'https://github.com/acme/widgets.git');
  repository.git('checkout', '-q', 'main');
  assert.match((await read(host)).note, /no pull request for the branch main/);
});

test('a fork with only origin, and no upstream branch', async (t) => {
  const { host, repository, github } = await withPull(t, oneThread({ headOwner: 'sam' }));
  github.addPull({ number: 9, headRefName: 'topic', headOwner: 'stranger', comments: [{ body: 'Same branch name, another fork.' }] });
  repository.git('remote', 'set-url', 'origin', 'git@github.com:sam/widgets.git');
  const [{ url }] = await assertFound(host, {}, { fixture: 'pr-from-fork' });
  assert.match(url, /^https:\/\/api\.github\.com\/repos\/acme\/widgets\/pulls\/comments\/\d+$/);
  await assertFound(host, { pr: 7 });
});

test('a fork beside upstream', async (t) => {
  const { host, repository } = await withPull(t, oneThread({ headOwner: 'sam' }));
  repository.git('remote', 'rename', 'origin', 'upstream');
  repository.git('remote', 'add', 'origin', 'https://sam:secret@github.com/sam/widgets');
  await assertFound(host);
});

test("someone else's branch of the same name is not ours", async (t) => {
  const { host } = await withPull(t, oneThread({ headOwner: 'stranger' }));
  const { value, note, failed } = await read(host, {}, { fixture: 'pr-none' });
  assert.deepEqual([value, failed], [[], false]);
  assert.match(note, /no pull request for the branch topic/);
});

test('a branch with another name on GitHub', async (t) => {
  const { host, repository } = await withPull(t, oneThread());
  repository.git('branch', '-m', 'renamed');
  track(repository, 'origin', 'refs/heads/topic');
  await assertFound(host);
});

test('a branch that tracks main does not get the pull request of main', async (t) => {
  const { host, repository, github } = await withPull(t, oneThread());
  github.addPull({ number: 8, headRefName: 'main', baseRefName: 'release', comments: [{ body: 'Release.' }] });
  track(repository, 'origin', 'refs/heads/main');
  await assertFound(host);
});

test('a branch made by gh pr checkout', async (t) => {
  const { host, repository } = await withPull(t, oneThread({ headOwner: 'sam', headRefName: 'their-name' }));
  track(repository, 'origin', 'refs/pull/7/head');
  await assertFound(host);
  track(repository, 'https://github.com/sam/widgets.git', 'refs/heads/their-name');
  await assertFound(host);
});

test('a detached HEAD is found by its commit, or asks for `pr`', async (t) => {
  const { host, repository } = await withPull(t, (repository) => oneThread({ headRefOid: repository.head })(repository));
  repository.git('checkout', '-q', '--detach');
  await assertFound(host);
  repository.commit();
  const { note, failed } = await read(host);
  assert.ok(failed);
  assert.match(note, /detached.*pass `pr`/);
  await assertFound(host, { pr: '#7' });
  await assertFound(host, { pr: 'https://github.com/acme/widgets/pull/7/files#r1' });
});

for (const state of ['MERGED', 'CLOSED']) {
  test(`a ${state} pull request is read, and said to be so`, async (t) => {
    const { value, note } = await read((await withPull(t, oneThread({ state }))).host);
    assert.deepEqual(brief(value), FOUND);
    assert.equal(note, `Pull request acme/widgets#7 is ${state.toLowerCase()}.`);
  });
}

test('an unknown number is a failure', async (t) => {
  const { note, failed } = await read((await withPull(t)).host, { pr: 99 });
  assert.ok(failed);
  assert.match(note, /#99 could not be read.*Could not resolve to a PullRequest/);
});

test('an Enterprise host that gh is logged in to', async (t) => {
  const { host, repository, github } = await withPull(t, oneThread());
  fs.writeFileSync(path.join(github.configDir, 'hosts.yml'), 'git.example.com:\n  user: viewer\n  oauth_token: made-up\n');
  repository.git('remote', 'set-url', 'origin', 'ssh://git@git.example.com:2222/acme/widgets.git');
  const [{ url }] = await assertFound(host, {}, { fixture: 'pr-enterprise' });
  assert.match(url, /^https:\/\/git\.example\.com\/api\/v3\/repos\/acme\/widgets\//);
  assert.deepEqual(github.requests.map(({ host, url }) => host + url), Array(2).fill('git.example.com/api/graphql'));
});

test('no request goes to a host that gh does not know', async (t) => {
  const { host, repository, github } = await withPull(t, oneThread(), { env: { GH_ENTERPRISE_TOKEN: 'made-up' } });
  assert.match((await read(host, { pr: 'https://elsewhere.example/acme/widgets/pull/7' })).note, /not logged in to elsewhere\.example/);
  repository.git('remote', 'set-url', 'origin', 'https://elsewhere.example/acme/widgets.git');
  assert.match((await read(host)).note, /no git remote points to a GitHub host/);
  assert.deepEqual(github.requests, []);
});

test('a workspace that is a subfolder, a link to one, or a worktree', async (t) => {
  const files = { 'app/a.js': numbered(9), 'lib/b.js': numbered(9) };
  const { host, repository } = await withPull(t, (r) => ({ reviewThreads: [threadOn(r, 'app/a.js', 5, 'In.'), threadOn(r, 'lib/b.js', 2, 'Out.')] }), { files });
  const link = path.join(temporaryFolder(), 'link');
  fs.symlinkSync(repository.path('app'), link, 'junction'); // which needs no privilege on Windows
  for (const folder of [repository.path('app'), link]) {
    host.folders = [folder];
    assert.deepEqual(brief((await read(host)).value), ['../lib/b.js:2 exact Out.', 'a.js:5 exact In.']);
  }

  const worktree = new Repository(path.join(temporaryFolder(), 'tree'));
  repository.git('checkout', '-q', 'main');
  repository.git('worktree', 'add', '-q', worktree.root, 'topic');
  worktree.edit('app/a.js', (text) => `// new\n${text}`);
  host.folders = [worktree.root];
  assert.deepEqual(brief((await read(host)).value), ['app/a.js:6 exact In.', 'lib/b.js:2 exact Out.']);
});

test('several repositories in one window fail alone', async (t) => {
  const { repository, github } = await withPull(t, oneThread());
  const parent = path.dirname(repository.root);
  const [second, broken] = ['second', 'broken'].map((name) => Repository.create({ 'b.js': numbered(9) }, path.join(parent, name)));
  second.git('branch', '-m', 'other');
  github.addPull({ number: 8, headRefName: 'other', reviewThreads: [threadOn(second, 'b.js', 2, 'Second.')] });
  broken.git('remote', 'set-url', 'origin', 'https://github.com/acme/gone.git');

  const multiRoot = new Headless(t, [repository.root, second.root, broken.root], { env: github.env });
  const nested = Object.assign(new Headless(t, [parent], { env: github.env }), { nested: multiRoot.folders });
  for (const host of [multiRoot, nested]) {
    const { value, notes } = await read(host);
    assert.deepEqual(brief(value), ['second/b.js:2 exact Second.', 'widgets/a.js:5 exact Why?']);
    assert.equal(notes.length, 1);
    assert.match(notes[0], /of broken could not be read.*Could not resolve to a Repository/);
  }
});
