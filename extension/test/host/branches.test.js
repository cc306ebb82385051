// Which branch local comments belong to, as branches are made, renamed and deleted.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { agentComment, FakeCopilot } from '../support/fake-copilot.ts';
import { Headless } from '../support/headless.ts';
import { numbered, Repository } from '../support/repository.ts';

const STATE = '.git/review-reader.json';
const DUMP = '.review-comments.json';
const FILE_TIME_TICK_MS = 20;

/** Steps are git commands, or `review`, `dump`, `write` (any change of the state), `shown` and `hidden`, or change the set-up. */
async function play(t, script, repository = Repository.create({ 'a.js': numbered(30) })) {
  const copilot = new FakeCopilot();
  const editor = Object.assign(new Headless(t, [repository.root]), { editor: copilot.handlers });
  const terminal = new Headless(t, [repository.root]);
  const reviewOf = async (file, body) => {
    repository.write({ [file]: `${numbered(30)}more();\n` });
    copilot.review = () => [agentComment(repository.path(file), 5, body)];
    assert.equal((await editor.run('review')).value.commentsFound, 1);
  };
  for (const [i, step] of script.split('; ').entries()) {
    if (step === 'review') await reviewOf('a.js', 'Five.');
    else if (step === 'dump') {
      copilot.add(agentComment(repository.path('a.js'), 5, 'Five.'));
      await editor.run('dump');
    } else if (step === 'write') {
      repository.write({ 'b.js': numbered(30) });
      repository.git('add', 'b.js');
      copilot.review = () => [agentComment(repository.path('b.js'), 5, `Other ${i}.`)];
      assert.equal((await editor.run('review', { scope: 'staged' })).value.commentsFound, 1);
    } else if (step === 'shown' || step === 'hidden') {
      const stored = () => fs.readFileSync(path.join(repository.git('rev-parse', '--absolute-git-dir'), 'review-reader.json'), 'utf8');
      const before = stored();
      const { value } = await terminal.run('read', { source: 'local' });
      assert.equal(value.some(({ body }) => body === 'Five.'), step === 'shown', `step ${i + 1}`);
      assert.equal(stored(), before);
    } else if (step === 'as released') {
      repository.edit(STATE, (text) => JSON.stringify(JSON.parse(text, (key, value) => ['seen', 'reflog'].includes(key) ? undefined : value)));
      await sleep(FILE_TIME_TICK_MS); // such a file tells only by its time that a branch is newer, and git can be quicker than that clock
    } else if (step === 'no reflogs') {
      repository.git('config', 'core.logAllRefUpdates', 'false');
      fs.rmSync(repository.path('.git/logs'), { recursive: true, force: true });
    } else repository.git(...step.split(' '));
  }
  return { repository, copilot, editor, terminal };
}

const COMMIT = 'commit -q --allow-empty -m more';
for (const script of [
  'review; checkout -b new; shown; checkout main; hidden; checkout new; shown; checkout topic; shown',
  `review; switch -c one; ${COMMIT}; switch -c two; ${COMMIT}; branch -D topic one; shown; write; shown`,
  'review; branch -m new; shown; branch -m newer; shown; write; shown; checkout main; checkout -b topic; hidden',
  'review; checkout main; branch -m topic new; write; hidden; checkout new; shown',
  'branch other; review; branch -M other; shown',
  'checkout -b other; write; checkout topic; review; branch -M other; shown',
  'review; branch -m new; branch -m topic; shown',
  'checkout -b old; checkout topic; review; branch -D old; checkout -b old; shown',
  'write; branch -c copy; checkout copy; review; shown',
  'review; as released; checkout -b new; shown; write; shown; checkout main; hidden',
  'review; as released; branch -m new; shown',
  'checkout -b old; checkout topic; review; as released; checkout old; hidden',
  'checkout --detach; review; switch -c new; shown; checkout --detach main; hidden',
  'checkout -b old; checkout topic; review; checkout old; hidden; checkout topic; shown',
  'review; checkout main; checkout -b new; hidden',
  'review; checkout main; branch -D topic; checkout -b topic; hidden; write; hidden',
  `${COMMIT}; review; checkout main; branch -D topic; checkout -b topic; hidden`,
  `${COMMIT}; review; checkout main; checkout -B topic; hidden`,
  `${COMMIT}; branch new main; review; checkout -B new; shown`,
  `review; ${COMMIT}; reset --soft HEAD~; checkout main; gc -q; checkout topic; shown`,
  'review; reflog expire --expire=all --all; shown; checkout -b new; shown',
  'no reflogs; review; checkout main; hidden; checkout topic; checkout -b new; shown',
  'dump; checkout -b new; shown; checkout main; hidden; checkout topic; shown',
  'dump; checkout main; branch -D topic; write; hidden; checkout -b topic; hidden',
]) test(script, (t) => play(t, script));

