// The pull request that is read is the branch's own, whatever it tracks and however its remotes are spelled.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Headless, testEnv } from '../support/headless.ts';
import { numbered, Repository, temporaryFolder } from '../support/repository.ts';
import { threadOn, withPull } from '../support/scenarios.ts';
import { brief } from '../support/text.ts';

const read = (host, input) => host.run('read', { source: 'pr', ...input });
const saying = (body, fields) => () => ({ comments: [{ body }], ...fields });
const oneThread = (r) => ({ reviewThreads: [threadOn(r, 'a.js', 5, 'Why?')] });

const ownPull = (baseRefName) => (r, github) => github.addPull({ number: 8, headRefName: 'topic', baseRefName, headRefOid: r.head, comments: [{ body: 'Own.' }] });
const BASE = { comments: [], note: /no pull request for the branch topic.*#7 is the pull request of \S+, which topic tracks as its base/s };
const UPSTREAM = { comments: ['Upstream.'], note: /^$/ };
const upstreams = {
  'stacked, with its own pull request': { setUp: ownPull('lower'), comments: ['Own.'], note: /^$/ },
  'stacked, with its own pull request into main': { setUp: ownPull('main'), comments: ['Own.'], note: /^$/ },
  'stacked, with its own merged': { setUp: (r, github) => { ownPull('lower')(r, github).state = 'MERGED'; }, comments: ['Own.'], note: /is merged/ },
  'stacked and pushed': { setUp: (r) => r.git('update-ref', 'refs/remotes/origin/topic', 'HEAD'), ...BASE },
  'stacked on a local branch': { setUp: (r) => r.git('branch', 'lower'), ...BASE },
  'cut from develop': { name: 'develop', ...BASE },
  'cut from a release branch': { name: 'release/2', ...BASE },
  'cut from a branch that others merge into': { setUp: (r, github) => github.addPull({ number: 3, headRefName: 'x', baseRefName: 'lower', state: 'MERGED' }), ...BASE },
  renamed: { setUp: (r) => { r.git('branch', '-m', 'lower'); r.git('branch', '-m', 'topic'); }, ...UPSTREAM },
  'pushed to its upstream': { setUp: (r) => r.git('update-ref', '-m', 'update by push', 'refs/remotes/origin/lower', r.commit()), ...UPSTREAM },
  'pushed to a name under dev': { name: 'dev/sam', setUp: (r) => r.git('update-ref', '-m', 'update by push', 'refs/remotes/origin/dev/sam', r.commit()), ...UPSTREAM },
  'set to push to its upstream': { setUp: (r) => r.git('config', 'push.default', 'upstream'), ...UPSTREAM },
  'with no sign either way': { comments: ['Upstream.'], note: /#7 is the pull request of lower, which topic tracks\. If that is only its base/ },
};
for (const [title, { name = 'lower', setUp, comments, note }] of Object.entries(upstreams)) {
  test(`a branch that tracks another name: ${title}`, async (t) => {
    const { host, github, repository } = await withPull(t, (r) => saying('Upstream.', { headRefName: name, headRefOid: r.head })());
    repository.git('update-ref', `refs/remotes/origin/${name}`, 'HEAD');
    repository.git('branch', '--set-upstream-to', `origin/${name}`);
    setUp?.(repository, github);
    for (const requests of [comments.length + 1, 1]) {
      const result = await read(host);
      assert.deepEqual([brief(result.value), result.failed, github.requests.splice(0).length], [comments, false, requests]);
      assert.match(result.note, note);
      repository.commit();
    }
  });
}

/** An ssh that knows one alias. */
function sshEnv() {
  const folder = temporaryFolder();
  fs.writeFileSync(path.join(folder, 'ssh'), '#!/bin/sh\nif [ "$2" = github-work ]; then echo hostname github.com; else echo hostname "$2"; fi\n', { mode: 0o755 });
  return { PATH: folder + path.delimiter + testEnv().PATH, GH_ENTERPRISE_TOKEN: 'made-up' };
}

test('an SSH alias beside a remote on github.com is resolved, once', { skip: process.platform === 'win32' && 'its ssh is a shell script' }, async (t) => {
  const { host, github, repository } = await withPull(t, saying('Found.'), { env: sshEnv() });
  repository.git('remote', 'set-url', 'origin', 'git@github-work:acme/widgets.git');
  repository.git('remote', 'add', 'template', 'https://github.com/acme/template.git');
  for (const requests of [3, 1]) {
    const { value, note } = await read(host);
    assert.deepEqual([brief(value), note, github.requests.splice(0).length], [['Found.'], '', requests]);
  }
});

test('a remote that could not be asked is named, and then "none" is a failure', async (t) => {
  const { host, github, repository } = await withPull(t, saying('Found.'), { env: sshEnv() });
  repository.git('remote', 'rename', 'origin', 'template');
  repository.git('remote', 'add', 'origin', 'git@unknown-alias:acme/private.git');
  for (const [branch, input, failed] of [['topic', {}, false], ['main', {}, true], ['main', { pr: 7 }, false], ['main', { pr: 99 }, true]]) {
    repository.git('checkout', '-q', branch);
    const result = await read(host, input);
    assert.equal(result.failed, failed);
    assert.match(result.note, /remote origin \(unknown-alias:acme\/private\) was not asked/);
  }
  repository.git('remote', 'set-url', 'origin', 'git@gitlab.com:acme/mirror.git');
  assert.equal((await read(host)).failed, false);
  assert.deepEqual([...new Set(github.requests.map(({ host }) => host))], ['api.github.com']);
});

const OLD_URL = 'https://github.com/acme/widgets/pull/7';

test('a renamed repository is read under its new name', async (t) => {
  const { host, github, repository } = await withPull(t, oneThread);
  await read(host);
  github.rename('gadgets');
  for (const input of [{}, {}, { pr: 7 }, { pr: OLD_URL }]) {
    const { value, note } = await read(host, input);
    assert.deepEqual([brief(value), note], [['a.js:5 exact Why?'], '']);
    assert.match(value[0].url, /repos\/acme\/gadgets\//);
  }

  const other = Repository.create({ 'b.js': numbered(3) }, path.join(path.dirname(repository.root), 'other'));
  other.git('remote', 'set-url', 'origin', 'https://github.com/acme/other.git');
  const both = new Headless(t, [other.root, repository.root], { env: github.env });
  assert.deepEqual(brief((await read(both, { pr: OLD_URL.replace('widgets', 'gadgets') })).value), ['widgets/a.js:5 exact Why?']);
});

for (const [title, elsewhere] of [['follows a rename', false], ['follows no redirect to another host', true]]) {
  test(`a reply ${title}`, async (t) => {
    const { host, github, pull } = await withPull(t, oneThread);
    const [{ id }] = (await read(host)).value;
    github.intercept = ({ url }) => {
      if (!url.startsWith('/repos/')) return undefined;
      github.rename('gadgets');
      return elsewhere ? { status: 307, headers: { location: 'https://elsewhere.invalid/repositories/1' }, body: {} } : undefined;
    };
    const { value } = await host.run('resolve', { items: [{ id, reply: 'Done.' }] });
    const [{ comments, isResolved }] = pull.reviewThreads;
    assert.deepEqual([comments.length, isResolved], elsewhere ? [1, false] : [2, true], JSON.stringify(value));
    assert.ok(github.requests.every(({ host }) => host === 'api.github.com'));
  });
}

/** The path of every value in an answer. */
const pathsIn = (value, at = []) => Object.entries(value && typeof value === 'object' ? value : {}).flatMap(([key, child]) => [[...at, key], ...pathsIn(child, [...at, key])]);

test('no part of an answer can go missing and take a comment with it in silence', async (t) => {
  const { host, github } = await withPull(t, (r) => ({ ...oneThread(r), comments: [{ body: 'General.' }], reviews: [{ body: 'Review.' }] }));
  assert.equal((await read(host)).value.length, 3);
  let reply;
  github.intercept = async (_, answer) => reply = await answer();
  await read(host);
  const decisive = /^(remote0|named0|repository|pullRequest|reviewThreads|reviews|comments|nodes|0|pageInfo|hasNextPage|id|fullDatabaseId|number|nameWithOwner|body)$/;
  for (const [i, keys] of pathsIn(reply.body.data).filter((keys) => decisive.test(keys.at(-1))).entries()) {
    const body = JSON.parse(JSON.stringify(reply.body));
    keys.slice(0, -1).reduce((node, key) => node[key], body.data)[keys.at(-1)] = i % 2 ? null : undefined;
    github.intercept = () => ({ body });
    const { failed, note } = await read(host);
    assert.ok(failed, keys.join('.'));
    assert.match(note, /answer lacked/);
  }
});

test('a later page without pageInfo is a failure', async (t) => {
  const { host, github } = await withPull(t, () => ({ comments: Array.from({ length: 201 }, (_, i) => ({ body: `Point ${i}.` })) }));
  github.intercept = async ({ variables }, answer) => {
    const reply = await answer();
    if (variables.after) reply.body.data.repository.pullRequest.comments.pageInfo = null;
    return reply;
  };
  const { failed, note } = await read(host);
  assert.ok(failed);
  assert.match(note, /lacked repository\.pullRequest\.comments\.pageInfo/);
});

test('the cure names the variable that holds the token, and never its value', async (t) => {
  const { host, github } = await withPull(t, oneThread, { env: { GITHUB_TOKEN: 'made-up' } });
  github.intercept = () => ({ status: 401, body: { message: 'Bad credentials' } });
  assert.match((await read(host)).note, /rejected the token in GH_TOKEN/);
  assert.doesNotMatch(JSON.stringify(await host.environment()), /made-up/);
});
