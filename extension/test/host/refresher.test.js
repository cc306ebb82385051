// When the editor asks GitHub again, on a fake clock.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Refresher } from '../../view/refresher.ts';

function setUp(t) {
  t.mock.timers.enable({ apis: ['setTimeout', 'Date'] });
  const world = { seconds: [], hasFocus: true, outcome: { failed: false, retryAfter: 0 } };
  world.refresher = new Refresher(async () => { world.seconds.push(Math.round(Date.now() / 1000)); return world.outcome; }, () => world.hasFocus);
  world.pass = async (seconds) => {
    for (let i = 0; i < seconds; i++) {
      t.mock.timers.tick(1000);
      await new Promise(setImmediate);
    }
    return world.seconds.splice(0);
  };
  world.refresher.soon();
  return world;
}

test('once a minute with the focus, never without it, and once for a burst of events', async (t) => {
  const world = setUp(t);
  assert.deepEqual(await world.pass(150), [1, 61, 121]);
  world.hasFocus = false;
  world.refresher.plan();
  assert.deepEqual(await world.pass(300), []);
  for (let i = 0; i < 3; i++) world.refresher.soon();
  assert.deepEqual(await world.pass(10), [451]);
  world.hasFocus = true;
  world.refresher.plan();
  assert.deepEqual(await world.pass(60), [511]);
});

test('it backs off after failures, obeys `retry-after`, and rests where there is nothing to watch', async (t) => {
  const world = setUp(t);
  world.outcome = { failed: true, retryAfter: 0 };
  assert.deepEqual(await world.pass(900), [1, 61, 121, 241, 481]);
  world.outcome = { failed: true, retryAfter: 100 };
  world.refresher.soon();
  await world.pass(1);
  world.outcome = undefined;
  world.refresher.soon();
  assert.deepEqual(await world.pass(4000), [1001]);
});

test('clicks on Refresh in an outage do not put off the recovery, and the pause has an end', async (t) => {
  const world = setUp(t);
  world.outcome = { failed: true };
  for (let i = 0; i < 4; i++) {
    world.refresher.soon();
    await world.pass(5);
  }
  assert.deepEqual(await world.pass(60), [76]);
  assert.deepEqual((await world.pass(7000)).slice(-2), [4201, 6001]);
});

test('a fault on this machine is looked at again within seconds, however long it has lasted', async (t) => {
  const world = setUp(t);
  world.outcome = { failed: true, isLocalFault: true };
  assert.deepEqual((await world.pass(600)).slice(-2), [581, 591]);
});
