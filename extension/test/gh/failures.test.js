// Whatever goes wrong with gh or GitHub, what was read is returned, with the cause and the cure.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../support/editor.ts';
import { agentComment, FakeCopilot } from '../support/fake-copilot.ts';
import { needsRealGh } from '../support/gh-in-process.ts';
import { dist, testEnv } from '../support/headless.ts';
import { threadOn, withPull, withPushedPull } from '../support/scenarios.ts';
import { brief } from '../support/text.ts';

const threads = (count) => (r) => ({ reviewThreads: Array(count).fill(threadOn(r, 'a.js', 1, 'Thread.')) });
const read = (host, fixture) => host.run('read', { source: 'pr' }, { options: { unbounded: true }, fixture });
const errors = (...list) => ({ body: { errors: list } });
const BAD_GATEWAY = { status: 502, headers: { 'content-type': 'text/html' }, body: '<html><h1>Unicorn!</h1></html>' };

const cases = {
  'gh missing': { fixture: 'gh-missing', programs: { ghPath: () => '/nowhere/gh' }, note: /gh\) was not found.*install it/ },
  'logged out': { fixture: 'gh-logged-out', programs: { env: { GH_TOKEN: '' } }, note: /not logged in; run `gh auth login`/ },
  'expired token': { reply: { status: 401, body: { message: 'Bad credentials' } }, note: /HTTP 401.*gh auth login/ },
  'GraphQL refused': { reply: { status: 403, body: { message: 'Not allowed by the proxy' } }, note: /GraphQL API is refused here as a whole \(HTTP 403 Not allowed/ },
  'lacking scope': { reply: errors({ type: 'INSUFFICIENT_SCOPES', message: 'Your token has not been granted the required scopes.' }), note: /gh auth refresh --scopes repo/ },
  'primary rate limit': {
    fixture: 'gh-primary-rate-limit',
    reply: { ...errors({ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }), headers: { 'x-ratelimit-reset': '1767270600' } },
    note: /rate limit is used up; wait until 12:30 UTC/,
  },
  'secondary rate limit': {
    fixture: 'gh-secondary-rate-limit',
    reply: { status: 403, headers: { 'retry-after': '42' }, body: { message: 'You have exceeded a secondary rate limit.' } },
    note: /secondary rate limit.*wait 42 seconds/,
  },
  'secondary rate limit with status 200': { reply: { headers: { 'retry-after': '7' }, body: { message: 'Slow down.' } }, note: /wait 7 seconds/ },
  'lasting 502': { reply: BAD_GATEWAY, note: /HTTP 502.*try again/ },
  'truncated JSON': { reply: { body: '{"data":{"remote0":{"named0":{"nodes":[' }, note: /cut short|gh failed/ },
  'deep JSON': { reply: { body: `{"data":${'['.repeat(9000)}${']'.repeat(9000)}}` }, note: /nested more than 200 levels/ },
  'token in a message': { reply: errors({ message: 'Bad token ghp_short here' }), note: /Bad token \[hidden\] here/ },
  offline: { before: (github) => github.stop(), note: /cannot be reached.*offline/ },
  slow: { programs: { timeoutMs: 1500 }, before: (github) => { github.latencyMs = 3000; }, note: /timed out.*try again/ },
};
for (const [name, { fixture, programs, reply, before, note }] of Object.entries(cases)) {
  test(name, async (t) => {
    const { host, github, repository } = await withPull(t, threads(1), programs);
    const copilot = new FakeCopilot();
    copilot.add(agentComment(repository.path('a.js'), 2, 'Local.'));
    host.editor = copilot.handlers;
    github.intercept = () => reply;
    before?.(github);
    const result = await host.run('read', {}, { fixture });
    assert.deepEqual([brief(result.value), result.failed], [['a.js:2 exact Local.'], true]);
    assert.match(result.note, note);
  });
}

test('variables that colour or redirect gh have no effect', async (t) => {
  const { host } = await withPull(t, threads(1), { env: { CLICOLOR_FORCE: '1', GH_FORCE_TTY: '0', GH_DEBUG: 'api', GH_REPO: 'other/thing' } });
  assert.deepEqual(brief((await read(host)).value), ['a.js:1 exact Thread.']);
});

for (const status of [502, 504]) {
  test(`after a ${status} the read goes on with smaller pages`, async (t) => {
    const { host, github } = await withPull(t, threads(30));
    github.intercept = ({ variables }) => variables.size > 25 ? { ...BAD_GATEWAY, status } : undefined;
    const { value, note } = await read(host);
    assert.deepEqual([value.length, note], [30, '']);
  });
}

