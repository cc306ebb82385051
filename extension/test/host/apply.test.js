// Planning edits. VS Code's own part is in the editor tests.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { agentComment, FakeCopilot } from '../support/fake-copilot.ts';
import { Headless } from '../support/headless.ts';
import { numbered, Repository, temporaryFolder } from '../support/repository.ts';

async function setUp(t, text, suggestions) {
  const repository = Repository.create({ 'a.js': text });
  const copilot = new FakeCopilot();
  const host = Object.assign(new Headless(t, [repository.root]), { editor: copilot.handlers });
  copilot.add(...suggestions.map(([lines, code], i) => agentComment(repository.path('a.js'), lines, `Point ${i}`, [code])));
  const ids = (await host.run('read', { source: 'local' })).value.map(({ id }) => id);
  return { repository, copilot, host, ids, apply: async (some = ids, fixture) => (await host.run('apply', { ids: some }, { fixture })).value };
}
const statuses = (outcomes) => outcomes.map(({ status }) => status);

const cases = {
  'several in one file': ['one();\ntwo();\nthree();\nfour();\n', [[1, 'a();\nb();'], [[2, 3], ''], [4, 'd();']], 'a();\nb();\nd();\n'],
  'one that only adds a line': ['openConnection();\nsendGreeting();\n', [[1, 'openConnection();\ncheck();']], 'openConnection();\ncheck();\nsendGreeting();\n'],
  'deleting a duplicate': ['start();\nflushBuffers();\nflushBuffers();\nend();\n', [[3, '']], 'start();\nflushBuffers();\nend();\n'],
  'deleting the end of a file with no final newline': ['one();\ntwo();\nthree();', [[2, ''], [3, '']], 'one();'],
  'deleting the end of a file with one': ['one();\r\ntwo();\r\n', [[2, '']], 'one();\r\n'],
  'the same edit twice': ['one();\ntwo();\n', [[2, 'b();'], [2, 'b();']], 'one();\nb();\n'],
};
for (const [name, [before, suggestions, after]] of Object.entries(cases)) {
  test(`${name}; applying again changes nothing, even after a reload`, async (t) => {
    const { repository, host, ids, apply } = await setUp(t, before, suggestions);
    assert.deepEqual(statuses(await apply(ids.toReversed(), name === 'several in one file' ? 'apply-several' : undefined)), ids.map(() => 'applied'));
    assert.deepEqual(statuses(await apply()), ids.map(() => 'alreadyApplied'));
    host.core.memory = {};
    await apply();
    assert.equal(repository.read('a.js'), after);
  });
}

test('refusals have their reasons, and the others go ahead', async (t) => {
  const { repository, ids, apply } = await setUp(t, numbered(9), [[1, 'a();'], [[3, 4], 'b();'], [4, 'c();'], [8, 'd();']]);
  repository.edit('a.js', (text) => `// new\n${text.replace('compute(1)', 'compute(-1)')}`);
  const outcomes = await apply([...ids, 'local:unknown'], 'apply-refusals');
  assert.deepEqual(statuses(outcomes), ['refused', 'applied', 'refused', 'applied', 'refused']);
  assert.match(outcomes.map(({ message }) => message).join(), /code has changed.*overlaps.*no comment has this id/);
  assert.match(repository.read('a.js'), /compute\(2\);\nb\(\);\n.*\n.*\n.*\nd\(\);\n/);
});

test('repeating a call never adds more, but an undone suggestion can be applied again', async (t) => {
  const before = 'const connection = openConnection();\nfinish();\n';
  const adding = (line) => [1, `const connection = openConnection();\n${line}`];
  const { repository, ids, apply } = await setUp(t, before, [adding("retain('x');"), adding('log();')]);
  const [first] = (await apply()).filter(({ success }) => success);
  const once = repository.read('a.js');
  for (let i = 0; i < 2; i++) assert.deepEqual(statuses(await apply(ids)), ['alreadyApplied', 'refused']);
  assert.equal(repository.read('a.js'), once);

  repository.edit('a.js', (text) => text.replace(/\n.*;/, '\nreformatted();'));
  assert.match((await apply([first.id]))[0].message, /applied before/);
  repository.write({ 'a.js': before });
  assert.deepEqual(statuses(await apply([first.id])), ['applied']);
});

test('mixed line ends are left alone', async (t) => {
  const { apply } = await setUp(t, 'one();\ntwo();\r\n', [[1, 'a();']]);
  assert.match((await apply())[0].message, /mixed line ends/);
});

test('no path leaves the repository or enters .git', { skip: process.platform === 'win32' && 'links to files need a privilege' }, async (t) => {
  const { repository, copilot, host, apply } = await setUp(t, '', []);
  const outside = path.join(temporaryFolder(), 'outside.js');
  fs.writeFileSync(outside, 'precious();\n');
  fs.symlinkSync(outside, repository.path('link.js'));
  fs.symlinkSync(path.dirname(outside), repository.path('folder'));
  fs.symlinkSync('.git/config', repository.path('config.js'));
  const targets = [outside, ...['link.js', 'folder/outside.js', 'config.js', '.git/config'].map((file) => repository.path(file))];
  copilot.add(...targets.map((file) => agentComment(file, 1, 'Overwrite.', ['evil();'])));
  const outcomes = await apply((await host.run('read', { source: 'local' })).value.map(({ id }) => id));
  assert.deepEqual(outcomes.map(({ message }) => /leads out of the repository or into \.git/.test(message)), targets.map(() => true));
  for (const file of targets) assert.doesNotMatch(fs.readFileSync(file, 'utf8'), /evil/);
});
