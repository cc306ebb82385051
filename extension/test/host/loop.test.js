// When the view is refreshed in a window that has no focus, and when it is marked as old.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { EMPTY_VIEW, Loop } from '../../view/loop.ts';

async function unfocused(t) {
  t.mock.timers.enable({ apis: ['setTimeout', 'Date'], now: Date.now() });
  const world = { refreshes: 0, view: { ...EMPTY_VIEW, bar: { text: 'ready' } } };
  const run = async ({ operation }, input) => {
    if (operation === 'checkout') return { value: { key: 'topic' } };
    if ('logs' in input) world.refreshes++;
    return { value: world.view, failed: world.view.isBlind };
  };
  const loop = new Loop({ run }, { asksGitHub: () => true, hasFocus: () => false, show() {}, onCheckout() {}, log() {} });
  t.after(() => loop.dispose());
  async function refreshesIn(minutes) {
    const before = world.refreshes;
    for (let i = 0; i < minutes * 60; i++) {
      t.mock.timers.tick(1000);
      await setImmediate();
    }
    return world.refreshes - before;
  }
  const change = (view) => {
    world.view = { ...world.view, ...view };
    loop.refresher.soon();
  };
  change({});
  await refreshesIn(1);
  return { loop, world, change, refreshesIn };
}

test('an idle window asks nothing, and marks its view as old', async (t) => {
  const { loop, change, refreshesIn } = await unfocused(t);
  assert.equal(loop.view.asOf, undefined);
  assert.deepEqual([await refreshesIn(3), /\d:\d\d/.test(loop.view.asOf)], [0, true]);
  change({});
  assert.deepEqual([await refreshesIn(1), loop.view.asOf], [1, undefined]);
});

test('it keeps up for a quarter of an hour after work, and all the while that an agent follows', async (t) => {
  const { loop, change, refreshesIn } = await unfocused(t);
  loop.keepUp();
  assert.deepEqual([await refreshesIn(16) >= 14, await refreshesIn(10)], [true, 0]);
  change({ following: [{ isFollowed: true }] });
  assert.equal(await refreshesIn(30), 30);
});

test('it recovers from an outage, and marks what it shows meanwhile', async (t) => {
  const { loop, world, change, refreshesIn } = await unfocused(t);
  const good = world.view;
  change({ isBlind: true, problem: 'Down.' });
  await refreshesIn(0.5);
  assert.match(loop.view.asOf, /\d:\d\d/);
  world.view = good;
  await refreshesIn(1);
  assert.deepEqual([loop.view.problem, loop.view.asOf], [undefined, undefined]);
});
