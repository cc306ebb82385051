// The GitHub stand-in itself, as gh sees it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { COPILOT_REVIEWER, VIEWER } from '../support/github-data.ts';
import { threadOn, withPull } from '../support/scenarios.ts';

async function standIn(t, describePull) {
  const world = await withPull(t, (r) => ({ headRefOid: r.commit({ 'b.js': 'b();\n' }), ...describePull?.(r) }));
  const api = (args, body) => world.host.programs.gh({ dir: world.repository.root, args: ['api', ...args, ...body ? ['--input', '-'] : []], stdin: JSON.stringify(body) });
  const ask = async (query) => {
    const { exitCode, stdout, stderr } = await api(['graphql'], { query });
    if (exitCode !== 0) throw new Error(stderr);
    return JSON.parse(stdout).data;
  };
  const inRepository = async (fields) => (await ask(`{repository(owner:"acme",name:"widgets"){${fields}}}`)).repository;
  return { ...world, api, ask, inRepository, inPull: async (fields) => (await inRepository(`pullRequest(number:7){${fields}}`)).pullRequest };
}

test('checks and statuses make the rollup and the merge state', async (t) => {
  const { github, pull, inPull } = await standIn(t);
  const stateWith = async (...checks) => {
    github.setChecks(pull.headRefOid, checks);
    const { statusCheckRollup, mergeStateStatus } = await inPull('mergeStateStatus statusCheckRollup{state}');
    return [statusCheckRollup?.state, mergeStateStatus];
  };
  assert.deepEqual(await stateWith(), [undefined, 'CLEAN']);
  assert.deepEqual(await stateWith({ name: 'test', conclusion: 'SKIPPED' }, { context: 'bot', state: 'SUCCESS' }), ['SUCCESS', 'CLEAN']);
  assert.deepEqual(await stateWith({ name: 'test', status: 'QUEUED' }), ['PENDING', 'UNSTABLE']);
  assert.deepEqual(await stateWith({ context: 'bot', state: 'PENDING' }, {
    name: 'test', conclusion: 'FAILURE', isRequired: true, steps: [{ name: 'Run' }], annotations: [{ path: 'a.js', line: 3, message: 'Bad.' }],
  }), ['FAILURE', 'BLOCKED']);

  const { commits } = await inPull(`commits(last:1){nodes{commit{statusCheckRollup{contexts(first:9){nodes{... on StatusContext{context creator{login}}
    ... on CheckRun{checkSuite{workflowRun{workflow{name}}} steps(first:9){nodes{number name}} annotations(first:9){nodes{message location{end{line}}}}}}}}}}}`);
  assert.deepEqual(commits.nodes[0].commit.statusCheckRollup.contexts.nodes, [{ context: 'bot', creator: { login: 'ci' } }, {
    checkSuite: { workflowRun: { workflow: { name: 'CI' } } }, steps: { nodes: [{ number: 1, name: 'Run' }] }, annotations: { nodes: [{ message: 'Bad.', location: { end: { line: 3 } } }] },
  }]);
  pull.mergeable = 'CONFLICTING';
  assert.deepEqual(await stateWith(), [undefined, 'DIRTY']);
});

test("a job's log comes through its redirect, colours and all", async (t) => {
  const { github, pull, api } = await standIn(t);
  const log = '\uFEFF2026-01-01T00:00:00Z \u001b[31mfailed\u001b[0m\n';
  const [job, expired] = github.setChecks(pull.headRefOid, [{ name: 'test', log }, { name: 'old' }]);
  const route = ({ databaseId }) => `repos/acme/widgets/actions/jobs/${databaseId}/logs`;
  const [plain, allowed] = [await api([route(job)]), await api([route(job), '--allow-escape-sequences'])];
  const isOlderGh = allowed.stderr.startsWith('unknown flag');
  assert.deepEqual(isOlderGh ? plain : allowed, { exitCode: 0, stdout: log, stderr: '' });
  if (!isOlderGh) assert.match(plain.stderr, /pass --allow-escape-sequences/);
  assert.equal(github.requests.at(-1).host, 'logs.invalid');
  assert.equal((await api([route(expired)])).stderr, 'gh: Not Found (HTTP 404)\n');
  assert.deepEqual(github.writes, []);
});

