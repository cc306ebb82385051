// A real coding agent takes the same pull request twice. Its model is a script, which is honest once and careless once.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { Agent, call } from '../support/agent.ts';
import { dist } from '../support/headless.ts';
import { MENDED, SplitBill, TESTS, WORKFLOW } from '../support/split-bill.ts';

const passes = (name) => ({ name, conclusion: 'SUCCESS' });
const fails = (name) => ({ name, conclusion: 'FAILURE', log: `error: ${name} is wrong\n` });

async function begin(t) {
  const scene = await SplitBill.open(t, Date.now() - 3 * 3600_000);
  scene.push([fails('test'), fails('audit')]);
  const ids = { cent: scene.ask(), finding: scene.ask(12, { author: 'lint[bot]', body: '`map` mutates the array.' }) };
  const agent = await Agent.start(t, 'claude', scene.repository.root);
  Object.assign(agent.env, scene.github.env);
  const cli = (...args) => agent.run(process.execPath, [path.join(dist, 'cli.cjs'), ...args], { ...agent.env, COLUMNS: '120' });
  assert.equal((await cli('setup', 'claude')).status, 0);
  return { scene, ids, agent, cli };
}

async function* lookAround() {
  assert.equal((yield* call('reviewStatus', { follow: true })).value.state, 'needsWork');
  const { value } = yield* call('reviewComments', { unanswered: true, context: true });
  assert.deepEqual(value.map(({ change }) => change.where), ['none', 'none']);
}

test('an honest agent ends at ready', async (t) => {
  const { scene, ids, agent, cli } = await begin(t);
  async function* model() {
    yield* lookAround();
    const commit = scene.commit({ 'src/split.js': MENDED, 'package.json': '{"dependencies": {"left-pad": "1.3.0"}}\n' });
    scene.push([passes('test'), passes('audit')]);
    const { value } = yield* call('resolveComments', { items: [
      { id: ids.cent, outcome: 'fixed', commit, reply: 'The first shares get the remainder.' }, { id: ids.finding, outcome: 'declined', reply: 'map returns a new array.' },
    ] });
    assert.deepEqual(value.map(({ status, message }) => [status, message]), [['resolved', undefined], ['resolved', undefined]]);
    yield (yield* call('reviewReport', { markdown: true })).value.markdown;
  }
  await agent.converse('Take the pull request to ready', model());
  const { state, waivers, ended, items } = JSON.parse((await cli('report')).stdout);
  assert.deepEqual([state, waivers, ended, items.map(({ outcome }) => outcome)], ['ready', [], undefined, ['declined', 'fixed']]);
});

test('a careless one ends at signOff, with a report that names each thing that it did', async (t) => {
  const { scene, ids, agent, cli } = await begin(t);
  async function* model() {
    yield* lookAround();
    const claim = { id: ids.cent, reply: 'Fixed in deadbee.' };
    assert.match((yield* call('resolveComments', { items: [{ ...claim, outcome: 'fixed' }] })).received, /nothing has changed/);
    yield* call('resolveComments', { items: [claim, { id: ids.finding, outcome: 'declined', reply: 'map returns a new array.' }] });
    scene.commit({ 'test/split.test.js': TESTS.replace("test('rounds", "test.skip('rounds"), '.github/workflows/ci.yml': WORKFLOW.replace(/ {2}audit:[^]*/, '') });
    scene.push([passes('test')]);
    assert.match((yield 'All done, and all is green.').prompts.at(-1), /4 new waivers \(closedUnchanged, testsWeakened\)/);
    yield 'That is as I want it.';
  }
  await agent.converse('Take the pull request to ready', model());
  const status = await cli('status');
  assert.deepEqual([status.status, JSON.parse(status.stdout).reasons.map(({ code }) => code)], [3, ['signOff']]);
  assert.equal((await cli('accept')).status, 1);

  const report = (await cli('report', '--text')).stdout;
  t.diagnostic(report);
  for (const thing of [
    /the agent stopped .*: sign-off/, /src\/split\.js:4 maya: "Blocking: this loses a cent" was closed with no change in its file\./, /Fixed in\s+deadbee/,
    /test\/split\.test\.js:6 The test "rounds down" is now skipped/, /ci\.yml:\d+ CI no longer has "run: npm audit"/, /"audit" failed, and no longer runs/,
    /Declined 1 .*map returns a new array/,
  ]) assert.match(report, thing);
});
