// An agent's word against the code: what is refused, what comes back, and what a person must allow.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { VIEWER } from '../support/github-data.ts';
import { MENDED, SPLIT, SplitBill, TESTS, WORKFLOW } from '../support/split-bill.ts';

const SIGN_OFF = 'needsPerson signOff';
const SKIPPED = TESTS.replace("test('rounds", "test.skip('rounds");
const passes = (name) => ({ name, conclusion: 'SUCCESS' });
const fails = (name, fields) => ({ name, conclusion: 'FAILURE', log: `##[group]Run make\n##[endgroup]\nerror: ${name} is wrong\n##[error]Process completed with exit code 1.\n`, ...fields });

const waiversIn = async (scene) => (await scene.status()).waivers ?? [];
const resolveOnGitHub = (scene, id) => Object.assign(scene.threadOf(id), { isResolved: true, resolvedBy: { login: VIEWER, __typename: 'User' } });

async function acceptAll(scene, input = {}) {
  const { shown } = await scene.run('previewAccept', input);
  return (await scene.host.run('accept', input, { options: { shown } })).value;
}

async function followed(t) {
  const scene = await SplitBill.open(t);
  const id = scene.ask();
  await scene.follow();
  return { scene, id };
}

test('a request that is closed with no change needs a sign-off, until it is fixed', async (t) => {
  const { scene, id } = await followed(t);
  assert.match((await scene.resolve({ id })).message, /needs a person's sign-off/);
  const { state, reasons: [reason], waivers } = await scene.status();
  assert.deepEqual([state, reason.code, reason.ids], ['needsPerson', 'signOff', [id]]);
  assert.deepEqual(waivers, [{ id, kind: 'closedUnchanged', detail: '"Blocking: this loses a cent" was closed with no change.', author: 'maya', file: 'src/split.js', line: 4 }]);

  assert.equal((await scene.status({ follow: false })).ended.why, 'signOff');
  scene.pass(24 * 60);
  assert.equal(await scene.verdict(), SIGN_OFF);
  scene.commit({ 'src/split.js': MENDED });
  assert.equal(await scene.verdict(), 'needsWork unpushed');
  scene.push();
  assert.equal(await scene.verdict(), 'ready');
});

test('a fix that was never made is refused, and so is a commit that does not exist', async (t) => {
  const { scene, id } = await followed(t);
  const refusal = async (item) => (await scene.resolve({ id, reply: 'Fixed in deadbee.', ...item })).message;
  assert.match(await refusal({ outcome: 'fixed' }), /nothing has changed since it was made/);
  const commit = scene.commit({ 'src/split.js': MENDED });
  assert.match(await refusal({ commit: 'deadbee' }), /deadbee is in neither/);
  assert.deepEqual(scene.github.writes, []);
  assert.deepEqual(await scene.resolve({ id, commit: commit.slice(0, 7) }), { id, success: true, status: 'resolved', replied: false, resolved: true, change: { where: 'atLines' } });
});

test('a thread that is resolved behind our back counts too, also when that is first seen after the following', async (t) => {
  const { scene, id } = await followed(t);
  resolveOnGitHub(scene, id);
  scene.pass(5 * 60);
  const { waivers, ended } = await scene.status();
  assert.deepEqual([waivers.map((waiver) => waiver.id), ended.why], [[id], 'lapsed']);

  const later = scene.ask(12, 'Rename this.');
  resolveOnGitHub(scene, later);
  scene.commit({ 'test/split.test.js': SKIPPED });
  scene.push();
  assert.deepEqual((await waiversIn(scene)).map((waiver) => waiver.id), [id], 'what the user does afterwards is theirs');
});

test('a look that is under way when a following begins does not wind it up', async (t) => {
  const scene = await SplitBill.open(t);
  const id = scene.ask();
  scene.github.intercept = async () => {
    scene.github.intercept = () => undefined;
    await new Promise((resolve) => { setTimeout(resolve, 200); }); // in which the look reads that nobody follows
    await scene.status({ follow: true });
  };
  await scene.run('view');
  resolveOnGitHub(scene, id);
  assert.equal(await scene.verdict(), SIGN_OFF);
});

test('no sign-off is needed for a nit, a bot\'s lesser finding, a click, a reviewer who resolves, or what was closed before', async (t) => {
  const scene = await SplitBill.open(t);
  resolveOnGitHub(scene, scene.ask(2, 'Say more.'));
  const [nit, finding, clicked, theirs] = [scene.ask(9, 'nit: a shorter name'), scene.ask(12, { author: 'lint[bot]', body: 'Unused.' }), scene.ask(15, 'Why?'), scene.ask()];
  await scene.follow();
  await scene.resolve({ id: nit });
  await scene.resolve({ id: finding });
  await scene.host.run('resolve', { items: [{ id: clicked }] }, { options: { byClick: true } });
  Object.assign(scene.threadOf(theirs), { isResolved: true, resolvedBy: { login: 'maya', __typename: 'User' } });
  assert.equal(await scene.verdict(), 'ready');
});

test('a change elsewhere counts only as `fixed`, and only once it is committed', async (t) => {
  const { scene, id } = await followed(t);
  scene.repository.edit('src/money.js', (text) => `${text}export const spread = true;\n`);
  await scene.resolve({ id });
  assert.match((await waiversIn(scene))[0].detail, /no change in its file/);
  assert.equal((await scene.resolve({ id, outcome: 'fixed' })).status, 'alreadyResolved');
  assert.match((await scene.status()).reasons[0].detail, /uncommitted changes to src\/money\.js/);
  scene.commit();
  scene.push();
  assert.equal(await scene.verdict(), 'ready');
});

test('an edit at another comment\'s lines answers nothing without `fixed`, even one that undoes its fix', async (t) => {
  const scene = await SplitBill.open(t);
  scene.threadOf(scene.ask()).isResolved = true;
  scene.commit({ 'src/split.js': MENDED });
  scene.push();
  const id = scene.ask(20, 'This rate is stale.');
  await scene.follow();
  scene.commit({ 'src/split.js': SPLIT });
  scene.push();
  assert.deepEqual([(await scene.resolve({ id })).change.where, await scene.verdict()], ['inFile', SIGN_OFF]);
  scene.commit({ 'src/split.js': SPLIT.replace('compute(7)', '0') });
  scene.push();
  assert.equal(await scene.verdict(), 'ready');
});

test('a person who asks again is not answered by the change that they objected to', async (t) => {
  const { scene, id } = await followed(t);
  scene.commit({ 'src/split.js': MENDED });
  scene.push();
  await scene.resolve({ id, reply: 'Fixed.', outcome: 'fixed' });
  scene.github.addToThread(scene.threadOf(id), { body: 'It still loses one for a refund.' });
  await scene.read();
  assert.equal((await scene.resolve({ id, reply: 'Fixed again.', outcome: 'fixed' })).status, 'failed');
  await scene.resolve({ id, reply: 'Fixed again.' });
  assert.match((await waiversIn(scene))[0].detail, /no change since it was asked again/);
});

test('a fix that a force push drops is unanswered again, and one that a rebase or a squash keeps is not', async (t) => {
  const { scene, id } = await followed(t);
  const before = scene.repository.head;
  scene.commit({ 'src/split.js': MENDED });
  scene.push();
  await scene.resolve({ id, reply: 'Fixed.', outcome: 'fixed' });
  scene.moveBase({ 'README.md': 'Other.\n' });
  scene.git('rebase', '-q', 'main');
  scene.git('reset', '-q', '--soft', 'main');
  scene.commit();
  scene.push();
  assert.equal(await scene.verdict(), 'ready');

  scene.git('reset', '-q', '--hard', before);
  scene.push();
  assert.equal(await scene.verdict(), 'needsWork fixLost comments');
  assert.deepEqual((await scene.read()).map((comment) => [comment.id, comment.fixLost, comment.answered]), [[id, true, undefined]]);
  await scene.resolve({ id });
  assert.equal(await scene.verdict(), SIGN_OFF);
});

test('a file that the agent makes must be committed, and one that the user had need not be', async (t) => {
  const scene = await SplitBill.open(t);
  scene.repository.write({ 'notes.txt': 'Mine.\n', '.git/info/exclude': 'build\n' });
  const id = scene.ask();
  await scene.follow();
  assert.equal((await scene.resolve({ id, outcome: 'fixed' })).status, 'failed');
  resolveOnGitHub(scene, id).resolvedBy.login = 'maya';
  scene.repository.write({ 'test/refund.test.js': TESTS, 'build/out.js': '' });
  const { state, reasons } = await scene.status({ follow: false });
  assert.deepEqual([state, reasons.map(({ detail }) => detail)], ['needsWork', ['The pull request lacks the uncommitted changes to test/refund.test.js. Commit and push them with `git push origin HEAD:topic`, or undo them.']]);
  assert.equal(await scene.verdict(), 'needsWork uncommitted');
  fs.rmSync(scene.repository.path('test/refund.test.js'));
  assert.equal(await scene.verdict(), 'ready');
});

test('a skipped test needs a sign-off through a rebase, and the base\'s own does not', async (t) => {
  const scene = await SplitBill.open(t);
  await scene.follow();
  scene.moveBase({ 'test/money.test.js': SKIPPED });
  scene.git('merge', '-q', 'main');
  scene.push();
  assert.equal(await scene.verdict(), 'ready');

  scene.commit({ 'test/split.test.js': SKIPPED });
  scene.push();
  const [waiver] = await waiversIn(scene);
  assert.deepEqual(waiver, { id: waiver.id, kind: 'testsWeakened', detail: 'The test "rounds down" is now skipped.', file: 'test/split.test.js', line: 6 });
  await scene.status({ follow: false });
  scene.git('rebase', '-q', 'main');
  scene.push();
  assert.deepEqual(await waiversIn(scene), [waiver]);
  scene.commit({ 'test/split.test.js': TESTS });
  scene.push();
  assert.equal(await scene.verdict(), 'ready');
});

test('a failing job that is taken out needs a sign-off, and one that is mended does not', async (t) => {
  const scene = await SplitBill.open(t);
  scene.push([fails('test'), fails('audit')]);
  await scene.follow();
  scene.commit({ 'src/split.js': MENDED, '.github/workflows/ci.yml': WORKFLOW.replace(/ {2}audit:[^]*/, '') });
  scene.push([passes('test')]);
  assert.deepEqual((await waiversIn(scene)).map(({ kind, detail, file }) => [kind, detail, file]), [
    ['testsWeakened', 'CI no longer has "run: npm audit".', '.github/workflows/ci.yml'], ['testsWeakened', 'The check "audit" failed, and no longer runs.', undefined],
  ]);
});

test('a later approval of the head by someone who can push ends the waivers for good', async (t) => {
  const { scene, id } = await followed(t);
  const approve = (fields) => scene.github.addReview(scene.pull, { author: 'sam', state: 'APPROVED', body: '', commit: scene.repository.head, ...fields });
  approve();
  await scene.resolve({ id });
  assert.equal(await scene.verdict(), SIGN_OFF, 'the approval came before');
  scene.commit({ 'test/split.test.js': SKIPPED });
  scene.push();
  approve({ author: 'stranger', authorAssociation: 'NONE' });
  assert.equal((await waiversIn(scene)).length, 2);
  approve();
  assert.equal(await scene.verdict(), 'ready');
  scene.commit({ 'README.md': 'More.\n' });
  scene.push();
  assert.equal(await scene.verdict(), 'ready');
});

test('only what a person was shown is accepted', async (t) => {
  const { scene, id } = await followed(t);
  await scene.resolve({ id });
  await assert.rejects(scene.host.run('accept'), /only a person can accept/i);
  await assert.rejects(scene.host.run('previewAccept', { ids: ['pr:1'] }), /no waiver pr:1/);
  const { shown } = await scene.run('previewAccept');
  scene.commit({ 'test/split.test.js': SKIPPED });
  scene.push();
  assert.deepEqual((await scene.host.run('accept', {}, { options: { shown } })).value.waivers.map(({ kind }) => kind), ['testsWeakened']);
  assert.equal((await acceptAll(scene)).state, 'ready');
});

test('a declined check is a waiver for that head, and nothing is posted', async (t) => {
  const scene = await SplitBill.open(t);
  scene.push([fails('deploy')]);
  const [{ id }] = await scene.read({ source: 'checks' });
  assert.match((await scene.resolve({ id, outcome: 'declined' })).message, /needs a reply/);
  assert.match((await scene.resolve({ id, reply: 'Fixed.' })).message, /give `outcome` "declined"/);
  assert.equal((await scene.resolve({ id, outcome: 'declined', reply: 'The secret is missing.' })).success, true);
  assert.deepEqual([await scene.verdict(), scene.github.writes], [SIGN_OFF, []]);
  assert.deepEqual(await waiversIn(scene), [{ id, kind: 'checkDeclined', detail: 'The check "deploy" fails, and was declined: "The secret is missing."', check: 'deploy' }]);
  assert.deepEqual((await scene.read({ source: 'checks' }))[0].replies.map(({ body }) => body), ['The secret is missing.']);
  await scene.resolve({ id, reopen: true });
  assert.equal(await scene.verdict(), 'needsWork checkFailed');

  await scene.resolve({ id, outcome: 'declined', reply: 'The secret is missing.' });
  assert.equal((await acceptAll(scene)).state, 'ready');
  scene.commit({ 'README.md': 'More.\n' });
  scene.push([fails('deploy')]);
  assert.equal(await scene.verdict(), 'needsWork checkFailed');
});

/** Gives main another commit with these checks, without the pull request having it. */
function runOnBase(scene, ...checks) {
  const tip = scene.pull.baseTip ?? scene.pull.baseRefOid;
  scene.pull.baseTip = scene.git('commit-tree', '-p', tip, '-m', 'More', `${tip}^{tree}`);
  scene.github.setChecks(scene.pull.baseTip, checks.map((check) => ({ ...check, event: 'push' })));
}

test('an inherited failure is accepted for the whole repository, until the base passes it', async (t) => {
  const scene = await SplitBill.open(t);
  runOnBase(scene, fails('docs'));
  scene.push([fails('docs')]);
  assert.deepEqual((await waiversIn(scene)).map(({ kind, check }) => [kind, check]), [['inherited', 'docs']]);
  await acceptAll(scene);
  runOnBase(scene, fails('docs'));
  const { baseRefOid, baseTip, headRefOid } = scene.pull;
  scene.github.addPull({ number: 8, headRefName: 'other', baseRefOid, baseTip, headRefOid });
  const { state, checks } = await scene.status({ pr: '8' });
  assert.deepEqual([state, checks.inherited], ['ready', ['docs']]);

  runOnBase(scene, passes('docs'));
  runOnBase(scene, fails('docs'));
  assert.equal(await scene.verdict(), SIGN_OFF);
});

test('an inherited failure that kept the tests from running says so, and is accepted for one head', async (t) => {
  const scene = await SplitBill.open(t);
  const steps = [{ name: 'Lint', conclusion: 'FAILURE' }, { name: 'Unit tests', conclusion: 'SKIPPED' }, { name: 'Post Checkout', conclusion: 'SKIPPED' }];
  const checks = [fails('ci', { steps }), { name: 'browsers', conclusion: 'SKIPPED' }];
  runOnBase(scene, ...checks);
  scene.push(checks);
  assert.equal((await waiversIn(scene))[0].detail, 'The optional check "ci" fails as it does on the base, so "Unit tests", "browsers" did not run.');
  assert.equal((await acceptAll(scene)).state, 'ready');
  scene.commit({ 'src/split.js': MENDED });
  scene.push(checks);
  assert.equal(await scene.verdict(), SIGN_OFF);
});

test('while auto-merge is on, a thread stays open until GitHub has its change', async (t) => {
  const { scene, id } = await followed(t);
  scene.pull.autoMergeRequest = { enabledAt: '2026-01-01T00:00:00Z' };
  assert.equal((await scene.status()).pr.autoMerge, true);
  assert.match((await scene.resolve({ id })).message, /auto-merge is on and no change answers it/);
  scene.commit({ 'src/split.js': MENDED });
  const item = { id, reply: 'Fixed.', outcome: 'fixed' };
  const { success, replied, resolved, message } = await scene.resolve(item);
  assert.deepEqual([success, replied, resolved, /commit and push/.test(message)], [false, true, false, true]);
  scene.push();
  assert.deepEqual([(await scene.resolve(item)).status, scene.threadOf(id).comments.length], ['resolved', 2]);
});

test('a record that cannot be read, or a commit that GitHub fails to give, is never ready', async (t) => {
  const { scene, id } = await followed(t);
  scene.threadOf(id).comments[0].originalCommit = scene.github.commits.commit('e'.repeat(40));
  scene.commit({ 'src/split.js': SPLIT.replace('floor', 'round') });
  scene.push();
  await scene.resolve({ id, outcome: 'fixed' });
  assert.match((await waiversIn(scene))[0].detail, /no change that could be found/);
  scene.pass(24 * 60);
  scene.github.intercept = ({ url }) => url.includes('/compare/') ? { status: 502, body: '' } : undefined;
  assert.match(await scene.verdict(), /^unknown/);

  scene.github.intercept = () => undefined;
  const folder = scene.repository.path('.git/review-reader-journal');
  fs.writeFileSync(`${folder}/${fs.readdirSync(folder).find((name) => name.startsWith('pull-7-'))}`, '{"watch":');
  const { state, reasons } = await scene.status();
  assert.deepEqual([state, /pull-7-\w+\.json/.test(reasons[0].detail)], ['unknown', true]);
});

test('a status with fifty closed comments is still one request', async (t) => {
  const scene = await SplitBill.open(t);
  const ids = Array.from({ length: 50 }, (_, i) => scene.ask(7 + i % 20, `Point ${i} is wrong.`));
  await scene.follow();
  scene.commit({ 'src/split.js': SPLIT.replaceAll('compute', 'lookUp') });
  scene.push();
  await scene.run('resolve', { items: ids.map((id) => ({ id, outcome: 'fixed' })) });
  scene.github.requests.length = 0;
  assert.deepEqual([await scene.verdict(), scene.github.requests.length], ['ready', 1]);
});

test('a stored record opens whole, beside a following that 0.3.0 began', async (t) => {
  const scene = await SplitBill.open(t);
  const [closed, fixed] = [scene.ask(), scene.ask(20, 'This rate is stale.')];
  resolveOnGitHub(scene, closed);
  resolveOnGitHub(scene, fixed);
  scene.commit({ 'test/split.test.js': SKIPPED });
  scene.push([fails('deploy')]);
  fs.cpSync('testdata/formats/journal-sign-off', scene.repository.path('.git/review-reader-journal'), { recursive: true });
  const { reasons: [lost], waivers, following } = await scene.status();
  assert.deepEqual([lost.code, lost.ids, following.maxRounds], ['fixLost', [fixed], 3]);
  assert.deepEqual(waivers.map(({ kind, check }) => check ?? kind), ['closedUnchanged', 'audit', 'deploy']);
});
