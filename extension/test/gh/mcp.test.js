// The tools as an MCP client meets them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../core/protocol.ts';
import { runningNow } from '../support/github-checks.ts';
import { Headless } from '../support/headless.ts';
import { connect } from '../support/mcp.ts';
import { temporaryFolder } from '../support/repository.ts';
import { threadOn, withPull, withPushedPull } from '../support/scenarios.ts';

const suggesting = (code) => `Change it.\n\n\`\`\`suggestion\n${code}\n\`\`\``;

test('the tools have honest annotations, and --read-only offers and runs no write', async (t) => {
  const { host, github } = await withPull(t);
  const { tools } = await (await connect(t, host)).client.listTools();
  assert.deepEqual(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint, annotations.destructiveHint]), [
    ['reviewComments', true, false], ['reviewStatus', true, false], ['startReview', false, false], ['applySuggestions', false, true], ['resolveComments', false, true],
    ['reviewReport', true, false], ['reviewInbox', true, false],
  ]);
  assert.deepEqual(tools[2].inputSchema.properties.scope.enum, ['pr']);
  assert.doesNotMatch(JSON.stringify(tools), /undoable|uncommitted changes/);

  const { client, call } = await connect(t, host, { isReadOnly: true });
  assert.deepEqual((await client.listTools()).tools.map(({ name }) => name), ['reviewComments', 'reviewStatus', 'reviewReport', 'reviewInbox']);
  for (const [name, input] of [['resolveComments', { items: [{ reply: 'Hello' }] }], ['startReview', {}], ['applySuggestions', { ids: ['x'] }]]) {
    const { isError, texts } = await call(name, input);
    assert.deepEqual([isError, /--read-only/.test(texts[0])], [true, true]);
  }
  assert.deepEqual(github.writes, []);
});

test('bad input is a tool error that says what is allowed', async (t) => {
  const { call } = await connect(t, (await withPull(t)).host);
  for (const [name, input, expected] of [
    ['reviewComments', { limit: 'many' }, /`limit` must be a whole number/], ['reviewComments', { cursor: '0~x~' }, /`cursor` must be/],
    ['startReview', { scope: 'all' }, /`scope` must be "pr"/], ['resolveComments', undefined, /`items` must be/],
    ['reviewStatus', { ['"'.repeat(50_000)]: 1 }, /^Bad input/], ['constructor', {}, /The tools are reviewComments/],
  ]) {
    const { isError, texts } = await call(name, input);
    assert.equal(isError, true);
    assert.match(texts[0], expected);
  }
});

test('a suggestion is applied and resolved, but an outsider\'s is refused', async (t) => {
  const { host, repository } = await withPull(t, (r) => ({ headRefOid: r.head, reviewThreads: [
    threadOn(r, 'a.js', 3, suggesting('good();')), threadOn(r, 'a.js', 9, { body: suggesting('doubtful();'), author: 'stranger', authorAssociation: 'NONE' }),
  ] }));
  const { call } = await connect(t, host);
  const { value: [ours, theirs], note } = await call('reviewComments');
  assert.match(note, /`untrusted`/);
  const refused = await call('applySuggestions', { ids: [theirs.id] });
  assert.deepEqual([refused.isError, refused.value[0].status], [true, 'refused']);
  const applied = await call('applySuggestions', { ids: [ours.id, theirs.id] });
  assert.deepEqual([applied.isError, ...applied.value.map(({ status }) => status)], [false, 'applied', 'refused']);
  assert.deepEqual([/good\(\)/.test(repository.read('a.js')), /doubtful/.test(repository.read('a.js'))], [true, false]);
  assert.equal((await call('resolveComments', { items: [{ id: ours.id, reply: 'Done.' }] })).value[0].status, 'resolved');
});

test('a missing gh, login or repository is an error that says what to set', async (t) => {
  const noGh = await withPull(t, undefined, { runGh: () => Promise.reject(new Failure('missing', 'not on the PATH')) });
  const noLogin = await withPull(t, undefined, { env: { GH_TOKEN: '' } });
  for (const [host, cure] of [[noGh.host, /PATH that has gh/], [noLogin.host, /GH_TOKEN, GH_CONFIG_DIR/], [new Headless(t, [temporaryFolder()]), /--directory/]]) {
    const { call } = await connect(t, host);
    for (const name of ['reviewComments', 'reviewStatus', 'startReview']) {
      const { isError, texts } = await call(name);
      assert.equal(isError, true, name);
      assert.match(texts.join(''), cure);
      assert.match(texts.join(''), /few environment variables/);
      assert.doesNotMatch(texts.join(''), /ghPath/);
    }
  }
});

test('a wait sends progress, ends in time, and says to call again', async (t) => {
  const { host, github, pull } = await withPushedPull(t);
  github.setChecks(pull.headRefOid, [runningNow('test')]);
  host.now = Date.now();
  const clock = { environment: () => host.environment(), sleepUntil: (time) => host.sleepUntil(time) };
  const { call } = await connect(t, host, { overrides: clock });
  for (const [name, input, field, expected] of [['reviewStatus', { waitSeconds: 1800 }, 'state', 'waiting'], ['startReview', {}, 'status', 'timedOut']]) {
    const [start, progress] = [host.now = Date.now(), []];
    const { value, note, isError } = await call(name, input, { onprogress: ({ message }) => progress.push(message) });
    assert.deepEqual([value[field], isError, host.now - start <= 40_000], [expected, false, true]);
    assert.match(note, /ended early.*Call again/);
    assert.match(progress.at(-1), /1 check is running|Waiting for Copilot/);
  }
  host.now = Date.now();
  assert.equal((await call('reviewStatus', { waitSeconds: 5 })).note, '');
});

test('cancelling a call ends its wait', async (t) => {
  const { host, github, pull } = await withPushedPull(t);
  github.setChecks(pull.headRefOid, [runningNow('test')]);
  const cancelling = new AbortController();
  let waking;
  const sleepUntil = (_, signal) => { waking = sleep(30_000, undefined, { signal }); cancelling.abort(); return waking; };
  const { call } = await connect(t, host, { overrides: { sleepUntil } });
  await assert.rejects(call('reviewStatus', { waitSeconds: 30 }, { signal: cancelling.signal }));
  await assert.rejects(waking, { name: 'AbortError' });
});

test('a call to a GitHub that hangs is stopped before the client gives up', async (t) => {
  const { host, github } = await withPull(t);
  github.intercept = () => new Promise(() => undefined);
  const { isError, texts } = await (await connect(t, host, { limits: { bytes: 11_500, seconds: 1 } })).call('reviewComments');
  assert.deepEqual([isError, /stopped before the client/.test(texts[0])], [true, true]);
});

test('line separators are escaped in a result, which parses as before', async (t) => {
  const { host } = await withPull(t, (repository) => ({ reviewThreads: [threadOn(repository, 'a.js', 1, 'One\u2028two\u2029three.')] }));
  const { texts, value } = await (await connect(t, host)).call('reviewComments');
  assert.doesNotMatch(texts.join(''), /[\u2028\u2029]/);
  assert.equal(value[0].body, 'One\u2028two\u2029three.');
});
