// Comments that later work has probably overtaken. Which are older is tested in core/rules/turns.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VIEWER } from '../support/github-data.ts';
import { SplitBill } from '../support/split-bill.ts';
import { cliIn, needsUnix } from '../support/terminal.ts';

const say = (scene, author, body) => `pr:c${scene.github.addComment(scene.pull, { author, body }).fullDatabaseId}`;

function work(scene) {
  scene.commit({ 'src/more.js': String(scene.github.now) });
  scene.push();
}

/** A bot's long report, a remark of the user's and a last word in a resolved thread, from before the newest commit. */
async function withOlder(t) {
  const scene = await SplitBill.open(t);
  const older = [
    scene.ask(2, 'Is this enough?', { isResolved: true, resolvedBy: { login: 'maya' }, replies: [{ body: 'It still loses data.' }] }),
    say(scene, 'claude[bot]', `The endpoint has no authentication. ${'é'.repeat(400)}`),
    say(scene, VIEWER, 'Rebased on main.'),
  ];
  work(scene);
  say(scene, 'claude[bot]', 'No issues found.');
  return { scene, older };
}

test('older comments come last and cut short, and are work once they have been asked for', async (t) => {
  const { scene, older } = await withOlder(t);
  const before = await scene.status();
  assert.deepEqual([before.state, before.comments], ['ready', { unanswered: 0, answered: 0, older: 3 }]);
  assert.match((await scene.run('view')).bar.tooltip, /3 older comments have no answer/);
  assert.equal(await scene.verdict(), 'ready');

  const newer = say(scene, 'lee', 'Add docs.');
  const { value, note } = await scene.host.run('read', { unanswered: true });
  assert.deepEqual(value.map(({ id, older }) => [id, older]), [[newer, undefined], ...older.map((id) => [id, true])]);
  assert.deepEqual([Buffer.byteLength(value[2].body) <= 300, value[2].body.at(-1), value[1].replies[0].body], [true, '…', 'It still loses data.']);
  assert.match(note, /`ids` gives one whole.*\{"older": true\}/);
  assert.equal((await scene.read({ ids: [older[1]] }))[0].body.length, 436);
  assert.deepEqual((await scene.status()).reasons.map(({ detail, ids }) => [detail.split('.')[0], ids]), [['4 comments wait for an answer (3 older)', [newer, ...older]]]);

  const paged = [];
  for (let cursor = ''; cursor !== undefined;) {
    const page = await scene.host.run('read', { unanswered: true, limit: 1, cursor });
    paged.push(page.value[0].id);
    cursor = /cursor "(.*?)"/.exec(page.note)?.[1];
  }
  assert.deepEqual(paged, [newer, ...older]);
});

test('one item notes those that were read, with no write to GitHub and no sign-off', async (t) => {
  const { scene, older } = await withOlder(t);
  await scene.status({ follow: true });
  const unread = await scene.resolve({ older: true });
  assert.deepEqual([unread.success, /not read in their present form: 3/.test(unread.message)], [false, true]);

  await scene.read({ unanswered: true, author: 'claude' });
  assert.match((await scene.resolve({ older: true })).message, /^Noted 1 older comment\. Left open.*: 2\./);
  await scene.read();
  const outcomes = await scene.run('resolve', { items: [{ older: true }, { id: older[2], outcome: 'noted' }] });
  assert.deepEqual(outcomes.map(({ id, older, status }) => [id, older, status]), [['', true, 'resolved'], [older[2], undefined, 'resolved']]);
  assert.deepEqual([await scene.read(), await scene.verdict(), scene.github.writes], [[], 'ready', []]);
  assert.equal((await scene.resolve({ older: true })).status, 'alreadyResolved');
  assert.deepEqual((await scene.run('report')).items.map(({ outcome }) => outcome), ['noted', 'noted', 'noted']);
  await assert.rejects(scene.resolve({ older: true, reply: 'Seen.' }), /older.*alone in its item/);

  scene.github.intercept = () => ({ status: 500, body: '' });
  assert.match((await scene.resolve({ older: true })).message, /could not be read, so none was noted/);
});

test("the agent's own commit does not excuse what the user has asked of it meanwhile", async (t) => {
  const scene = await SplitBill.open(t);
  await scene.follow();
  const id = say(scene, VIEWER, 'Agent: add a test.');
  work(scene);
  assert.deepEqual((await scene.read()).map(({ older }) => older), [true]);
  const [, told] = await scene.run('resolve', { items: [{ older: true }] });
  assert.deepEqual([told.id, /sign-off/.test(told.message), await scene.verdict()], [id, true, 'needsPerson signOff']);
});

test('a merge of the base makes nothing older', async (t) => {
  const scene = await SplitBill.open(t);
  scene.github.addReview(scene.pull, { author: VIEWER, body: 'Blocker: `split.js:4`' });
  scene.moveBase({ 'other.js': 'other' });
  scene.git('merge', '-q', '-m', 'Merge', 'main');
  scene.push();
  assert.equal(await scene.verdict(), 'needsWork comments');
});

test('a terminal marks them, and notes them with --older', needsUnix, async (t) => {
  const { scene } = await withOlder(t);
  const cli = await cliIn(t, scene);
  const plain = { columns: 200, env: { NO_COLOR: '1' } };
  assert.match((await cli(['status', '--text'], plain)).stdout, /Comments +3 older, with no answer/);
  const { stdout, stderr } = await cli(['list', '--unanswered', '--text'], plain);
  assert.deepEqual([stdout.match(/· older ·/g).length, /`review-reader resolve --older`/.test(stderr)], [3, true]);
  assert.match((await cli(['resolve', '--older', '--text'], plain)).stdout, /older comments resolved\s+Noted 3 older comments/);
  assert.equal((await cli(['resolve', '--older', 'pr:1'])).status, 2);
});
