// Success means that it happened, and a page that failed loses nothing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Headless } from '../support/headless.ts';
import { threadOn, withPull } from '../support/scenarios.ts';
import { suggest } from '../support/text.ts';

const readIds = async (host) => (await host.run('read', { source: 'pr' })).value.map(({ id }) => id);
const statusOf = async (host) => (await host.run('apply', { ids: await readIds(host) })).value[0].status;

const additions = {
  'a blank line above': ['import os\n\ndef main():\n', 3, '\ndef main():', 'import os\n\n\ndef main():\n'],
  'a brace below': ['a({\n  b: {\n    c: 1\n}\n', 3, '    c: 1\n}', 'a({\n  b: {\n    c: 1\n}\n}\n'],
  'the same call below': ['openTheValve();\nwaitOneTick();\nend();\n', 1, 'openTheValve();\nwaitOneTick();', 'openTheValve();\nwaitOneTick();\nwaitOneTick();\nend();\n'],
  'blank lines on both sides': ['one();\n\nmiddleOfIt();\n\ntwo();\n', 3, '\nmiddleOfIt();\n', 'one();\n\n\nmiddleOfIt();\n\n\ntwo();\n'],
  'a byte order mark': ['\uFEFFusing System;\nclass A {}\n', 1, '\uFEFFusing System.IO;', '\uFEFFusing System.IO;\nclass A {}\n'],
};
for (const [name, [before, line, suggestion, after]] of Object.entries(additions)) {
  test(`a suggestion with ${name} is applied once, with or without the cache`, async (t) => {
    const { host, github, repository } = await withPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.py', line, suggest('So.', suggestion))] }), { files: { 'a.py': before } });
    assert.deepEqual([await statusOf(host), repository.read('a.py')], ['applied', after]);
    const forgetful = Object.assign(new Headless(t, [repository.root], { env: github.env }), { editor: () => ({ recall: () => '{}' }) });
    assert.deepEqual([await statusOf(host), await statusOf(forgetful), repository.read('a.py')], ['alreadyApplied', 'alreadyApplied', after]);
  });
}

test('where only a hunk is left and it cannot tell, nothing is claimed', async (t) => {
  const [before, line, suggestion] = additions['the same call below'];
  const first = { body: suggest('So.', suggestion), originalCommit: 'f'.repeat(40) };
  const { host, repository } = await withPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.py', line, first)] }), { files: { 'a.py': before } });
  assert.deepEqual([await statusOf(host), repository.read('a.py')], ['refused', before]);
});

test('a reply that differs from an earlier one only by backslashes is posted', async (t) => {
  const { host, pull } = await withPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 1, 'Which pattern?')] }));
  const [id] = await readIds(host);
  const replies = ['Use d+.', String.raw`Use \d+.`, String.raw`Use \\d+.`];
  for (const reply of [...replies, ...replies]) await host.run('resolve', { items: [{ id, reply, resolve: false }] });
  assert.deepEqual(pull.reviewThreads[0].comments.slice(1).map(({ body }) => body), replies);
});

test('a cursor given out while a page from GitHub had failed skips nothing', async (t) => {
  const { host, github } = await withPull(t, (r) => {
    const threads = Array.from({ length: 30 }, (_, i) => threadOn(r, 'a.js', i + 1, 'Thread.'));
    return { reviewThreads: Array.from({ length: 150 }, (_, i) => threads[i % 30]) };
  });
  for (const failing of [[0], [1], [0, 1]]) {
    const seen = new Set();
    for (let cursor, page = 0; page === 0 || cursor; page++) {
      github.intercept = ({ variables }) => variables.after && failing.includes(page) ? { status: 500, body: '' } : undefined;
      const { value, note } = await host.run('read', { source: 'pr', limit: 40, cursor });
      for (const { id } of value) seen.add(id);
      cursor = /cursor "(.+?)"/.exec(note)?.[1];
    }
    assert.equal(seen.size, 150, `pages ${failing} failed`);
  }
  github.intercept = ({ variables }) => variables.after ? { status: 500, body: '' } : undefined;
  const { note } = await host.run('read', { source: 'pr', limit: 60 });
  assert.equal((await host.run('read', { source: 'pr', limit: 60, cursor: /cursor "(.+?)"/.exec(note)[1] })).value.length, 40, 'a lasting failure does not page in circles');
});

test('a read shows `applied` for the deletion of one of two equal lines', async (t) => {
  const { host } = await withPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.py', 2, 'Once is enough.\n\n```suggestion\n```')] }), { files: { 'a.py': 'one()\nflush()\nflush()\ntwo()\n' } });
  const applied = async () => (await host.run('read', { source: 'pr' })).value[0].applied;
  assert.deepEqual([await applied(), await statusOf(host), await applied()], [undefined, 'applied', true]);
});
