import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Sightings } from '../../view/sightings.ts';

const thread = (...statements) => ({ id: 'pr:1', actions: ['reply'], posts: statements.map((statement) => ({ statement })) });

test('a post is new until its thread is opened, also in the next window, and our own answer never is', () => {
  let stored = [];
  const open = () => new Sightings(stored, (seen) => { stored = seen; });
  open().notice([thread('asks')]);
  const sightings = open();
  sightings.notice([thread('asks', undefined, 'objects')]);
  assert.deepEqual([thread('asks', undefined), thread('asks', undefined, 'objects'), thread('edited')].map((item) => sightings.firstNew(item)), [-1, 2, 0]);
  sightings.see([thread('asks', 'objects')]);
  assert.equal(open().firstNew(thread('asks', 'objects')), -1);
});

test('an unsent reply from another window goes by what was seen there', () => {
  const sightings = new Sightings([], () => undefined);
  const item = thread('asks', 'objects');
  sightings.notice([item]);
  assert.deepEqual([sightings.firstNew(item, [{}]), sightings.firstNew(item, [{ seen: ['asks'] }])], [-1, 1]);
});