test('a later page that fails costs only the rest', async (t) => {
  const { host, github } = await withPull(t, threads(130));
  github.intercept = ({ variables }) => variables.after ? BAD_GATEWAY : undefined;
  const { value, note, failed } = await read(host);
  assert.deepEqual([value.length, failed], [100, true]);
  assert.match(note, /incomplete: reading review threads stopped after 100.*HTTP 502/);
});

test('a cursor that repeats ends the list, with nothing doubled', async (t) => {
  const { host, github } = await withPull(t, threads(130));
  github.intercept = ({ variables }) => { if (variables.after) variables.after = '0'; };
  const { value, note } = await read(host);
  assert.equal(value.length, 100);
  assert.match(note, /repeated a page cursor/);
});

test('partial data with errors', async (t) => {
  const { host, github } = await withPull(t, threads(3));
  github.intercept = async ({ variables }, answer) => {
    if (!variables.number) return undefined;
    const { body } = await answer();
    body.data.repository.pullRequest.reviewThreads.nodes[1] = null;
    return { body: { ...body, errors: [{ type: 'SERVICE_UNAVAILABLE', path: ['repository', 'pullRequest', 'reviewThreads', 'nodes', 1], message: 'A node failed.' }] } };
  };
  const { value, note, failed } = await read(host, 'gh-partial-data');
  assert.deepEqual([value.length, failed], [2, true]);
  assert.match(note, /answered only in part.*A node failed/);
});

test('an older Enterprise server is asked again without the fields that it lacks, once', async (t) => {
  const { host, github } = await withPull(t, threads(1));
  github.intercept = ({ query }) => {
    const fieldName = ['copilotCodeReviewSeverity', 'subjectType', 'fullDatabaseId'].find((field) => query.includes(field));
    return fieldName && errors({ message: 'No such field.', extensions: { code: 'undefinedField', fieldName } });
  };
  const { value, note } = await read(host, 'gh-older-server');
  assert.deepEqual([value.map(({ id }) => id), note], [['pr:2000000003'], '']);
  github.requests.length = 0;
  await read(host);
  assert.equal(github.requests.length, 1);
});

test('cancelling a call ends its gh process', needsRealGh, async (t) => {
  const { host, github } = await withPull(t, threads(1));
  github.intercept = () => sleep(60_000, undefined, { ref: false });
  const children = () => execFileSync('sh', ['-c', `cat /proc/${process.pid}/task/*/children | xargs -r -n1 sh -c 'cat /proc/$0/comm 2>/dev/null || true'`]).toString();
  const controller = new AbortController();
  const reading = host.run('read', {}, { signal: controller.signal });
  await until('the request', () => github.requests.length);
  assert.match(children(), /^gh$/m);
  controller.abort();
  await assert.rejects(reading, { name: 'AbortError' });
  assert.doesNotMatch(children(), /^gh$/m);
});

test('the command line prints what was read, and exits with 1 when a source failed', needsRealGh, async (t) => {
  const { repository, github } = await withPull(t, threads(130));
  const cli = () => new Promise((resolve) => {
    execFile(process.execPath, [`${dist}/cli.cjs`, '--source', 'pr'], { cwd: repository.root, env: testEnv(github.env) },
      (error, stdout, stderr) => resolve([error?.code ?? 0, JSON.parse(stdout).length, stderr !== '']));
  });
  assert.deepEqual(await cli(), [0, 130, false]);
  github.intercept = ({ variables }) => variables.after ? BAD_GATEWAY : undefined;
  assert.deepEqual(await cli(), [1, 100, true]);
});

test('the last try has no list of 100, and its size is remembered for an hour', async (t) => {
  const { host, github } = await withPushedPull(t, threads(3));
  host.now = github.now + 3600_000;
  const isHeavy = ({ query, variables }) => /(first|last):100\b/.test(query) || variables.size > 5;
  github.intercept = (request) => isHeavy(request) ? BAD_GATEWAY : undefined;
  const look = async () => {
    github.requests.length = 0;
    return [(await host.run('status')).value.state, github.requests.filter(isHeavy).length];
  };
  assert.deepEqual(await look(), ['needsWork', 2]);
  assert.deepEqual(await look(), ['needsWork', 0]);
  host.now += 3600_000;
  assert.deepEqual(await look(), ['needsWork', 2]);
});

test('a size is not remembered if no smaller one has helped', async (t) => {
  const { host, github } = await withPull(t, threads(3));
  github.intercept = () => BAD_GATEWAY;
  await read(host);
  github.intercept = () => undefined;
  await read(host);
  assert.equal(github.requests.at(-1).variables.size, 100);
});
