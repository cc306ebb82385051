// No answer is too long or too late for an MCP client. Each `call` checks the answer's size.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { COPILOT_REVIEWER } from '../support/github-data.ts';
import { connect } from '../support/mcp.ts';
import { numbered } from '../support/repository.ts';
import { threadOn, withPull } from '../support/scenarios.ts';

/** Text that grows the most when it is escaped. */
const awkward = (lines, tag = '') => Array.from({ length: lines }, (_, i) => `${tag}${i} "q" \\d "😀" 列`).join('\n');

const withThreads = (t, count, first = (i) => `Point ${i}.`) => withPull(t, (r) => {
  const model = threadOn(r, 'a.js', 3, '');
  const thread = (i) => ({ ...model, comments: [{ ...model.comments[0], ...typeof first(i) === 'string' ? { body: first(i) } : first(i) }] });
  return { headRefOid: r.head, reviewThreads: Array.from({ length: count }, (_, i) => thread(i)) };
}, { files: { 'a.js': numbered(30) } });

async function pages(call, input) {
  const all = [await call('reviewComments', input)];
  while (all.at(-1).cursor) all.push(await call('reviewComments', { ...input, cursor: all.at(-1).cursor }));
  return all;
}
const listed = async (call, input) => (await pages(call, input)).flatMap(({ value }) => value);

test('pages fit the client, and give every comment once', async (t) => {
  const { host } = await withThreads(t, 80, (i) => awkward(10, `t${i}x`));
  const { call } = await connect(t, host);
  for (const input of [{}, { raw: true }, { brief: true }]) {
    const ids = (await listed(call, input)).map(({ id }) => id);
    assert.deepEqual([ids.length, new Set(ids).size], [80, 80]);
  }
  const usual = (await call('reviewComments')).value.length;
  for (const [name, cutsAt, times] of [['claude-code', 40_100, 4], ['gemini-cli-mcp-client', 40_100, 4], ['codex-mcp-client', 11_900, 1.2]]) {
    const larger = await connect(t, host, { name, cutsAt });
    assert.ok((await larger.call('reviewComments')).value.length > times * usual, name);
  }
  const inVSCode = await connect(t, host, { name: 'copilot-cli' });
  assert.equal((await inVSCode.call('reviewComments')).value.length, usual);
});

