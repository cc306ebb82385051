// A pull request that an agent has followed for a while, and on which it has done one thing of each kind.
import type { TestContext } from 'node:test';
import type { PostSpec } from './github-data';
import { MENDED, SplitBill, TESTS } from './split-bill';

const bot = (body: string): PostSpec => ({ author: 'lint[bot]', body });

const HOSTILE = '![x](https://x.example/a.png) `map` mutates the array @maya\u001b[2J';

export async function afterANight(t: TestContext, finding = HOSTILE): Promise<{ scene: SplitBill; ids: Record<string, string> }> {
  const scene = await SplitBill.open(t, Date.now() - 2 * 3600_000);
  const ids = {
    fixed: scene.ask(4, 'The remainder is dropped.'), closed: scene.ask(20, 'Blocking: this rate is stale'), asked: scene.ask(24, 'Should this be public?'),
    declined: scene.ask(10, bot(finding)), deferred: scene.ask(14, 'nit: add a comment'),
    noted: `pr:c${String(scene.github.addComment(scene.pull, bot('This change adds a function that splits a bill.')).fullDatabaseId)}`,
  };
  await scene.follow();
  scene.commit({ 'src/split.js': MENDED, 'test/split.test.js': TESTS.replace("test('rounds", "test.skip('rounds") });
  scene.moveBase({ 'README.md': 'Other.\n' });
  scene.git('merge', '-q', 'main');
  scene.push();
  await scene.run('resolve', { items: [
    { id: ids.fixed, outcome: 'fixed', reply: 'The first shares get it now.' }, { id: ids.closed, reply: 'Fixed in deadbee.' },
    { id: ids.asked, reply: 'Who would call it?', resolve: false }, { id: ids.declined, outcome: 'declined', reply: 'map returns a new array.' },
    { id: ids.deferred, outcome: 'deferred', reply: 'Later.' }, { id: ids.noted, outcome: 'noted' },
  ] });
  await scene.status({ follow: false });
  return { scene, ids };
}
