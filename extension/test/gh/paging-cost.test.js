// Reading in pages costs one request for each further page, and what is reused for that never hides anything.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { Headless } from '../support/headless.ts';
import { threadOn, withPull } from '../support/scenarios.ts';

/** GitHub gives 250 threads in three pages, and so does `page`. */
async function withLongPull(t) {
  const world = await withPull(t, (r) => ({ reviewThreads: Array.from({ length: 250 }, (_, i) => threadOn(r, 'a.js', 5, `Point ${i}.`)) }));
  const { github, host } = world;
  host.now = Date.now();
  const page = async (after, from = host) => {
    github.requests.length = 0;
    const { value, note, failed } = await from.run('read', { source: 'pr', limit: 100, cursor: after?.cursor });
    return { value, failed, cursor: /cursor "(.+?)"/.exec(note)?.[1], requests: github.requests.length };
  };
  return { ...world, page, kept: world.repository.path('.git/review-reader-cache/pages.json') };
}
const bodies = (...pages) => pages.flatMap(({ value }) => value.map(({ body }) => body));

test('each further page is one request, in any process, on the files as they are now', async (t) => {
  const { repository, github, page, kept } = await withLongPull(t);
  const first = await page();
  fs.writeFileSync(repository.path('a.js'), `added();\n${repository.read('a.js')}`);
  const second = await page(first, new Headless(t, [repository.root], { env: github.env }));
  const third = await page(second);
  assert.deepEqual([first.requests, second.requests, third.requests, third.cursor], [4, 1, 1, undefined]);
  assert.deepEqual(bodies(first, second, third), Array.from({ length: 250 }, (_, i) => `Point ${i}.`));
  assert.deepEqual([first.value[0].line, second.value[0].line], [5, 6]);
  assert.equal(fs.readFileSync(kept, 'utf8'), '{}', 'nothing is kept after the last page');
});

test('a read without a cursor is fresh, and one that needs no cursor keeps nothing', async (t) => {
  const { host, pull, page, kept } = await withLongPull(t);
  await host.run('read', {}, { options: { unbounded: true } });
  assert.equal(fs.existsSync(kept), false);
  await page();
  pull.reviewThreads[150].comments[0].body = 'Edited.';
  const again = await page();
  assert.deepEqual([again.requests, bodies(await page(again))[50]], [3, 'Edited.']);
});

test('a write is refused for a comment that was edited after the text that a page returned', async (t) => {
  const { host, pull, page } = await withLongPull(t);
  const first = await page();
  pull.reviewThreads[150].comments[0].body = 'Edited.';
  const { id, body } = (await page(first)).value[50];
  const { value: [outcome] } = await host.run('resolve', { items: [{ id }] });
  assert.deepEqual([body, outcome.status, outcome.comment.body], ['Point 150.', 'failed', 'Edited.']);
});

const REASONS = {
  'our own write': ({ host, pull }) => host.run('resolve', { items: [{ id: `pr:${pull.reviewThreads[249].comments[0].databaseId}` }] }),
  'a new thread': ({ github, pull, repository }) => github.addThread(pull, threadOn(repository, 'a.js', 9, 'New.')),
  'five minutes': ({ host }) => { host.now += 301_000; },
  'deleting the cache': ({ kept }) => fs.rmSync(kept),
  'damage to the cache': ({ kept }) => fs.writeFileSync(kept, fs.readFileSync(kept, 'utf8').replaceAll('"nodes"', '"noses"')),
};
for (const [reason, happen] of Object.entries(REASONS)) {
  test(`after ${reason}, the next page fetches everything, and the one after it does not`, async (t) => {
    const world = await withLongPull(t);
    const first = await world.page();
    await happen(world);
    const second = await world.page(first);
    assert.deepEqual([second.requests, second.value.length, (await world.page(second)).requests], [3, 100, 1]);
  });
}

test('neither a read that failed in part nor the one before it is reused', async (t) => {
  const { github, pull, page } = await withLongPull(t);
  await page();
  pull.reviewThreads[150].comments[0].body = 'Edited.';
  github.intercept = ({ variables }) => variables.after === '200' ? { status: 500, body: '' } : undefined;
  const first = await page();
  github.intercept = () => undefined;
  const second = await page(first);
  assert.deepEqual([first.failed, second.failed, second.requests, bodies(second)[50]], [true, false, 3, 'Edited.']);
});