test('a comment that no answer can hold comes whole in parts, and counts as read only after the last', async (t) => {
  const { host, pull } = await withPull(t, (r) => ({ headRefOid: r.head, reviewThreads: [threadOn(r, 'a.js', 3, 'Short.', { replies: [{ body: 'Yes.' }] }), threadOn(r, 'a.js', 9, 'Other.')] }));
  const { call } = await connect(t, host);
  const ids = (await call('reviewComments')).value.map(({ id }) => id);
  const [body, suggestion, reply] = [awkward(700, 'b'), awkward(500, 's'), awkward(600, 'r')];
  const [root, answer] = pull.reviewThreads[0].comments;
  [root.body, answer.body] = [`${body}\n\n\`\`\`suggestion\n${suggestion}\n\`\`\``, reply];
  const resolve = async () => (await call('resolveComments', { items: [{ id: ids[0] }] })).value[0];

  assert.match((await listed(call, { raw: true }))[0].body, /\[cut: /);
  const first = await call('reviewComments', { ids });
  assert.match((await resolve()).message, /changed since you read it.*Pass its id in `ids`/);

  answer.body += '!';
  const restarted = await call('reviewComments', { ids, cursor: first.cursor });
  assert.deepEqual([restarted.value[0].part, /starts again/.test(restarted.note)], [1, true]);

  const parts = await listed(call, { ids });
  assert.equal(parts.pop().body, 'Other.');
  const joined = (pick) => parts.flatMap(pick).join('');
  assert.deepEqual([joined((p) => p.body), joined((p) => p.suggestionPiece ?? ''), joined((p) => p.replies?.[0].body ?? '')], [body, suggestion, `${reply}!`]);
  assert.ok(parts.every((p, i) => p.part === i + 1 && p.parts === parts.length && p.suggestion === undefined));
  assert.equal((await resolve()).status, 'resolved');
  assert.equal((await listed(call, { ids: [ids[0]], raw: true, includeResolved: true })).map((p) => p.body).join(''), root.body);
});

test('changed comments are handed back as far as they fit, and only those count as read', async (t) => {
  const { host, pull } = await withThreads(t, 12);
  const { call } = await connect(t, host);
  const items = (await call('reviewComments')).value.map(({ id }) => ({ id }));
  for (const [i, thread] of pull.reviewThreads.entries()) thread.comments[0].body = awkward(50, `t${i}x`);
  const handedBack = (await call('resolveComments', { items })).value.filter(({ comment }) => comment).map(({ id }) => id);
  assert.ok(handedBack.length > 0 && handedBack.length < 12);
  assert.deepEqual((await call('resolveComments', { items })).value.filter(({ success }) => success).map(({ id }) => id), handedBack);
});

test('500 outcomes, long notes, failed checks and a bot\'s many comments fit', async (t) => {
  const { host, github, repository, pull } = await withThreads(t, 40, (i) => ({ author: COPILOT_REVIEWER, body: awkward(15, `t${i}x`) }));
  const { call } = await connect(t, host);
  const ids = Array.from({ length: 500 }, (_, i) => `PRRT_none${i}`);
  for (const [name, input, status] of [['applySuggestions', { ids }, 'refused'], ['resolveComments', { items: ids.map((id) => ({ id })) }, 'failed']]) {
    const { value, note, isError } = await call(name, input);
    assert.ok(isError && value.length > 10 && note.includes(`Also ${status}, counting items from 1: ${value.length + 1}-500.`), note);
  }
  assert.match((await call('reviewComments', { ids: ids.map((id) => id + '"'.repeat(2000)) })).note, /No open comment has the id/);

  github.setChecks(repository.head, Array.from({ length: 5 }, (_, i) => ({ name: `job ${i}`, conclusion: 'FAILURE', app: 'circleci', summary: awkward(900, `j${i}x`) })));
  assert.equal((await listed(call, { source: 'checks' })).length, 5);
  assert.equal((await call('reviewStatus')).value.checks.failed.length, 5);

  const { value, note } = await call('startReview', { waitForComments: false });
  assert.deepEqual([value.commentsFound, value.comments.length > 0], [pull.reviewThreads.length, true]);
  assert.match(note, /reviewComments pages through all/);
});

test('a status fits with `describe`, many failed checks and many reviewers, and keeps its reasons', async (t) => {
  const names = (kind) => Array.from({ length: 90 }, (_, i) => `${kind}-with-a-rather-long-name-${i}`);
  const files = names('file').map((path) => ({ path, additions: 1, deletions: 1 }));
  const { host, github, repository } = await withPull(t, (r) => ({ headRefOid: r.head, body: awkward(900), files, reviewRequests: names('person') }));
  github.setChecks(repository.head, names('job').map((name) => ({ name, conclusion: 'FAILURE', app: 'circleci' })));
  const { value } = await (await connect(t, host)).call('reviewStatus', { describe: true });
  assert.deepEqual([value.state, value.reasons[0].code, value.pr.description.startsWith(awkward(3))], ['needsWork', 'checkFailed', true]);
});

test('a long batch stops in time and says what was not attempted, and repeating the call finishes it', async (t) => {
  const { host, github, pull } = await withThreads(t, 45);
  let start;
  const environment = async () => ({ ...await host.environment(), now: start + github.writes.length * 1000 });
  const { call } = await connect(t, host, { overrides: { environment } });
  start = Date.now();
  const items = (await listed(call, { brief: true })).map(({ id }) => ({ id, reply: 'Done.' }));
  const writes = [];
  for (let note = 'first'; note.includes('first') || note.includes('not attempted');) {
    [github.requests.length, start] = [0, Date.now() + 1900];
    const answer = await call('resolveComments', { items });
    ({ note } = answer);
    if (writes.push(github.writes.length) > 1) continue;
    assert.match(note, /not attempted: 38-45\. Call again with the same input/);
    assert.deepEqual([answer.isError, answer.value[36].status, answer.value[37].status, answer.value[37].success], [false, 'resolved', 'notAttempted', false]);
  }
  assert.deepEqual(writes, [40, 9]);
  assert.ok(pull.reviewThreads.every(({ isResolved, comments }) => isResolved && comments.length === 2));
});
