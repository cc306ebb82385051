// What a read gives an agent to judge by: today's code, who wrote it, earlier answers and severities.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { COPILOT_REVIEWER, VIEWER } from '../support/github-data.ts';
import { Headless } from '../support/headless.ts';
import { connect } from '../support/mcp.ts';
import { numbered, Repository, temporaryFolder } from '../support/repository.ts';
import { threadOn, withPull } from '../support/scenarios.ts';
import { cliIn, needsUnix } from '../support/terminal.ts';

const read = async (host, input) => (await host.run('read', { context: true, ...input })).value;
const origins = async (host, input) => Object.fromEntries((await read(host, input)).map(({ body, origin }) => [body, origin]));
const bot = (body, fields) => ({ author: 'claude[bot]', body, ...fields });
const insert = (repository, file, before, line) => repository.edit(file, (text) => text.replace(before, `${line}\n${before}`));
const lineOf = (repository, file, part) => repository.read(file).split('\n').findIndex((line) => line.includes(part)) + 1;

/** The first review saw a line in a.js and a new file. A fix followed, and then main gained a line. */
async function withHistory(t) {
  const world = await withPull(t, (r) => {
    const baseRefOid = r.head;
    insert(r, 'a.js', 'const value10 ', 'openTheGate(first);');
    const headRefOid = r.commit({ 'new.js': numbered(12, 'fresh') });
    return { baseRefOid, headRefOid, reviewThreads: [threadOn(r, 'a.js', 10, 'first')] };
  });
  const { repository, github, pull } = world;
  insert(repository, 'a.js', 'const value20 ', 'guardAgainst(nothing);');
  repository.commit();
  repository.git('checkout', '-q', 'main');
  insert(repository, 'a.js', 'const value3 ', 'someoneElse(wrote);');
  const main = repository.commit();
  repository.git('checkout', '-q', 'topic');
  const push = () => {
    pull.baseRefOid = main;
    github.push(pull, repository.head);
  };
  const comment = (body, file, part) => github.addThread(pull, threadOn(repository, file, lineOf(repository, file, part), body));
  const commentOnEach = (file = 'a.js') => {
    for (const [body, part] of [['original', 'openTheGate'], ['fix', 'guardAgainst'], ['merged', 'someoneElse'], ['base', 'value25 ']]) comment(body, file, part);
    comment('new file', 'new.js', 'fresh5');
  };
  return { ...world, main, push, comment, commentOnEach };
}

const RIGHT = { first: 'original', original: 'original', fix: 'fix', merged: 'outside', base: 'outside', 'new file': 'original' };

function cloneOf(t, { repository, github }, ...options) {
  const clone = new Repository(path.join(temporaryFolder(), 'clone'));
  repository.git('clone', '-q', '--no-local', ...options, repository.root, clone.root);
  clone.git('remote', 'set-url', 'origin', 'https://github.com/acme/widgets.git');
  return new Headless(t, [clone.root], { env: github.env });
}

test('origin tells the first diff from a fix and from the base, across a merge and a rename, for no further request', async (t) => {
  const { host, repository, github, push, commentOnEach } = await withHistory(t);
  repository.git('merge', '-q', '--no-edit', 'main');
  repository.git('mv', 'a.js', 'b.js');
  repository.commit();
  push();
  commentOnEach('b.js');
  assert.deepEqual(await origins(host), RIGHT);
  github.requests.length = 0;
  assert.deepEqual(await origins(host), RIGHT);
  assert.equal(github.requests.length, 1);
  assert.deepEqual((await read(host, { context: false })).filter((c) => c.now || c.origin), []);
  assert.deepEqual((await read(host, { brief: true })).map(({ now, origin }) => [now, origin]).at(-1), [undefined, 'original']);
});

test('a merge that is not pushed yet is outside too, and so is one whose base the clone has no name for', async (t) => {
  const world = await withHistory(t);
  const { host, repository, pull, main, push, commentOnEach } = world;
  repository.git('update-ref', 'refs/remotes/origin/main', main);
  repository.git('merge', '-q', '--no-edit', 'main');
  commentOnEach();
  assert.deepEqual(await origins(host), RIGHT);

  push();
  pull.baseRefOid = repository.git('commit-tree', '-p', main, '-m', 'Later', 'main^{tree}');
  assert.deepEqual(await origins(cloneOf(t, world, '--single-branch')), RIGHT);
  assert.deepEqual(new Set(Object.values(await origins(cloneOf(t, world, '--depth', '1')))), new Set([undefined]));
});

