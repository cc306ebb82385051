// Checkouts that lack files, and clones that lack texts.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { FakeCopilot } from '../support/fake-copilot.ts';
import { numbered, temporaryFolder } from '../support/repository.ts';
import { threadOn, withPull } from '../support/scenarios.ts';
import { brief, suggest } from '../support/text.ts';

/** Replaces the repository by a clone of it that has only the texts of its checkout. */
function makePartial(repository, ...flags) {
  const [full, clone] = [path.join(temporaryFolder(), 'full'), path.join(temporaryFolder(), 'clone')];
  repository.git('clone', '-q', '--bare', '.', full);
  repository.git('-C', full, 'config', 'uploadpack.allowFilter', 'true');
  repository.git('clone', '-q', '--filter=blob:none', '--origin', 'full', ...flags, pathToFileURL(full).href, clone);
  fs.rmSync(repository.root, { recursive: true });
  fs.renameSync(clone, repository.root);
  repository.git('remote', 'add', 'origin', 'https://github.com/acme/widgets.git');
}

const files = { 'a.js': numbered(30), 'far/b.js': numbered(30, 'b'), 'gone.js': numbered(9, 'gone') };
const threads = (r) => ({ reviewThreads: [threadOn(r, 'far/b.js', 5, suggest('Drop.', '')), threadOn(r, 'gone.js', 5, 'Gone.')] });

test('a file outside a sparse checkout is placed and reviewed from the index, and never edited', async (t) => {
  const { host, repository } = await withPull(t, threads, { files });
  repository.commit({ 'far/b.js': `// new\n${files['far/b.js']}` });
  repository.git('sparse-checkout', 'set', '--sparse-index', 'near');
  fs.rmSync(repository.path('gone.js'));
  const { value, note } = await host.run('read', { source: 'pr' });
  assert.deepEqual(brief(value), ['far/b.js:6 exact Drop.', 'gone.js:5 deleted Gone.']);
  assert.match(note, /far\/b.js is outside the sparse checkout/);

  const [outcome] = (await host.run('apply', { ids: [value[0].id] })).value;
  assert.equal(outcome.status, 'refused');
  assert.match(outcome.message, /git sparse-checkout add/);

  const copilot = new FakeCopilot();
  host.editor = copilot.handlers;
  await host.run('review', { scope: 'branch', base: 'main' });
  assert.deepEqual(copilot.reviewed.flat().map(({ text, base, onDisk }) => [text, base, onDisk]), [[`// new\n${files['far/b.js']}`, files['far/b.js'], false]]);
});

test('a file that a sparse and partial clone never fetched is unknown', async (t) => {
  const { host, repository } = await withPull(t, threads, { files });
  makePartial(repository, '--sparse');
  const { value, note } = await host.run('read', { source: 'pr' });
  assert.deepEqual(brief(value), ['far/b.js:5 unknown Drop.', 'gone.js:5 exact Gone.']);
  assert.match(note, /outside the sparse checkout/);
});

test('a partial clone follows the renames that it can, doubts the others, and fetches nothing', async (t) => {
  const { host, repository } = await withPull(t, (r) => ({
    reviewThreads: ['edited.js', 'gone.js', 'moved.js'].map((file) => threadOn(r, file, 5, 'Look.')).concat(threadOn(r, 'z.js', 5, { body: 'No hunk.', diffHunk: '' })),
  }), { files: Object.fromEntries(['edited', 'gone', 'moved', 'z'].map((name) => [`${name}.js`, numbered(30, name)])) });
  repository.git('mv', 'edited.js', 'edited2.js');
  repository.commit({ 'edited2.js': numbered(31, 'edited') });
  repository.git('mv', 'moved.js', 'moved2.js');
  repository.commit();
  repository.git('rm', 'gone.js');
  repository.commit();
  makePartial(repository);
  const objects = repository.git('count-objects', '-v');
  const { value, note } = await host.run('read', { source: 'pr' });
  assert.deepEqual(brief(value), ['edited.js:5 unknown Look.', 'gone.js:5 deleted Look.', 'moved2.js:5 exact Look.', 'z.js:5 exact No hunk.']);
  assert.match(note, /edited.js was renamed or deleted/);
  assert.equal(repository.git('count-objects', '-v'), objects);
});

test('a review in a partial clone names the files whose texts it lacks, and takes the others', async (t) => {
  const { host, repository } = await withPull(t, undefined, { files });
  const base = repository.head;
  repository.commit({ 'a.js': numbered(31), 'far/b.js': numbered(31, 'b'), 'new.js': 'n\n' });
  makePartial(repository, '--sparse');
  const copilot = new FakeCopilot();
  host.editor = copilot.handlers;
  const result = JSON.stringify(await host.run('review', { scope: 'branch', base }));
  assert.deepEqual(copilot.reviewed.flat().map((file) => path.basename(file.path)), ['new.js']);
  assert.match(result, /Not reviewed, being unreadable[^:]*: far\/b.js/);
  assert.match(result, /partial clone lacks their texts[^:]*: a.js/);
});