test('a branch that is made during a review gets its comments', async (t) => {
  const { repository, copilot, editor, terminal } = await play(t, 'status');
  repository.edit('a.js', (text) => `${text}more();\n`);
  copilot.review = () => {
    repository.git('checkout', '-b', 'new');
    return [agentComment(repository.path('a.js'), 5, 'Five.')];
  };
  await editor.run('review');
  assert.equal((await terminal.run('read', { source: 'local' })).value.length, 1);
});

test('a linked worktree follows its own branches', async (t) => {
  const main = Repository.create({ 'a.js': numbered(30) });
  main.git('worktree', 'add', '-b', 'fix', `${main.root}-fix`);
  const linked = new Repository(`${main.root}-fix`);
  await play(t, `${COMMIT}; review; checkout -b new; shown; checkout main; hidden; checkout -B fix; hidden; checkout new; shown`, linked);
});

test('a repeat read starts no git, also after a new branch', async (t) => {
  const { terminal } = await play(t, 'review; shown; checkout -b new');
  terminal.editor = () => ({ git: () => assert.fail('git was started') });
  const { value, note } = await terminal.run('read', { source: 'local' });
  assert.equal(value.length, 1, note);
});

test('a deleted branch keeps only its marks on pull requests', async (t) => {
  const repository = Repository.create({ 'a.js': numbered(30) });
  repository.write({ [STATE]: fs.readFileSync('testdata/formats/state-1.json') });
  await play(t, 'checkout main; branch -D topic; write', repository);
  assert.deepEqual(JSON.parse(repository.read(STATE)).branches.topic, { done: { 'pr:c2000000001': '0123456789ab' }, posted: ['0123456789ab'], gone: 1 });
});

test('a stored file with bookmarks opens whole', async (t) => {
  const { repository, terminal } = await play(t, 'reflog expire --expire=all --all');
  repository.write({ [STATE]: fs.readFileSync('testdata/formats/state-1-bookmarks.json') });
  assert.deepEqual((await terminal.run('read', { source: 'local' })).value.map(({ body, line }) => [body, line]), [['Stored.', 2]]);
});

test('a dump may repeat an id, and spell a path as Windows does', async (t) => {
  const repository = Repository.create({ 'src/a.js': numbered(30) });
  const entry = (line, body, file = 'src/a.js') => ({ id: 'local:1', file, line, body, code: `const value${line} = compute(${line});` });
  repository.write({ [DUMP]: JSON.stringify([entry(1, 'One.'), entry(2, 'Two.', 'src\\a.js'), entry(3, 'Three.', '.\\src\\a.js '), entry(1, 'One.')]) });
  const terminal = new Headless(t, [repository.root]);
  const read = async () => (await terminal.run('read', { source: 'local' })).value;
  const comments = await read();
  assert.deepEqual(comments.map(({ file, line, anchor }) => `${file}:${line} ${anchor}`), ['src/a.js:1 exact', 'src/a.js:2 exact', 'src/a.js:3 exact']);
  await terminal.run('resolve', { items: [{ id: comments[1].id }] });
  assert.deepEqual((await read()).map(({ body }) => body), ['One.', 'Three.']);
});
