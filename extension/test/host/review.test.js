// What a review is sent, and what is kept of it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Reviews } from '../../toolbox/reviews.ts';
import { agentComment, FakeCopilot } from '../support/fake-copilot.ts';
import { Headless } from '../support/headless.ts';
import { numbered, Repository, temporaryFolder } from '../support/repository.ts';
import { brief } from '../support/text.ts';

function setUp(t, files = { 'a.js': numbered(30), 'b.js': numbered(30, 'other') }) {
  const repository = Repository.create(files);
  repository.git('remote', 'remove', 'origin');
  const copilot = new FakeCopilot();
  const host = Object.assign(new Headless(t, [repository.root]), { editor: copilot.handlers });
  return {
    repository, copilot, host,
    change: (file, line) => repository.edit(file, (text) => text.replace(`compute(${line})`, `changed(${line})`)),
    /** Reviews, with Copilot commenting on the given lines of the given files. */
    async review(input, comments = {}, fixture) {
      copilot.reviewed.length = 0;
      copilot.review = (files) => files.flatMap((file) => (comments[path.basename(file.path)] ?? []).map((line) => agentComment(file.path, line, `On ${line}.`, [], file.text)));
      return (await host.run('review', input, { fixture })).value;
    },
    sent: () => copilot.reviewed.flat().map((file) => path.relative(repository.root, file.path).replaceAll(path.sep, '/')),
    open: async () => brief((await host.run('read', { source: 'local' })).value),
  };
}

test('each scope takes its files from git, and leaves the repository alone', async (t) => {
  const { repository, copilot, change, review, sent } = setUp(t, { 'a.js': numbered(30), 'b.js': numbered(30, 'b'), 'old.js': numbered(9, 'old'), 'gone.js': 'x\n', 'same.js': 'y\n', '.gitignore': 'ignored.js\n' });
  repository.commit({ 'committed.js': 'c\n' });
  change('a.js', 1);
  repository.git('add', 'a.js');
  repository.git('mv', 'old.js', 'renamed.js');
  change('b.js', 1);
  fs.rmSync(repository.path('gone.js'));
  repository.write({ 'new file é.js': 'n\n', 'image.png': Buffer.from([0x89, 0, 1]), 'ignored.js': 'i\n', '.review-comments.json': '[]', 'same.js': 'y\n' });
  const snapshot = () => [fs.readFileSync(repository.path('.git/index')), repository.head];
  const before = snapshot();

  const expected = {
    staged: ['a.js', 'renamed.js'], unstaged: ['b.js', 'new file é.js'],
    all: ['a.js', 'b.js', 'new file é.js', 'renamed.js'], branch: ['a.js', 'b.js', 'committed.js', 'new file é.js', 'renamed.js'],
  };
  for (const [scope, files] of Object.entries(expected)) {
    assert.equal((await review({ scope })).status, 'completed');
    assert.deepEqual(sent(), files, scope);
  }
  assert.equal(copilot.reviewed[0].at(-1).base, numbered(9, 'old'));
  assert.deepEqual(snapshot(), before);
});

test('changes in other encodings are reviewed', async (t) => {
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
  const { repository, review, sent } = setUp(t, { 'cp1251.js': Buffer.from([0xe0, 10]), 'wide.js': utf16('a();\n'), 'image.png': Buffer.from([0, 1]) });
  repository.write({ 'cp1251.js': Buffer.from([0xe1, 10]), 'wide.js': utf16('b();\n'), 'image.png': Buffer.from([0, 2]) });
  await review({});
  assert.deepEqual(sent(), ['cp1251.js', 'wide.js']);
});

test('two folders of one name are told apart, and fail alone', async (t) => {
  const { repository, copilot, host, review } = setUp(t);
  const namesake = Repository.create({ 'b.js': 'b\n' });
  for (const each of [repository, namesake]) each.write({ 'i.js': 'same();\n' });
  host.folders.push(namesake.root);
  const { comments } = await review({}, { 'i.js': [1] });
  assert.deepEqual(comments.map(({ file }) => file), ['widgets (2)/i.js', 'widgets/i.js']);
  assert.notEqual(comments[0].id, comments[1].id);
  assert.equal(copilot.reviewed.length, 2);

  repository.git('branch', 'develop');
  const partial = await review({ scope: 'branch', base: 'develop' }, { 'i.js': [1] });
  assert.deepEqual([partial.status, partial.commentsFound], ['failed', 1]);
});

test('many large binary files do not get in the way', async (t) => {
  const { repository, review, sent } = setUp(t);
  const image = Buffer.alloc(7 << 20, Buffer.from([0x89, 0]));
  repository.write({ ...Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`${i}.png`, image])), 'new.js': 'n\n' });
  assert.equal((await review({})).status, 'completed');
  assert.deepEqual(sent(), ['new.js']);
});