test('beyond the hundred commits that GitHub lists, the older ones are not taken for the base', async (t) => {
  const { host, repository, push, commentOnEach } = await withHistory(t);
  repository.git('merge', '-q', '--no-edit', 'main');
  let head = repository.head;
  for (let i = 0; i < 100; i++) head = repository.git('commit-tree', '-p', head, '-m', 'More', 'HEAD^{tree}');
  repository.git('merge', '-q', '--ff-only', head);
  push();
  commentOnEach();
  assert.deepEqual(await origins(host), RIGHT);
});

test('removed lines are original if the first diff removed them, and a fix if a later one did', async (t) => {
  const remove = (r, line) => {
    r.edit('a.js', (text) => text.replace(`const value${line} = compute(${line});\n`, ''));
    return r.commit();
  };
  const onRemoved = (r, line, body) => {
    const diffHunk = `@@ -${line - 1},2 +${line - 1},1 @@\n const value${line - 1} = compute(${line - 1});\n-const value${line} = compute(${line});`;
    return threadOn(r, 'a.js', line, { body, diffHunk }, { diffSide: 'LEFT' });
  };
  const { host, github, pull, repository } = await withPull(t, (r) => ({ baseRefOid: r.head, headRefOid: remove(r, 20), reviewThreads: [onRemoved(r, 20, 'first')] }));
  github.push(pull, remove(repository, 25));
  github.addThread(pull, onRemoved(repository, 20, 'again'));
  github.addThread(pull, onRemoved(repository, 25, 'later'));
  assert.deepEqual(await origins(host), { first: 'original', again: 'original', later: 'fix' });
});

test('after a rebase the first diff comes from GitHub, and without it only what is outside is known', async (t) => {
  const world = await withHistory(t);
  const { repository, github, push, commentOnEach } = world;
  repository.git('rebase', '-q', 'main');
  push();
  commentOnEach();
  assert.deepEqual(await origins(cloneOf(t, world)), RIGHT);

  const { object } = github.commits;
  github.commits.object = (expression) => expression.includes(':') ? null : object.call(github.commits, expression);
  assert.deepEqual(await origins(cloneOf(t, world)), { ...RIGHT, first: undefined, original: undefined, fix: undefined, 'new file': undefined });
});

test('a finding keeps its origin when it is fixed, but a line that the pull request edits is not outside', async (t) => {
  const { host, repository, comment } = await withHistory(t);
  comment('base', 'a.js', 'value25 ');
  comment('deleted', 'new.js', 'fresh5');
  repository.edit('a.js', (text) => text.replace('openTheGate(first)', 'openTheGate(first, safely)').replace('compute(25)', 'compute(25, 1)'));
  repository.git('rm', '-q', 'new.js');
  assert.deepEqual((await read(host)).map(({ body, anchor, origin, now }) => [body, anchor, origin, now !== undefined]), [
    ['first', 'changed', 'original', true], ['base', 'changed', 'fix', true], ['deleted', 'deleted', 'original', false],
  ]);
});

test('nothing is said of origin while another branch is checked out', async (t) => {
  const { host, repository } = await withHistory(t);
  repository.git('checkout', '-q', 'main');
  assert.deepEqual(await origins(host, { pr: 7 }), { first: undefined });
});

test('`now` is today\'s lines with three on each side, at most 40, and not for an outsider', async (t) => {
  const { host, repository } = await withPull(t, (r) => ({
    reviewThreads: [
      threadOn(r, 'a.js', 1, 'top'), threadOn(r, 'a.js', [10, 80], 'long'), threadOn(r, 'a.js', 20, { body: 'outsider', author: 'drifter', authorAssociation: 'NONE' }),
      threadOn(r, 'a.js', 99, 'end'), threadOn(r, 'min.js', 1, 'minified'),
    ],
    comments: [{ body: 'general' }],
  }), { files: { 'a.js': numbered(100).replaceAll('\n', '\r\n'), 'min.js': 'x'.repeat(50_000) } });
  repository.edit('a.js', (text) => `// new\r\n${text}`);
  const lines = repository.read('a.js').split('\r\n');
  const passage = (line, end) => ({ line, text: lines.slice(line - 1, end).join('\n') });
  assert.deepEqual((await read(host)).map(({ now }) => now), [passage(1, 5), passage(8, 47), undefined, passage(97, 101), { line: 1, text: `${'x'.repeat(1000)}…` }, undefined]);
});

