// What the editor is given for checking an agent's work, and what Accept, Undo and Reopen do.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { SavedAnswers } from '../../view/saved-answers.ts';
import { afterANight } from '../support/night.ts';
import { MENDED, SPLIT, SplitBill } from '../support/split-bill.ts';

const click = (scene, operation, input, options) => scene.host.run(operation, input, { options: { byClick: true, unseen: true, seen: {}, ...options } });
const groupOf = async (scene, id) => (await scene.run('view')).items.find((item) => item.id === id).groupCode;

test('a comment or a weakened test has its file as it was, without what the base has changed since', async (t) => {
  const { scene, ids } = await afterANight(t);
  const saved = new SavedAnswers();
  scene.github.requests.length = 0;
  const { value: { waivers } } = await scene.host.run('view', {}, { wrap: saved.record });
  assert.equal(scene.github.requests.length, 1);
  scene.github.requests.length = 0;
  const changes = async (id) => (await scene.host.run('changes', { id }, { wrap: saved.replayOrAsk })).value;
  assert.deepEqual(await changes(ids.fixed), [{ path: scene.repository.path('src/split.js'), before: SPLIT, after: MENDED, isInCheckout: true, line: 4 }]);
  const [skipped] = await changes(waivers[1].id);
  assert.deepEqual([skipped.before.includes('skip'), skipped.after.split('\n')[skipped.line - 1]], [false, "test.skip('rounds down', () => {"]);
  assert.deepEqual([await changes(ids.noted), scene.github.requests], [[], []]);
  const { failed, notes } = await scene.host.run('changes', { id: 'pr:1' });
  assert.deepEqual([failed, /could not all be read/.test(notes[0])], [true, true]);
});

test('a fix elsewhere has the other files, and a checkout that is behind gives what is pushed', async (t) => {
  const scene = await SplitBill.open(t);
  const [fixed, declined] = [scene.ask(4), scene.ask(20, 'Rename this.')];
  scene.commit({ 'src/money.js': 'round();', 'logo.png': Buffer.from([0, 1]) });
  scene.push();
  await scene.run('resolve', { items: [{ id: fixed, outcome: 'fixed' }, { id: declined, outcome: 'declined', reply: 'No.' }] });
  scene.git('reset', '-q', '--hard', 'HEAD~');
  const { value, notes } = await click(scene, 'changes', { id: fixed });
  assert.deepEqual(value.map((file) => [path.basename(file.path), file.after, file.isInCheckout]), [['money.js', 'round();', undefined]]);
  assert.match(notes[0], /changed in no line.*logo\.png/);
  assert.deepEqual((await click(scene, 'changes', { id: declined })).value, []);
});

test('an acceptance can be taken back, also one that holds for the repository', async (t) => {
  const { scene } = await afterANight(t);
  const docs = { name: 'docs', conclusion: 'FAILURE', log: '##[group]Run make\n##[endgroup]\nerror: no title\n##[error]Process completed with exit code 1.\n' };
  scene.pull.baseTip = scene.pull.baseRefOid;
  scene.github.setChecks(scene.pull.baseTip, [{ ...docs, event: 'push' }]);
  scene.push([docs]);
  const { waivers } = await scene.run('view');
  assert.deepEqual(waivers.map(({ actions }) => actions.join(' ')), ['accept reopen changes', 'accept fix changes', 'accept']);
  for (const { id, pull, shown } of waivers) {
    await click(scene, 'accept', { pr: pull }, { shown: [shown] });
    assert.deepEqual((await scene.run('view')).waivers, waivers.filter((waiver) => waiver.id !== id));
    await click(scene, 'withdraw', { pr: pull, ids: [id] });
    assert.deepEqual((await scene.run('view')).waivers, waivers);
  }
});

test('Reopen gives a comment back to the agent until it answers anew, but undoing a click does not', async (t) => {
  const { scene, ids } = await afterANight(t);
  const general = `pr:c${scene.github.addComment(scene.pull, { body: 'Add docs.' }).fullDatabaseId}`;
  await scene.resolve({ id: general, outcome: 'declined', reply: 'They exist.' });
  for (const id of [ids.closed, general]) {
    await click(scene, 'resolve', { items: [{ id, reopen: true }] });
    assert.deepEqual((await scene.read()).map((comment) => comment.id), [id]);
    await scene.resolve({ id, reply: 'Which one do you mean?', resolve: false });
    assert.equal(await groupOf(scene, id), 'waiting');
  }
  await click(scene, 'resolve', { items: [{ id: ids.asked }] });
  await click(scene, 'resolve', { items: [{ id: ids.asked, reopen: true }] });
  assert.equal(await groupOf(scene, ids.asked), 'waiting');
});
