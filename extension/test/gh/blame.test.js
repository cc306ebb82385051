// Whose failure it is. How two logs are compared is tested in core/ci/compare.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SavedAnswers } from '../../view/saved-answers.ts';
import { withPushedPull } from '../support/scenarios.ts';
import { cliIn, needsUnix } from '../support/terminal.ts';

const logOf = (seconds, ...tests) => [
  '##[group]Run go test ./...', 'go test ./...', '##[endgroup]',
  ...tests.flatMap((name) => [`--- FAIL: Test${name} (${seconds}s)`, `    ${name.toLowerCase()}_test.go:14: got 3, want 4`]),
  'FAIL', `FAIL\texample.com/widgets\t${seconds}s`, '##[error]Process completed with exit code 1.',
].map((line) => `2026-01-01T00:00:00.0000000Z ${line}\n`).join('');

const fails = (tests, fields) => ({ name: 'test', conclusion: 'FAILURE', log: logOf(fields?.event ? '0.31' : '1.07', ...tests), ...fields });
const failsOnBase = (...tests) => fails(tests, { event: 'push' });
const passes = { name: 'test', conclusion: 'SUCCESS', event: 'push' };

/** `base` has the checks of the commit that the branch began at, and then those of each that the base has gained since. */
async function withBase(t, head, ...base) {
  const world = await withPushedPull(t);
  const { repository, github, pull, host } = world;
  pull.baseTip = pull.baseRefOid;
  const onBase = base.map((checks, i) => {
    if (i > 0) pull.baseTip = repository.git('commit-tree', '-p', pull.baseTip, '-m', 'More', `${pull.baseTip}^{tree}`);
    return github.setChecks(pull.baseTip, checks);
  });
  const [job] = github.setChecks(pull.headRefOid, head);
  host.now = github.now + 3600_000;
  const status = async () => (await host.run('status')).value;
  return {
    ...world, job, onBase, status,
    verdict: async () => status().then(({ state, reasons }) => [state, ...reasons.map(({ code }) => code)].join(' ')),
    failures: async () => (await host.run('read', { source: 'checks' })).value,
    logsFetched: () => github.requests.filter(({ url }) => url.includes('/actions/jobs/')).length,
  };
}

test("an optional check that fails like the base's needs only a sign-off, and each log is fetched once", async (t) => {
  const { status, failures, logsFetched, github, job, onBase: [[baseJob]] } = await withBase(t, [fails(['Grid'])], [failsOnBase('Grid', 'Cart')]);
  const { state, checks } = await status();
  assert.deepEqual([state, checks], ['needsPerson', { passed: 0, failed: [], running: [], inherited: ['test'] }]);
  const [{ blame, baseLink, required, attempt, job: id, body }] = await failures();
  assert.deepEqual([blame, baseLink, required, attempt, id], ['base', baseJob.url, undefined, 1, job.fullDatabaseId]);
  assert.match(body, /It fails in the same way on the base\./);
  assert.equal(logsFetched(), 2);
  github.requests.length = 0;
  assert.deepEqual([(await status()).state, github.requests.length], ['needsPerson', 2]);
});

const scenes = {
  'a required check that fails like the base': ['needsPerson baseBroken', [fails(['Grid'], { isRequired: true })], [failsOnBase('Grid')]],
  'one more failed test': ['needsWork checkFailed', [fails(['Grid', 'Cart'])], [failsOnBase('Grid')]],
  'only an exit code': ['needsWork checkFailed', [fails([], { log: '##[error]Process completed with exit code 1.\n' })], [{ ...failsOnBase(), log: '##[error]Process completed with exit code 1.\n' }]],
  'no log on the base': ['needsWork checkFailed', [fails(['Grid'])], [{ ...failsOnBase(), log: undefined }]],
  'a tip that still runs, and one that never ran the job': ['needsPerson signOff', [fails(['Grid'])], [failsOnBase('Grid')], [], [{ name: 'test', status: 'IN_PROGRESS' }]],
  'a job that last ended seven commits ago': ['needsPerson signOff', [fails(['Grid'])], [failsOnBase('Grid')], ...Array(6).fill([])],
  'a tip that fails in another way': ['needsWork checkFailed', [fails(['Grid'])], [failsOnBase('Grid')], [failsOnBase('Cart')]],
  'a tip that passes': ['needsWork baseMended', [fails(['Grid'])], [failsOnBase('Grid')], [passes]],
};
for (const [name, [expected, ...checks]] of Object.entries(scenes)) {
  test(`${name}: ${expected}`, async (t) => {
    const { verdict, failures } = await withBase(t, ...checks);
    assert.deepEqual([await verdict(), (await failures())[0].blame], [expected, expected.includes('checkFailed') ? undefined : 'base']);
  });
}

