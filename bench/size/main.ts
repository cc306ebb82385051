// How much an agent must read on a pull request that is reviewed by bots.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import type { Headless } from '../../extension/test/support/headless';
import { withPull } from '../../extension/test/support/scenarios';
import { heading, report } from '../speed/report';
import { files, fill } from './pull';

interface Item { id: string; file?: string; link?: string; body?: string; older?: boolean; replies?: { body: string }[] }

/** Follows the cursor to the end, and counts the notes too. */
async function readAll(host: Headless, input: object): Promise<{ items: Item[]; bytes: number }> {
  const items: Item[] = [];
  let bytes = 0;
  let cursor: string | undefined;
  do {
    const { value, note } = await host.run('read', { source: 'pr', ...input, cursor });
    items.push(...value as Item[]);
    bytes += Buffer.byteLength(JSON.stringify(value) + note);
    cursor = /cursor\W+"([^"]+)"/.exec(note)?.[1];
  } while (cursor);
  return { items, bytes };
}

function assertHolds(name: string, items: Item[], threads: string[], bodies: string[]): void {
  const links = new Set(items.map((item) => item.link));
  const said = new Set(items.flatMap((item) => [item, ...item.replies ?? []]).map((post) => post.body));
  assert.deepEqual(threads.filter((link) => !links.has(link)), [], `${name} lost threads`);
  assert.deepEqual(bodies.filter((body) => !said.has(body)), [], `${name} lost comments by people`);
}

const cleanUps: (() => unknown)[] = [];
try {
  const world = await withPull({ after: (work: () => unknown) => cleanUps.push(work) } as unknown as TestContext, undefined, { files });
  const expected = fill(world);
  const all = await readAll(world.host, {});
  const raw = await readAll(world.host, { raw: true });
  const first = await readAll(world.host, { unanswered: true });
  await world.host.run('resolve', { items: [{ older: true }] });
  const unanswered = await readAll(world.host, { unanswered: true });
  const index = await readAll(world.host, { unanswered: true, brief: true });

  heading('Size of a generated pull request that bots reviewed');
  report(`The default read, ${all.items.length} items`, all.bytes / 1000, 'KB');
  report(`The first of unanswered, ${first.items.length} items of which ${first.items.filter(({ older }) => older).length} are older`, first.bytes / 1000, 'KB');
  report(`Once those are noted, ${unanswered.items.length} items`, unanswered.bytes / 1000, 'KB', 100);
  report('Its brief index', index.bytes / 1000, 'KB', 15);

  assertHolds('The default read', all.items, expected.threads, expected.byPeople);
  assertHolds('raw', raw.items, expected.threads, expected.onReports);
  assertHolds('unanswered', unanswered.items, expected.threads, expected.waiting);
  assert.equal(unanswered.items.filter((item) => item.file).length, 53, 'unanswered lost located findings');
  assert.deepEqual(index.items.map((item) => item.id), unanswered.items.map((item) => item.id), 'The index lost comments');
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
