// An item that is too large or too slow costs only itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agentComment, FakeCopilot } from '../support/fake-copilot.ts';
import { numbered } from '../support/repository.ts';
import { threadOn, withPull } from '../support/scenarios.ts';
import { brief } from '../support/text.ts';

const TOO_MANY_LINES = 'x\n'.repeat(200_001);
const bulk = (megabytes) => `${'x'.repeat(9999)}\n`.repeat(megabytes * 100);

test('a file of too many lines, on disk, in git or from Copilot', async (t) => {
  const { host, repository } = await withPull(t, (r) => ({
    reviewThreads: [threadOn(r, 'a.js', 5, 'Usual.'), threadOn(r, 'long.txt', 5, 'Long.'), threadOn(r, 'was.js', 5, 'Was long.')],
  }), { files: { 'a.js': numbered(30), 'long.txt': TOO_MANY_LINES, 'was.js': numbered(9) + TOO_MANY_LINES } });
  repository.write({ 'long.txt': `y\n${TOO_MANY_LINES}`, 'was.js': `// new\n${numbered(9)}` });
  const copilot = new FakeCopilot();
  host.editor = copilot.handlers;
  const file = repository.path('a.js');
  copilot.add(agentComment(file, 10, 'Many lines.', [], TOO_MANY_LINES), agentComment(file, 15, 'Many bytes.', [], bulk(100)), agentComment(file, 20, 'Local.'));
  const { value, note } = await host.run('read');
  assert.deepEqual(brief(value), [
    'a.js:5 exact Usual.', 'a.js:10 unknown Many lines.', 'a.js:15 unknown Many bytes.', 'a.js:20 exact Local.', 'long.txt:5 unknown Long.', 'was.js:6 exact Was long.',
  ]);
  assert.match(note, /long.txt has more than 200000 lines/);
  assert.match(note, /texts of a.js, was.js are too large/);
});

test('many versions of a large file leave a small file its reviewed text', async (t) => {
  const { host, repository } = await withPull(t, (r) => ({
    reviewThreads: [
      ...Array.from({ length: 8 }, (_, i) => {
        r.commit({ 'big.js': `${numbered(9)}${bulk(4.8)}${i}\n` });
        return threadOn(r, 'big.js', i + 1, `Version ${i}.`);
      }),
      threadOn(r, 'a.js', 5, { body: 'No hunk.', diffHunk: '' }),
    ],
  }));
  repository.edit('a.js', (text) => `// new\n${text}`);
  const { value, note } = await host.run('read', { source: 'pr' });
  assert.deepEqual(brief(value), ['a.js:6 exact No hunk.', ...Array.from({ length: 8 }, (_, i) => `big.js:${i + 1} exact Version ${i}.`)]);
  assert.match(note, /texts of big.js are too large/);
});

test('many large files leave room for a small one', async (t) => {
  const names = Array.from({ length: 12 }, (_, i) => `big${i + 10}.js`);
  const { host, repository } = await withPull(t, (r) => ({ reviewThreads: [...names, 'z.js'].map((name) => threadOn(r, name, 5, 'Look.')) }),
    { files: Object.fromEntries([...names, 'z.js'].map((name) => [name, numbered(9)])) });
  repository.write(Object.fromEntries(names.map((name) => [name, numbered(9) + bulk(8)])));
  const { value, note } = await host.run('read', { source: 'pr' });
  assert.deepEqual(value.map((c) => c.anchor), [...Array(10).fill('exact'), 'unknown', 'unknown', 'exact']);
  assert.match(note, /big21.js is among more large files than fit/);
});

test('many slow bodies arrive as plain text, and a long review beside them is read in full', async (t) => {
  const slow = (i) => `Slow ${i}. <!-- secret -->\n\n[//]: # (secret)\n\n${'- - - - - - - - - - a\n'.repeat(2950)}`;
  const { host } = await withPull(t, (r) => ({
    reviewThreads: [threadOn(r, 'a.js', 5, `${'- A point, with `<!-- code -->` in it.\n'.repeat(1500)}\n\`\`\`suggestion\nfive();\n\`\`\``)],
    comments: Array.from({ length: 20 }, (_, i) => ({ body: slow(i), author: 'stranger', authorAssociation: 'NONE' })),
  }));
  for (const raw of [false, true]) {
    const { value, note } = await host.run('read', { source: 'pr', raw }, { options: { unbounded: true } });
    assert.equal(value.length, 21);
    assert.equal(value[0].suggestion, 'five();');
    assert.ok(value.slice(1).every((c) => c.body.startsWith('Slow ') && !c.body.includes('secret')));
    assert.match(note, /plain text stands for 1\d long comments/);
  }
});