test('pages with context fit the client, and give every comment once', async (t) => {
  const wide = Array.from({ length: 60 }, (_, i) => `${i} ${'"\\'.repeat(200)}\n`).join('');
  const { host } = await withPull(t, (r) => ({ reviewThreads: Array.from({ length: 12 }, (_, i) => threadOn(r, 'a.js', [i + 1, 4 * i + 1], `Point ${i}.`)) }), { files: { 'a.js': wide } });
  const { call } = await connect(t, host);
  const pages = [await call('reviewComments', { context: true })];
  while (pages.at(-1).cursor) pages.push(await call('reviewComments', { context: true, cursor: pages.at(-1).cursor }));
  assert.deepEqual(pages.flatMap(({ value }) => value).map(({ body, now }) => [body, now.line]), Array.from({ length: 12 }, (_, i) => [`Point ${i}.`, Math.max(i - 2, 1)]));
});

test('a finding that comes back has the last answer to it, until its code changes', async (t) => {
  const declined = (r, reply) => threadOn(r, 'a.js', 5, bot('`value5` may be null here, so `compute` will throw.'), { isResolved: true, replies: [{ author: VIEWER, body: reply }] });
  const { host, github, pull, repository } = await withPull(t, (r) => ({ reviewThreads: [declined(r, 'It never is.'), declined(r, 'As said, it is set above.')] }));
  repository.edit('a.js', (text) => `// new\n${text}`);
  repository.commit();
  github.addThread(pull, threadOn(repository, 'a.js', [5, 6], bot('**Major:** `compute` throws whenever `value5` is null. Add a guard.')));
  github.addThread(pull, threadOn(repository, 'a.js', 6, bot('This name says nothing.')));
  const [{ fullDatabaseId, url }] = pull.reviewThreads[1].comments;
  const earlier = async (input) => (await host.run('read', input)).value.map((c) => c.earlier);
  await earlier();
  github.requests.length = 0;
  for (const input of [{}, { unanswered: true }, { brief: true }]) {
    assert.deepEqual(await earlier(input), [{ id: `pr:${fullDatabaseId}`, link: url, reply: 'As said, it is set above.' }, undefined]);
  }
  assert.equal(github.requests.length, 3);
  repository.edit('a.js', (text) => text.replace('compute(5)', 'compute(5, 0)'));
  assert.deepEqual(await earlier(), [undefined, undefined]);
});

test('minSeverity leaves out and counts what states less, but not what states none or has a graver twin', async (t) => {
  const stating = (r, line, level, body = `Point ${line}.`) => threadOn(r, 'a.js', line, { author: COPILOT_REVIEWER, body, copilotCodeReviewSeverity: level });
  const { host } = await withPull(t, (r) => ({ reviewThreads: [
    stating(r, 1, 'LOW'), stating(r, 2, 'MEDIUM'), stating(r, 3, 'HIGH'), threadOn(r, 'a.js', 4, 'Why?'),
    stating(r, 5, 'LOW', 'The handle leaks.'), stating(r, 5, 'HIGH', 'The handle leaks.'),
    threadOn(r, 'a.js', 6, 'The lock is never freed.'), stating(r, 6, 'LOW', 'The lock is never freed.'),
  ] }));
  const { value, note } = await host.run('read', { minSeverity: 'major' });
  assert.deepEqual([value.map(({ line }) => line), value[2].severity], [[3, 4, 5, 6], 'major']);
  assert.match(note, /Left out as below major: 2 comments/);
  const { value: all, note: none } = await host.run('read', { minSeverity: 'nit' });
  assert.deepEqual([all.length, none], [6, '']);
  assert.equal((await host.run('read', { minSeverity: 'critical', ids: [all[0].id] })).value.length, 1);
  await assert.rejects(host.run('read', { minSeverity: 'high' }), /`minSeverity` must be one of "nit", "minor", "major", "critical"/);
});

test('the command line has the flags, and shows a person the same', needsUnix, async (t) => {
  const world = await withHistory(t);
  const cli = await cliIn(t, world);
  const { stdout } = await cli(['list', '--context', '--min-severity', 'minor', '--text']);
  assert.match(stdout, /in the original change[^]*The code now:\n +7 │ const value7 [^]*10 │ openTheGate\(first\);/);
});
