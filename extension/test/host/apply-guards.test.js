// Suggestions that would damage a file are refused, and harmless ones are not.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { agentComment, FakeCopilot } from '../support/fake-copilot.ts';
import { Headless } from '../support/headless.ts';
import { numbered, Repository } from '../support/repository.ts';

/** Each suggestion is [file, line, code]. */
async function setUp(t, files, suggestions) {
  const repository = Repository.create(files);
  const copilot = new FakeCopilot();
  const host = Object.assign(new Headless(t, [repository.root]), { editor: copilot.handlers });
  copilot.add(...suggestions.map(([file, line, code], i) => agentComment(repository.path(file), line, `Point ${i}`, [code])));
  const read = async () => (await host.run('read', { source: 'local' })).value;
  const ids = (await read()).map(({ id }) => id);
  return { repository, read, apply: async () => (await host.run('apply', { ids })).value };
}

test('a file in Latin-1 keeps its bytes', async (t) => {
  const bytes = Buffer.from(`${numbered(5)}// café\n`, 'latin1');
  const { repository, apply } = await setUp(t, { 'a.js': bytes }, [['a.js', 2, 'better();']]);
  const [outcome] = await apply();
  assert.deepEqual([outcome.status, fs.readFileSync(repository.path('a.js'))], ['refused', bytes]);
  assert.match(outcome.message, /saving could corrupt it/);
});

test('a suggestion for a deleted line does not replace the line that stands there now', async (t) => {
  const { repository, read, apply } = await setUp(t, { 'a.js': numbered(9) }, [['a.js', 4, 'better();']]);
  const edited = numbered(9).replace(/.*value4 .*\n/, '');
  repository.write({ 'a.js': edited });
  assert.equal((await read())[0].anchor, 'deleted');
  assert.deepEqual([(await apply())[0].status, repository.read('a.js')], ['refused', edited]);
});

test('the same line in two files is no overlap', async (t) => {
  const { repository, apply } = await setUp(t, { 'a.js': 'one();\n', 'b.js': 'two();\n' }, [['a.js', 1, 'first();'], ['b.js', 1, 'second();']]);
  assert.deepEqual((await apply()).map(({ status }) => status), ['applied', 'applied']);
  assert.deepEqual([repository.read('a.js'), repository.read('b.js')], ['first();\n', 'second();\n']);
});