test('a link is never followed out of the repository', { skip: process.platform === 'win32' && 'links to files need a privilege' }, async (t) => {
  const { repository, review } = setUp(t);
  const secret = path.join(temporaryFolder(), 'secret');
  fs.writeFileSync(secret, 'secret\n');
  fs.symlinkSync(secret, repository.path('link.js'));
  repository.git('add', 'link.js');
  for (const scope of ['all', 'staged']) assert.equal((await review({ scope })).status, 'nothingToReview');
});

test('a repository with no commit, and one with autocrlf', async (t) => {
  const { repository, copilot, review, sent } = setUp(t);
  repository.git('config', 'core.autocrlf', 'true');
  repository.edit('a.js', (text) => `${text}more();\n`.replaceAll('\n', '\r\n'));
  await review({});
  assert.equal(copilot.reviewed[0][0].base, numbered(30).replaceAll('\n', '\r\n'));
  repository.git('checkout', '-q', '--orphan', 'fresh');
  await review({ scope: 'staged' });
  assert.deepEqual(sent(), ['a.js', 'b.js']);
});

test('`base` chooses where a branch review starts', async (t) => {
  const { repository, host, review, sent } = setUp(t);
  repository.commit({ 'first.js': '1\n' });
  repository.commit({ 'second.js': '2\n' });
  await review({ scope: 'branch', base: 'HEAD~1' });
  assert.deepEqual(sent(), ['second.js']);
  assert.match((await review({ scope: 'branch', base: 'nowhere' })).error, /`base` is "nowhere"/);
  await assert.rejects(host.run('review', { scope: 'branch', base: '--output=x' }), /`base` must be a branch, tag or commit/);
});

test('comments stay until a later review completes on the same files', async (t) => {
  const { repository, change, review, open } = setUp(t);
  change('a.js', 3);
  change('b.js', 4);
  repository.git('add', 'a.js');
  await review({}, { 'a.js': [3], 'b.js': [4] }, 'review-uncommitted');
  await review({ scope: 'staged' });
  assert.deepEqual(await open(), ['b.js:4 exact On 4.']);
  repository.commit();
  assert.equal((await review({})).status, 'nothingToReview');
  assert.deepEqual(await open(), ['b.js:4 exact On 4.']);

  repository.git('checkout', '-q', 'main');
  assert.deepEqual(await open(), []);
  repository.git('checkout', '-q', 'topic');
  await review({ scope: 'branch' });
  assert.deepEqual(await open(), []);
});

test('a narrower review of the same file erases only what it looked at', async (t) => {
  const { repository, change, review, open } = setUp(t);
  change('a.js', 3);
  repository.commit();
  change('a.js', 10);
  repository.git('add', 'a.js');
  change('a.js', 20);
  await review({ scope: 'branch' }, { 'a.js': [3, 10, 20] });
  await review({ scope: 'staged' });
  assert.deepEqual(await open(), ['a.js:3 exact On 3.', 'a.js:20 exact On 20.']);
  await review({ scope: 'unstaged' });
  assert.deepEqual(await open(), ['a.js:3 exact On 3.']);
});

test('when one batch fails, the rest is returned and the unreviewed files are named', async (t) => {
  const { repository, copilot, host, open } = setUp(t);
  const names = Array.from({ length: 45 }, (_, i) => `f${String(i).padStart(2, '0')}.js`);
  repository.commit(Object.fromEntries(names.map((name) => [name, `${name}();\n`])));
  copilot.review = (files) => files[0].path.endsWith('f20.js') ? { type: 'error', reason: 'HTTP 500.' } : [agentComment(files[0].path, 1, 'Hm.')];
  const { value } = await host.run('review', { scope: 'branch' });
  assert.deepEqual([value.success, value.status, value.unreviewedFiles], [false, 'failed', names.slice(20, 40)]);
  assert.match(value.error, /HTTP 500.*Not reviewed: f20\.js/);
  assert.deepEqual([brief(value.comments), await open()], Array(2).fill(['f00.js:1 exact Hm.', 'f40.js:1 exact Hm.']));
});

test('a second review waits for the first, and each gets its own result', async () => {
  const reviews = new Reviews();
  const { signal } = new AbortController();
  const finish = [];
  const run = (scope) => (onSent) => new Promise((resolve) => {
    onSent();
    finish.push(() => resolve({ value: { success: true, status: 'completed', scope }, notes: [] }));
  });
  assert.equal((await reviews.start({ input: { waitForComments: false }, signal }, run('all'))).value.status, 'started');
  const second = reviews.start({ input: { scope: 'staged' }, signal }, run('staged'));
  const impatient = new AbortController();
  const third = reviews.start({ input: { scope: 'branch' }, signal: impatient.signal }, run('branch'));
  impatient.abort();
  assert.equal((await third).value.status, 'cancelled');
  assert.deepEqual([finish.length, reviews.newsOf().scope], [1, 'all']);

  finish[0]();
  await new Promise(setImmediate);
  finish[1]();
  assert.equal((await second).value.scope, 'staged');
  assert.equal(reviews.newsOf(), undefined);
});
