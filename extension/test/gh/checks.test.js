// Failed checks as comments.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Failure } from '../../core/protocol.ts';
import { ghInProcess } from '../support/gh-in-process.ts';
import { Headless } from '../support/headless.ts';
import { numbered } from '../support/repository.ts';
import { withPull } from '../support/scenarios.ts';

const FILES = { 'a.js': numbered(30), 'ui/grid_test.go': numbered(30) };
const EXITED = { path: '.github', line: 41, message: 'Process completed with exit code 1.' };

const logOf = (...lines) => `\ufeff${['##[group]Run go test ./...', 'go test ./...', '##[endgroup]', ...lines, '##[error]Process completed with exit code 1.', 'Post job cleanup.', 'Cleaning up orphan processes']
  .map((line) => `2026-01-01T10:00:00.0000000Z ${line}\n`).join('')}`;
const testFailure = (place, said = 'got 3 columns, want 4') => ['\u001b[31m--- FAIL: TestGrid (0.00s)\u001b[0m', `    ${place}: ${said}`, 'FAIL'];
const job = (name, log, fields) => ({ name, conclusion: 'FAILURE', log, ...fields });
const downloads = (github) => github.requests.filter(({ url }) => url.includes('/actions/jobs/')).length;

async function withChecks(t, checks, options) {
  const world = await withPull(t, (repository) => ({ headRefOid: repository.head }), { files: FILES, ...options });
  world.github.setChecks(world.repository.head, checks);
  return { ...world, read: (input) => world.host.run('read', { source: 'checks', ...input }) };
}

