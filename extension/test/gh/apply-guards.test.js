// A suggestion from GitHub is applied only as a person saw it, or on the word of the repository's members.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agentComment, FakeCopilot } from '../support/fake-copilot.ts';
import { numbered } from '../support/repository.ts';
import { threadOn, withPull } from '../support/scenarios.ts';
import { suggest } from '../support/text.ts';

async function setUp(t, comments) {
  const world = await withPull(t, (r) => ({ reviewThreads: comments.map((comment, i) => threadOn(r, 'a.js', i + 1, comment)) }));
  const copilot = new FakeCopilot();
  world.host.editor = copilot.handlers;
  const ids = (await world.host.run('read')).value.map(({ id }) => id);
  return { ...world, copilot, ids, apply: async (options) => (await world.host.run('apply', { ids }, { options })).value };
}

test('a suggestion that was edited after the confirmation is refused', async (t) => {
  const { host, pull, repository, ids, apply } = await setUp(t, [suggest('Try this.', 'confirmed();')]);
  const { fingerprints } = (await host.run('previewApply', { ids })).value;
  pull.reviewThreads[0].comments[0].body = suggest('Try this.', 'swapped();');
  await host.run('read', { ids });
  const [outcome] = await apply({ shown: fingerprints });
  assert.deepEqual([outcome.status, repository.read('a.js')], ['refused', numbered(30)]);
  assert.match(outcome.message, /not what was confirmed/);
});

test('only owners, members and collaborators have their suggestions applied with nobody asked', async (t) => {
  const expected = {
    OWNER: 'applied', MEMBER: 'applied', COLLABORATOR: 'applied',
    CONTRIBUTOR: 'refused', FIRST_TIME_CONTRIBUTOR: 'refused', FIRST_TIMER: 'refused', MANNEQUIN: 'refused', NONE: 'refused',
  };
  const associations = Object.keys(expected);
  const { apply } = await setUp(t, associations.map((authorAssociation, i) => ({ authorAssociation, body: suggest('Try this.', `step${i}();`) })));
  assert.deepEqual(Object.fromEntries((await apply()).map(({ status }, i) => [associations[i], status])), expected);
});

test('a merged comment applies the suggestion of the repeat that it stands for', async (t) => {
  const body = 'This call can throw, and the error is lost.';
  const { host, copilot, repository, ids, apply } = await setUp(t, [body]);
  copilot.add(agentComment(repository.path('a.js'), 1, body, ['guarded();']));
  assert.deepEqual((await host.run('read')).value.map(({ id, suggestion }) => [id, suggestion]), [[ids[0], 'guarded();']]);
  await apply();
  assert.equal(repository.read('a.js'), numbered(30).replace(/.*/, 'guarded();'));
});
