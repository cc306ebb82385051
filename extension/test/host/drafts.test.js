// Unsent replies on disk.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Drafts, labelOf } from '../../view/drafts.ts';
import { temporaryFolder } from '../support/repository.ts';

const ITEM = { pull: 'https://github.com/acme/widgets/pull/7', id: 'pr:1' };

async function openWindow(folder) {
  const problems = [];
  const drafts = new Drafts(folder, () => undefined, (problem) => problems.push(problem));
  await drafts.load();
  return { drafts, problems, lines: () => drafts.all.map((draft) => `${draft.text} (${labelOf(draft)}${draft.box ?? ''})`) };
}

test('the next window has each reply as it was last typed, of two windows alike', async () => {
  const folder = path.join(temporaryFolder(), 'new', 'unsent');
  const [one, other] = [await openWindow(folder), await openWindow(folder)];
  one.drafts.change(one.drafts.add(ITEM, 'W', { box: 'reply', typedAt: 1 }), { text: 'Will do\n✓' });
  other.drafts.add(ITEM, 'Done.', { stage: 'posting', resolves: true, typedAt: 2 });
  const posted = one.drafts.add(ITEM, 'Posted.');
  await one.drafts.flush();
  one.drafts.remove(posted);
  await Promise.all([one.drafts.flush(), other.drafts.flush()]);
  const next = await openWindow(folder);
  assert.deepEqual([next.lines(), next.problems], [['Will do\n✓ (not sent)', 'Done. (may not be posted · resolves too)'], []]);
});

test('the first format opens, and a file that cannot be read is named and left alone', async () => {
  const folder = temporaryFolder();
  fs.copyFileSync('testdata/formats/unsent-reply-1.json', path.join(folder, 'good.json'));
  const bad = { 'cut.json': '{"text": "Half', 'newer.json': '{"version": 2}', 'partial.json': '{"version": 1}' };
  for (const [name, content] of Object.entries(bad)) fs.writeFileSync(path.join(folder, name), content);
  const { lines, problems } = await openWindow(folder);
  assert.deepEqual(lines(), ['Fixed in the next commit. (not posted · resolves too)']);
  assert.deepEqual(problems.map((problem) => /\w+\.json/.exec(problem)[0]), Object.keys(bad));
  assert.equal(fs.readdirSync(folder).length, 4);
});

test('a reply that cannot be saved stays in the window, which is told', async () => {
  const folder = path.join(temporaryFolder(), 'unsent');
  const { drafts, lines, problems } = await openWindow(folder);
  fs.writeFileSync(folder, '');
  drafts.add(ITEM, 'Kept.');
  await drafts.flush();
  await new Promise(setImmediate);
  assert.deepEqual(lines(), ['Kept. (not sent)']);
  assert.match(problems.join(), /could not be saved.*only as long as this window/);
});