test('once the mended base is merged, the same failure is the branch\'s, and names the commit that passed', async (t) => {
  const { repository, github, pull, host, verdict, failures } = await withBase(t, [passes], [failsOnBase('Grid')], [passes]);
  const passed = repository.head;
  repository.git('merge', '-q', '-m', 'Merge', pull.baseTip);
  pull.baseRefOid = pull.baseTip;
  github.push(pull, repository.head);
  github.setChecks(repository.head, [fails(['Grid'], { isRequired: true })]);
  host.now = github.now + 3600_000;
  const [{ blame, passedOn, required }] = await failures();
  assert.deepEqual([await verdict(), blame, passedOn, required], ['needsWork checkFailed', undefined, passed, true]);
});

test('a failure on a branch that was merged into the base was never the base\'s', async (t) => {
  const { repository, github, pull, verdict } = await withBase(t, [fails(['Grid'])], []);
  const commit = (...parents) => repository.git('commit-tree', ...parents.flatMap((parent) => ['-p', parent]), '-m', 'Other', `${pull.baseTip}^{tree}`);
  const side = commit(pull.baseTip);
  github.setChecks(side, [failsOnBase('Grid')]);
  pull.baseTip = commit(pull.baseTip, side);
  assert.equal(await verdict(), 'needsWork checkFailed');
});

test("a failure is the branch's while the base or a log cannot be read, and the note says so", async (t) => {
  const { host, github, verdict } = await withBase(t, [fails(['Grid'])], [failsOnBase('Grid')]);
  for (const isRefused of [({ query }) => query.includes('query Base'), ({ url }) => url.endsWith('/logs'), ({ query }) => query.includes('FailedRuns')]) {
    github.intercept = (request) => isRefused(request) ? { status: 500, body: '' } : undefined;
    const { value, note } = await host.run('status');
    assert.deepEqual([value.state, /count as the branch's/.test(note)], ['needsWork', true]);
  }
  github.intercept = () => undefined;
  assert.equal(await verdict(), 'needsPerson signOff');
});

test('the status bar says it, also after an edit', async (t) => {
  const { host } = await withBase(t, [fails(['Grid'], { isRequired: true }), fails(['Grid'], { name: 'extra' })], [failsOnBase('Grid'), { ...failsOnBase('Grid'), name: 'extra' }]);
  await host.run('read');
  const saved = new SavedAnswers();
  for (const wrap of [saved.record, saved.replay]) {
    const { bar } = (await host.run('view', {}, { wrap })).value;
    assert.equal(bar.text, '0 unanswered · needs a sign-off');
    assert.match(bar.tooltip, /on main, so a person must mend them there: test\.\nThe optional check "extra" fails as it does on the base\./);
  }
});

test('a terminal says it', needsUnix, async (t) => {
  const world = await withBase(t, [fails(['Grid'])], [failsOnBase('Grid')]);
  const { status, stdout } = await (await cliIn(t, world))(['status', '--text']);
  assert.deepEqual([status, /failed on main too: test/.test(stdout)], [3, true]);
});

test('a failure on another line is the base\'s only in a file that the branch has changed', async (t) => {
  const at = (file, line) => ({ name: 'test', conclusion: 'FAILURE', log: logOf('0.1', 'Grid').replace('grid_test.go:14', `/home/runner/work/w/w/${file}:${line}`) });
  for (const [file, expected] of [['a.js', 'needsWork checkFailed'], ['new.js', 'needsPerson signOff']]) {
    const { verdict } = await withBase(t, [at(file, 21)], [at(file, 58)]);
    assert.equal(await verdict(), expected);
  }
});

test('a failure of the base says what it has kept from running', async (t) => {
  const steps = [{ name: 'Lint', conclusion: 'FAILURE' }, { name: 'Unit tests', conclusion: 'SKIPPED' }];
  const stopped = { steps, log: logOf('0.1', 'Grid').replaceAll('go test', 'go test -failfast') };
  const undone = /so the rest of "Lint" and "Unit tests" did not run\./;
  for (const isRequired of [false, true]) {
    const { status, failures } = await withBase(t, [fails(['Grid'], { ...stopped, isRequired })], [fails(['Grid'], stopped)]);
    const { waivers, reasons } = await status();
    assert.match((isRequired ? reasons : waivers)[0].detail, undone);
    assert.match((await failures())[0].body, undone);
  }
});

test("the jobs of a matrix that the base's failure has cancelled are not the branch's work", async (t) => {
  const matrix = (failing, cancelled, fields) => [fails(['Grid'], { name: failing }), { name: cancelled, conclusion: 'CANCELLED', ...fields }];
  const optional = await withBase(t, matrix('test (18)', 'test (20)'), matrix('test (20)', 'test (18)'));
  assert.equal(await optional.verdict(), 'needsPerson signOff');
  assert.deepEqual((await optional.status()).waivers.map(({ detail }) => detail), ['The optional check "test (18)" fails as it does on the base, so "test (20)" did not run.']);
  assert.deepEqual((await optional.failures()).map(({ blame }) => blame), ['base', 'base']);

  const required = await withBase(t, matrix('test (18)', 'test (20)', { isRequired: true }), matrix('test (18)', 'test (20)'));
  assert.equal(await required.verdict(), 'needsPerson signOff baseBroken');
});