test('reviews are requested in three ways, and a review answers its request', async (t) => {
  const { github, pull, api, ask, inPull } = await standIn(t, () => ({ reviewRequests: ['sam'] }));
  const awaited = async () => (await inPull('reviewRequests(first:9){nodes{requestedReviewer{... on Actor{login}}}}')).reviewRequests.nodes.map((r) => r.requestedReviewer.login);
  const askCopilot = async () => (await ask(`mutation{r:requestCopilotCodeReview(input:{pullRequestId:"${pull.id}"}){success failureReason}}`)).r;
  const askFor = (input) => ask(`mutation{requestReviewsByLogin(input:{pullRequestId:"${pull.id}",${input}}){pullRequest{id}}}`);
  assert.deepEqual([await askCopilot(), await askCopilot()], [{ success: true, failureReason: null }, { success: false, failureReason: 'REQUEST_CONFLICT' }]);
  await api(['repos/acme/widgets/pulls/7/requested_reviewers'], { reviewers: ['kim'] });
  await askFor('botLogins:["helper"],union:true');
  assert.deepEqual(await awaited(), ['sam', 'copilot-pull-request-reviewer', 'kim', 'helper']);
  github.addReview(pull, { author: COPILOT_REVIEWER, body: 'Done.' });
  assert.deepEqual(await awaited(), ['sam', 'kim', 'helper']);
  await askFor('userLogins:["lee"]');
  assert.deepEqual([await awaited(), github.writes.length], [['lee'], 5]);
});

test('the timeline is in the order of events, on a clock that can be set', async (t) => {
  const { github, pull, repository, inPull } = await standIn(t, () => ({ comments: [{ body: 'Dated.', createdAt: '2026-03-01T00:00:00Z' }] }));
  github.requestReview(pull, 'sam');
  github.push(pull, repository.commit());
  github.now = Date.UTC(2026, 5, 1);
  github.addReview(pull, { body: 'Late.' });
  const { all, reviews } = await inPull('all:timelineItems(first:9){nodes{__typename}} reviews:timelineItems(first:9,itemTypes:[PULL_REQUEST_REVIEW]){nodes{... on PullRequestReview{submittedAt}}}');
  assert.deepEqual(all.nodes.map((item) => item.__typename), ['PullRequestCommit', 'IssueComment', 'ReviewRequestedEvent', 'PullRequestCommit', 'PullRequestReview']);
  assert.deepEqual(reviews.nodes, [{ submittedAt: '2026-06-01T00:00:01Z' }]);
});

test('lists are counted, and paged backwards', async (t) => {
  const { inPull } = await standIn(t, () => ({ comments: [...'abc'].map((body) => ({ body })) }));
  const page = async (args) => (await inPull(`comments(${args}){nodes{body} pageInfo{hasPreviousPage startCursor}}`)).comments;
  const end = await page('last:2');
  const start = await page(`last:2,before:"${end.pageInfo.startCursor}"`);
  assert.deepEqual([start, end].map(({ nodes, pageInfo }) => [nodes.map(({ body }) => body).join(''), pageInfo.hasPreviousPage]), [['a', false], ['bc', true]]);
  assert.deepEqual(await inPull('comments{totalCount}'), { comments: { totalCount: 3 } });
  await assert.rejects(page('last:101'), /at most 100/);
  await assert.rejects(inPull('comments{nodes{body}}'), /at most 100/);
});

test('posts have web links and authors with rights, and a thread can be opened again', async (t) => {
  const { pull, ask, inPull } = await standIn(t, (r) => ({
    reviews: [{ body: 'Member.' }, { body: 'Outsider.', authorAssociation: 'NONE' }], reviewThreads: [threadOn(r, 'a.js', 1, 'Why?', { isResolved: true })],
  }));
  const link = 'https://github.com/acme/widgets/pull/7#';
  assert.deepEqual(await inPull('viewerDidAuthor reviews(first:9){nodes{url authorCanPushToRepository}} reviewThreads(first:9){nodes{comments(first:1){nodes{url}}}}'), {
    viewerDidAuthor: true,
    reviews: { nodes: [{ url: `${link}pullrequestreview-2000000001`, authorCanPushToRepository: true }, { url: `${link}pullrequestreview-2000000002`, authorCanPushToRepository: false }] },
    reviewThreads: { nodes: [{ comments: { nodes: [{ url: `${link}discussion_r2000000005` }] } }] },
  });
  assert.deepEqual(await ask('{viewer{login}}'), { viewer: { login: VIEWER } });
  await ask(`mutation{unresolveReviewThread(input:{threadId:"${pull.reviewThreads[0].id}"}){thread{id}}}`);
  assert.equal(pull.reviewThreads[0].isResolved, false);
});

test('blobs and commits come from the repository', async (t) => {
  const { repository, inRepository } = await standIn(t);
  assert.deepEqual(await inRepository(`blob:object(expression:"topic:b.js"){... on Blob{text}} none:object(expression:"main:b.js"){oid}
    commit:object(oid:"${repository.head}"){... on Commit{parents(first:9){nodes{oid}} file(path:"b.js"){object{... on Blob{byteSize}}}}}`), {
    blob: { text: 'b();\n' }, none: null, commit: { parents: { nodes: [{ oid: repository.git('rev-parse', 'main') }] }, file: { object: { byteSize: 5 } } },
  });
});
