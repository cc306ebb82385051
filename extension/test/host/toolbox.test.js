// What the toolbox does for every client: abilities, confirmations, names, and memory that outlives a process.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { Cache } from '../../system/cache.ts';
import { Toolbox } from '../../toolbox/toolbox.ts';
import { ALL_TOOLS, TOOLS } from '../../toolbox/tools.ts';
import { agentComment, FakeCopilot } from '../support/fake-copilot.ts';
import { Headless } from '../support/headless.ts';
import { Repository, temporaryFolder } from '../support/repository.ts';

const BEFORE = 'const connection = openConnection();\nfinish();\n';
const CACHE = '.git/review-reader-cache';
const JOURNAL = '.git/review-reader-journal';

async function setUp(t) {
  const repository = Repository.create({ 'a.js': BEFORE });
  const copilot = new FakeCopilot();
  copilot.add(agentComment(repository.path('a.js'), 1, 'Keep it.', ["const connection = openConnection();\nretain('x');"]));
  const open = () => Object.assign(new Headless(t, [repository.root]), { editor: copilot.handlers });
  const host = open();
  return { repository, copilot, host, open, input: { ids: (await host.run('read', { source: 'local' })).value.map(({ id }) => id) } };
}

test('a tool is handed only the writes that the table gives it', async () => {
  const writes = ['edit', 'ghWrite', 'writeStore', 'discard', 'review', 'panelReview'];
  const given = {};
  const core = { run: async ({ operation }, handlers) => { given[operation] = writes.filter((kind) => kind in handlers); return { value: {}, notes: [] }; } };
  const handlers = () => Object.fromEntries(writes.map((kind) => [kind, () => true]));
  const toolbox = new Toolbox(core, { nameOf: String, environment: async () => ({}), handlers, confirmsWrites: () => true });
  for (const [, tool] of ALL_TOOLS) {
    await toolbox.question(tool, {});
    await toolbox.run(tool, {});
  }
  assert.deepEqual([given.read, given.previewApply, given.previewResolve, given.apply], [[], [], [], ['edit']]);
  assert.deepEqual(given.resolve, ['ghWrite', 'writeStore', 'discard']);
});

test('only the edit that was put to the person is made', async (t) => {
  const { repository, copilot, host, input } = await setUp(t);
  assert.equal(await host.toolbox.question(TOOLS.applySuggestions, input), undefined);
  host.confirmsWrites = () => true;
  assert.match((await host.toolbox.question(TOOLS.applySuggestions, input)).markdown, /\+\*\* `retain\('x'\);`/);
  const [edit] = copilot.service._comments[0].comment.suggestion.edits;
  const { newText } = edit;
  edit.newText = 'other();';
  assert.deepEqual([(await host.run('apply', input)).value[0].status, repository.read('a.js')], ['refused', BEFORE]);
  edit.newText = newText;
  await host.run('read', { source: 'local' });
  assert.equal((await host.run('apply', input)).value[0].status, 'applied');
});

test("messages name a tool as the caller's client does", async (t) => {
  const { copilot, host } = await setUp(t);
  host.nameOf = (tool) => `<${tool}>`;
  copilot.service._comments.length = 0;
  assert.match((await host.run('read', { source: 'local' })).note, /<startReview> starts one/);
  assert.match((await host.run('apply', { ids: ['local:0'] })).value[0].message, /take ids from <reviewComments>/);
  await assert.rejects(host.run('apply', {}), /as <reviewComments> gives them/);
});

test('apply, reformat, reload, apply inserts the text once', async (t) => {
  const { repository, host, open, input } = await setUp(t);
  await host.run('apply', input);
  repository.edit('a.js', (text) => text.replaceAll("'", '"'));
  assert.match((await open().run('apply', input)).value[0].message, /applied before/);
  assert.equal(repository.read('a.js'), 'const connection = openConnection();\nretain("x");\nfinish();\n');
});

test('two processes that apply at once go one after the other', async (t) => {
  const { repository, open, input } = await setUp(t);
  const outcomes = await Promise.all([open(), open()].map(async (host) => (await host.run('apply', input)).value[0].status));
  assert.deepEqual(outcomes.sort(), ['alreadyApplied', 'applied']);
  assert.deepEqual(fs.readdirSync(repository.path(JOURNAL)).filter((name) => !name.endsWith('.json')), []);
});

test('the cache may be damaged, deleted or impossible to write, and no guard is lost', async (t) => {
  const { repository, host, open, input } = await setUp(t);
  await host.run('apply', input);
  repository.edit('a.js', (text) => text.replaceAll("'", '"'));
  const spoil = [
    () => repository.write({ [`${CACHE}/placing.json`]: '['.repeat(9000), [`${CACHE}/applied.json`]: '['.repeat(9000) }),
    () => fs.rmSync(repository.path(CACHE), { recursive: true }),
    () => repository.write({ [CACHE]: 'a file' }),
  ];
  for (const change of spoil) {
    change();
    const { value, notes } = await open().run('apply', input);
    assert.deepEqual([/applied before/.test(value[0].message), notes], [true, []]);
  }
});

test('a journal that cannot be written still guards the process that holds it', async (t) => {
  const { repository, host, input } = await setUp(t);
  fs.rmSync(repository.path(JOURNAL), { recursive: true });
  repository.write({ [JOURNAL]: 'a file' });
  assert.match((await host.run('apply', input)).note, /the journal cannot be used \(.*review-reader-journal/);
  repository.edit('a.js', (text) => text.replaceAll("'", '"'));
  assert.match((await host.run('apply', input)).value[0].message, /applied before/);
});

test("processes that write one table lose none of each other's entries, and the oldest give way", async () => {
  const place = { gitDir: temporaryFolder(), table: 'numbers' };
  const keys = async () => Object.keys(JSON.parse(await new Cache().recall(place)));
  await Promise.all(Array.from({ length: 20 }, (_, i) => new Cache().remember(place, { [`n${i}`]: i })));
  assert.equal((await keys()).length, 20);
  await new Cache().remember(place, { n3: null, ...Object.fromEntries(Array.from({ length: 4999 }, (_, i) => [`m${i}`, i])) });
  assert.deepEqual([(await keys()).length, (await keys()).at(-1)], [5000, 'm4998']);
  await new Cache().remember(place, { old: 'x'.repeat(3 << 20), new: 'x'.repeat(3 << 20), huge: 'x'.repeat(5 << 20) });
  assert.deepEqual(await keys(), ['new']);
});
