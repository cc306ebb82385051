// The dump file and the state file.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { agentComment, FakeCopilot } from '../support/fake-copilot.ts';
import { Headless } from '../support/headless.ts';
import { numbered, Repository } from '../support/repository.ts';
import { brief } from '../support/text.ts';

const DUMP = '.review-comments.json';
const STATE = '.git/review-reader.json';

/** `terminal` has no editor, like the command line. */
function setUp(t) {
  const repository = Repository.create({ 'a.js': `${numbered(30)}}\n` });
  const copilot = new FakeCopilot();
  const editor = Object.assign(new Headless(t, [repository.root]), { editor: copilot.handlers });
  const terminal = new Headless(t, [repository.root]);
  return { repository, copilot, editor, file: repository.path('a.js'), readBack: (fixture) => terminal.run('read', { source: 'local' }, { fixture }) };
}

test('a dump is read back with its age, mapped, and only where Copilot cannot be reached', async (t) => {
  const { repository, copilot, editor, file, readBack } = setUp(t);
  copilot.add(agentComment(file, 5, 'Five.', ['five();']), agentComment(file, 31, 'Brace.'));
  const live = (await editor.run('read', { source: 'local' })).value;
  assert.equal((await editor.run('dump', {}, { fixture: 'dump-write' })).value, 2);
  assert.deepEqual((await readBack()).value, live);

  repository.edit('a.js', (text) => `// new\n${text}`);
  fs.utimesSync(repository.path(DUMP), new Date(), new Date(Date.now() - 3 * 3600_000 - 1000));
  const { value, note } = await readBack('dump-read-back');
  assert.deepEqual(brief(value), ['a.js:6 exact Five.', 'a.js:32 changed Brace.']);
  assert.match(note, /3 hours old/);

  await editor.run('resolve', { items: [{ id: live[0].id }] });
  assert.deepEqual(brief((await readBack()).value), ['a.js:32 changed Brace.']);
  copilot.service._comments.length = 0;
  assert.deepEqual((await editor.run('read', { source: 'local' })).value, []);
});

test('an empty or failed read never overwrites a dump', async (t) => {
  const { repository, copilot, editor, file } = setUp(t);
  repository.write({ [DUMP]: 'precious' });
  assert.match((await editor.run('dump')).note, /no local comments/);
  copilot.add(agentComment(file, 5, 'Five.'), {});
  assert.match((await editor.run('dump')).note, /not every local comment could be read/);
  assert.equal(repository.read(DUMP), 'precious');
});

test('a dump from another branch, or one that git tracks, is not read', async (t) => {
  const { repository, copilot, editor, file, readBack } = setUp(t);
  copilot.add(agentComment(file, 5, 'Five.'));
  await editor.run('dump');
  repository.git('checkout', '-q', 'main');
  const elsewhere = await readBack();
  repository.git('checkout', '-q', 'topic');
  repository.git('add', DUMP);
  const tracked = await readBack();
  assert.deepEqual([elsewhere.value, tracked.value], [[], []]);
  assert.match(elsewhere.note + tracked.note, /another branch \(topic\).*git tracks it/);
});

test('a dump reads the same however it was saved', async (t) => {
  const { repository, readBack } = setUp(t);
  const clean = JSON.stringify([{ file: 'a.js', line: 2, body: 'Größe.', code: 'const value3 = compute(3);' }, { body: 'General.' }], undefined, 2);
  const utf16 = () => Buffer.from(`\uFEFF${clean}`, 'utf16le');
  for (const saved of [clean, `\uFEFF${clean}`, clean.replaceAll('\n', '\r\n'), utf16(), utf16().swap16()]) {
    repository.write({ [DUMP]: saved });
    assert.deepEqual(brief((await readBack()).value), ['a.js:3 exact Größe.', 'General.']);
  }
});

test('a broken dump is a failure that gives the place', async (t) => {
  const { repository, readBack } = setUp(t);
  const broken = {
    '[\n  {"body": "x"},\n  {"body": ': /line 3, column 11/, '[\n{"body": "x", "line": "4"}]': /line 2.*"line" cannot be a JSON string/,
    '{}': /line 1/, '': /line 1/, null: /must be an array/, '[{"file": "a.js"}]': /comment 1 has no "body"/, ['['.repeat(9000)]: /nested more than/,
  };
  for (const [content, message] of Object.entries(broken)) {
    repository.write({ [DUMP]: content });
    const { value, note, failed } = await readBack();
    assert.deepEqual([value, failed], [[], true]);
    assert.match(note, message);
  }
});

test('a damaged or newer state file is reported and never overwritten', async (t) => {
  const { repository, copilot, editor, file } = setUp(t);
  repository.edit('a.js', (text) => `${text}more();\n`);
  copilot.review = () => [agentComment(file, 5, 'Five.')];
  for (const [content, message] of [['{"version": 1,', /is damaged \(line 1/], ['{"version": 2, "branches": []}', /from a newer Review Reader/], ['[]', /is damaged/]]) {
    repository.write({ [STATE]: content });
    const { value } = await editor.run('review');
    assert.equal(value.commentsFound, 1);
    assert.match(value.message, message);
    assert.match((await editor.run('read', { source: 'local' })).note, message);
    assert.equal(repository.read(STATE), content);
  }
});

test('two windows that write at once lose nothing, and leave nothing behind', async (t) => {
  const { repository, copilot, editor, file, readBack } = setUp(t);
  repository.edit('a.js', (text) => `${text}more();\n`);
  copilot.review = () => Array.from({ length: 21 }, (_, i) => agentComment(file, i + 1, `On ${i + 1}.`));
  const items = (await editor.run('review')).value.comments.slice(1).map(({ id }) => ({ id }));
  const claim = repository.path(`${STATE}.lock-elsewhere-1--0`);
  fs.writeFileSync(claim, '');
  fs.utimesSync(claim, 0, 0); // left by a process that died
  await editor.run('resolve', { items: items.splice(0, 2) });
  await Promise.all([editor, new Headless(t, [repository.root])].map((window, i) => window.run('resolve', { items: items.filter((_, n) => n % 2 === i) })));
  assert.deepEqual(brief((await readBack()).value), ['a.js:1 exact On 1.']);
  assert.deepEqual(fs.readdirSync(repository.path('.git')).filter((name) => name.startsWith('review-reader.')), ['review-reader.json']);
});

test('files that version 0.1.0 stored open whole', async (t) => {
  const { repository, readBack } = setUp(t);
  repository.write({ [STATE]: fs.readFileSync('testdata/formats/state-1.json'), [DUMP]: fs.readFileSync('testdata/formats/dump-1.json') });
  assert.deepEqual((await readBack()).value.map(({ id, line, anchor, suggestion, severity }) => [id, line, anchor, suggestion, severity]), [
    ['local:111111111111', 2, 'exact', 'two();', 'major'], ['local:333333333333', 9, 'exact', '', undefined],
  ]);
});