test('a failed job is a comment with its step, the lines that say why, and the place that they name', async (t) => {
  const steps = [{ name: 'Set up', conclusion: 'SUCCESS' }, { name: 'Unit tests', conclusion: 'FAILURE' }];
  const { read, repository, host } = await withChecks(t, [job('test', logOf(...testFailure('grid_test.go:12')), { steps, annotations: [EXITED] }), job('lint', '', { conclusion: 'SUCCESS' })]);
  repository.write({ 'ui/grid_test.go': `new\nnew too\n${numbered(30)}` });
  const { value: [only, ...others], failed } = await read();
  assert.deepEqual([others, failed], [[], false]);
  assert.deepEqual([only.source, only.kind, only.check, only.author, only.file, only.line, only.anchor], ['checks', 'check', 'test', 'github-actions', 'ui/grid_test.go', 14, 'exact']);
  assert.match(only.body, /^test failed in the step "Unit tests"\.\n\n```text\n[^]*--- FAIL: TestGrid[^]*got 3 columns, want 4/);
  assert.doesNotMatch(JSON.stringify(only.body), /u001b|2026-|orphan/);
  assert.match(only.link, /\/actions\/runs\/\d+\/job\/\d+$/);
  assert.ok(Date.parse(only.createdAt));
  assert.deepEqual((await host.run('read')).value, []);
});

test('annotations are placed like comments, each once, and only inside the repository', async (t) => {
  const annotations = [
    { path: 'a.js', line: 5, endLine: 6, title: 'E0308', message: '\u001b[1mexpected Vec<u8>\u001b[0m\u200b' },
    { path: './a.js', line: 5, message: `expected Vec<u16> ghp_${'a1B2'.repeat(9)}`, annotationLevel: 'WARNING' },
    { path: 'a.js', line: 1, message: "The process '/usr/bin/npm' failed with exit code 2" }, EXITED,
    { path: '.github', line: 1, message: 'Node.js 16 actions are deprecated.', annotationLevel: 'WARNING' },
    ...['../outside.js', '/etc/outside', '.git/outside', 'C:\\outside'].map((path) => ({ path, line: 1, message: 'No such module' })),
  ];
  const { read, repository } = await withChecks(t, ['linux', 'mac'].map((name) => job(name, logOf('error: could not compile'), { annotations })));
  repository.write({ 'a.js': `new\n${numbered(30)}` });
  const { value } = await read();
  assert.deepEqual(value.filter(({ file }) => file).map(({ file, line, endLine, body, severity, checks }) => [file, line, endLine, body, severity, checks]).sort(), [
    ['a.js', 6, 6, 'expected Vec<u16> [hidden]', 'minor', ['linux', 'mac']], ['a.js', 6, 7, 'E0308\nexpected Vec<u8>', 'major', ['linux', 'mac']],
  ]);
  assert.equal(value.length, 3);
  assert.match(value[2].body, /No such module/);
  assert.doesNotMatch(JSON.stringify(value), /outside|deprecated/);
});

test('all pages of annotations are read, and paging, brief, file, unanswered and ids work on them', async (t) => {
  const annotations = Array.from({ length: 230 }, (_, i) => ({ path: 'a.js', line: 1 + i % 30, message: `Problem ${i}` }));
  const { read, host } = await withChecks(t, [{ name: 'scan', app: 'scanner', conclusion: 'FAILURE', annotations }]);
  const ids = [];
  let cursor;
  do {
    const { value, note } = await read({ cursor, brief: true, unanswered: true, file: 'a.js', limit: 100 });
    ids.push(...value.map(({ id }) => id));
    cursor = /cursor "([^"]+)"/.exec(note)?.[1];
  } while (cursor);
  assert.deepEqual([ids.length, new Set(ids).size], [230, 230]);
  assert.deepEqual((await host.run('read', { ids: [ids[200]] })).value.map(({ id }) => id), [ids[200]]);
});

test('jobs that fail alike are one comment that names them all, within 6,000 bytes', async (t) => {
  const log = logOf(...Array.from({ length: 300 }, (_, i) => `a.js:${1 + i % 30}:1: error: name${'x'.repeat(i % 50)}é${i} is not \`\`\`\`defined`));
  const names = Array.from({ length: 45 }, (_, i) => `test (ubuntu-latest, with a long list of options, ${100 + i})`);
  const { read, github } = await withChecks(t, [...names.map((name) => job(name, log)), job('other', logOf(...testFailure('grid_test.go:2')))]);
  const { value } = await read();
  assert.deepEqual(value.map(({ checks }) => checks), [names, undefined]);
  assert.ok(value[0].body.includes(names[1]) && Buffer.byteLength(value[0].body) <= 6000);
  assert.match(value[0].body, /more jobs\.[^]*is not[^]*\n`{5,}$/);
  assert.equal(github.requests.filter(({ query }) => query.startsWith('query FailedRuns')).length, 3);
});

test('a failure keeps its log and its id when the job is then skipped, and a namesake in another file has its own', async (t) => {
  const failed = job('test', logOf(...testFailure('grid_test.go:2')));
  const { read, github, repository } = await withChecks(t, [failed]);
  const [{ id }] = (await read()).value;
  github.setChecks(repository.head, [failed, { name: 'test', conclusion: 'SKIPPED', run: 2 }]);
  assert.deepEqual((await read()).value.map((found) => [found.id, found.body.includes('got 3 columns')]), [[id, true]]);
  github.setChecks(repository.head, [failed, { ...failed, file: 'nightly' }]);
  assert.equal(new Set((await read()).value.map((found) => found.id)).size, 2);
});

test('a check that passed gives its failure annotations, and no log is fetched for it', async (t) => {
  const annotations = [{ path: 'a.js', line: 5, message: 'Unsafe.' }, { path: 'a.js', line: 6, message: 'Long.', annotationLevel: 'WARNING' }, EXITED];
  const { read, github } = await withChecks(t, [job('lint', logOf('error: no'), { conclusion: 'SUCCESS', annotations })]);
  assert.deepEqual((await read()).value.map(({ check, line, body }) => [check, line, body]), [['lint', 5, 'Unsafe.']]);
  assert.equal(downloads(github), 0);
});

test("a job's id still finds it when a rerun has changed which job leads its comment", async (t) => {
  const log = logOf(...testFailure('grid_test.go:2'));
  const { read, github, repository } = await withChecks(t, [job('mac', log)]);
  const [{ id }] = (await read()).value;
  github.setChecks(repository.head, [job('linux', log), job('mac', log)]);
  assert.deepEqual((await read({ ids: [id] })).value.map((found) => [found.id, found.check, found.checks]), [[id, 'mac', ['linux', 'mac']]]);
});

test('other checks give their summary or description, and runs that did not finish say so', async (t) => {
  const onJob = (message) => [{ path: '.github', line: 1, message }];
  const { read, github } = await withChecks(t, [
    { name: 'coverage', app: 'codecov', conclusion: 'FAILURE', title: '61% of the diff', summary: 'The target is **80%**.<!-- hidden -->' },
    { context: 'deploy', state: 'ERROR', description: 'The build broke', targetUrl: 'javascript:void(0)' },
    job('slow', logOf('waiting'), { conclusion: 'TIMED_OUT', annotations: onJob('The job has exceeded the maximum execution time of 10m0s') }),
    job('invalid', undefined, { conclusion: 'STARTUP_FAILURE' }),
    ...['b', 'c'].map((name) => job(name, logOf(name), { conclusion: 'CANCELLED', annotations: onJob('The job was canceled because "a" failed.') })),
  ]);
  const found = Object.fromEntries((await read()).value.map((comment) => [comment.check, comment]));
  assert.deepEqual(Object.keys(found).sort(), ['b', 'coverage', 'deploy', 'invalid', 'slow']);
  assert.equal(found.coverage.body, 'coverage failed.\n\n61% of the diff\n\nThe target is **80%**.');
  assert.deepEqual([found.deploy.body, found.deploy.link, found.deploy.untrusted], ['deploy failed.\n\nThe build broke', 'https://github.com/acme/widgets/pull/7/checks', true]);
  assert.match(found.slow.body, /^slow timed out[^]*maximum execution time/);
  assert.match(found.invalid.body, /^invalid never started/);
  assert.match(found.b.body, /^b was cancelled because another job of its matrix failed\.\nThe same goes for c\./);
  assert.equal(downloads(github), 1);
});

for (const [status, message, said, isFailure, fetchedAgain] of [
  [410, 'Gone', /expired/, false, false],
  [404, 'Not Found', /GitHub has none/, false, true],
  [403, 'Resource not accessible by personal access token', /read access to Actions/, true, true],
  [502, 'Bad Gateway', /HTTP 502/, true, true],
]) {
  test(`a log that gets HTTP ${status} still gives the failure and its link`, async (t) => {
    const { read, github } = await withChecks(t, [job('test', logOf(...testFailure('grid_test.go:2')))]);
    github.intercept = ({ url }) => url.endsWith('/logs') ? { status, body: { message } } : undefined;
    const { value: [only], failed } = await read();
    assert.match(only.body, said);
    assert.match(only.link, /\/job\/\d+$/);
    assert.equal(failed, isFailure);
    github.intercept = () => undefined;
    assert.equal((await read()).value[0].body.includes('TestGrid'), fetchedAgain);
  });
}

test('a rate limit stops the downloads, and unreadable annotations cost no failure', async (t) => {
  const { read, github } = await withChecks(t, Array.from({ length: 12 }, (_, i) => job(`job ${i}`, logOf('error: no'))));
  github.intercept = ({ url, query }) => url.endsWith('/logs') || query.startsWith('query FailedRuns') ? { status: 429, body: {} } : undefined;
  const { value, note } = await read();
  assert.deepEqual([value.length, downloads(github)], [12, 5]);
  assert.match(note, /annotations and summaries of the failed checks are incomplete[^]*The log could not be read for job 0.*rate limit/);
});

test('a log of many pieces is read to its end, and once, also by another process', async (t) => {
  const noise = Array.from({ length: 40_000 }, (_, i) => `ok  \texample.com/wídgets/paçkage${i}\t0.01s ✓✓✓✓`);
  const { read, github, repository } = await withChecks(t, [job('test', logOf(noise.join('\n2026-01-01T10:00:00.0000000Z '), ...testFailure('grid_test.go:2')))]);
  const { value } = await read();
  assert.match(value[0].body, /got 3 columns/);
  assert.deepEqual((await new Headless(t, [repository.root], { env: github.env }).run('read', { source: 'checks' })).value, value);
  assert.equal(downloads(github), 1);
});

test('the flag for colour codes is dropped for an old gh, and comes back after an upgrade', async (t) => {
  const { github, repository } = await withChecks(t, []);
  const flagged = [];
  let isOld = true;
  const runGh = (command, options) => {
    if (!command.args[1].endsWith('/logs')) return ghInProcess(command, options);
    flagged.push(command.args.includes('--allow-escape-sequences'));
    if (isOld && flagged.at(-1)) return Promise.resolve({ exitCode: 1, stdout: '', stderr: 'unknown flag: --allow-escape-sequences\n' });
    return ghInProcess({ ...command, args: [...command.args, ...isOld ? ['--allow-escape-sequences'] : []] }, options);
  };
  const host = new Headless(t, [repository.root], { env: github.env, runGh });
  for (isOld of [true, true, false]) {
    github.setChecks(repository.head, [job('test', logOf(...testFailure('grid_test.go:2')))]);
    assert.match((await host.run('read', { source: 'checks' })).value[0].body, /got 3 columns/);
  }
  assert.deepEqual(flagged, [true, false, false, false, true]);
});

test('a download that breaks off or is too large is not taken for the log', async (t) => {
  const { github, repository } = await withChecks(t, [job('test', '')]);
  for (const [download, said] of [
    [async () => ({ exitCode: 1, stdout: `HTTP/1.1 200 OK\n\r\n${logOf('error: early')}`, stderr: 'Get "https://logs.invalid/1?sig=secret": unexpected EOF' }), /logs.invalid\/1": unexpected EOF/],
    [() => Promise.reject(new Failure('tooLarge', 'more than 256 MiB of output')), /larger than the limit of 256 MiB/],
  ]) {
    const host = new Headless(t, [repository.root], { env: github.env, runGh: (command, options) => command.args[1].endsWith('/logs') ? download() : ghInProcess(command, options) });
    assert.match((await host.run('read', { source: 'checks' })).value[0].body, said);
  }
});

test('an empty list says why it is no pass', async (t) => {
  const { read, github, repository } = await withChecks(t, []);
  const noteOfEmpty = async () => {
    const { value, note } = await read();
    assert.deepEqual(value, []);
    return note;
  };
  assert.match(await noteOfEmpty(), /No check has reported.*not a pass/);
  github.setChecks(repository.head, [{ name: 'test', status: 'IN_PROGRESS' }, { context: 'deploy', state: 'EXPECTED' }, { name: 'fork', conclusion: 'ACTION_REQUIRED' }]);
  assert.match(await noteOfEmpty(), /Still running.*test[^]*Expected.*deploy[^]*Waiting for a person.*fork/);
  github.setChecks(repository.head, [{ name: 'test', conclusion: 'SUCCESS' }]);
  assert.match(await noteOfEmpty(), /^No failure among the 1 check reported so far/);
  github.intercept = async ({ query }, answer) => {
    if (!query.includes('statusCheckRollup')) return undefined;
    return { body: { data: { ...(await answer()).body.data, checks: null }, errors: [{ type: 'FORBIDDEN', path: ['checks'], message: 'Resource not accessible by personal access token' }] } };
  };
  assert.match(await noteOfEmpty(), /^The checks of .* could not all be read/);
});

test('a check cannot be applied, answered or resolved', async (t) => {
  const { read, host, github } = await withChecks(t, [job('test', logOf('error: no'))]);
  const [{ id }] = (await read()).value;
  const outcomes = [...(await host.run('apply', { ids: [id] })).value, ...(await host.run('resolve', { items: [{ id, reply: 'Fixed.' }, { id }] })).value];
  assert.deepEqual(outcomes.map(({ success, message }) => [success, /failed check.*fix its cause and push/.test(message)]), Array(3).fill([false, true]));
  assert.deepEqual(github.writes, []);
});
