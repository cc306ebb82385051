// Which pull requests the inbox holds, and what it says of each.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { GitHubData, VIEWER } from '../support/github-data.ts';
import { ManyPulls } from '../support/many-pulls.ts';
import { connect } from '../support/mcp.ts';
import { temporaryFolder } from '../support/repository.ts';
import { cliIn, needsUnix } from '../support/terminal.ts';

const moves = (rows) => rows.map(({ number, move, why }) => `${number} ${move}: ${why}`);
const awaited = (...reviewRequests) => ({ reviewDecision: 'REVIEW_REQUIRED', reviewRequests });

test('each of the author\'s rows has the state and the reasons of a status, and says whose move it is', async (t) => {
  const scene = await ManyPulls.open(t);
  const objection = { reviewDecision: 'CHANGES_REQUESTED', reviews: [{ body: '', state: 'CHANGES_REQUESTED' }] };
  scene.add(1, { reviewThreads: [scene.thread(3, ['maya', 'This leaks.'])], ...awaited('maya') });
  scene.add(2, awaited('maya'));
  scene.add(3, awaited());
  scene.add(4);
  scene.add(5, { isDraft: true });
  scene.github.setChecks(scene.add(6).headRefOid, [{ name: 'test', status: 'IN_PROGRESS', startedAt: '2026-01-01T23:59:00Z' }]);
  scene.github.setChecks(scene.add(7).headRefOid, [{ name: 'test', conclusion: 'FAILURE' }]);
  scene.add(8, objection);
  scene.add(9, { ...objection, reviewRequests: ['maya'] });
  scene.add(10, { reviewThreads: [scene.thread(3, ['maya', 'Why?'], [VIEWER, 'For speed. Shall I drop it?'])] });
  scene.add(11, { state: 'MERGED', indexed: ['is:open'] });
  scene.add(12, { author: 'sam' });

  const { rows, failed } = await scene.inbox();
  assert.deepEqual([moves(rows), failed], [[
    '1 you: 1 comment to answer', '3 you: needs an approval, and nobody is asked', '4 you: ready to merge', '5 you: draft', '7 you: 1 check failed', '8 you: changes requested',
    '2 others: waits for maya', '6 others: checks are running', '9 others: waits for maya', '10 others: waits for a reply',
  ], false]);
  assert.deepEqual(rows[0], {
    repository: 'acme/widgets', number: 1, title: 'Change 1', link: 'https://github.com/acme/widgets/pull/1', branch: 'change-1',
    role: 'author', state: 'needsWork', reasons: ['comments', 'approvalRequired'], move: 'you', why: '1 comment to answer',
  });
  for (const { number, state, reasons } of rows) {
    const { value } = await scene.host.run('status', { pr: number });
    assert.deepEqual([number, state, reasons], [number, value.state, value.reasons.map(({ code }) => code)]);
  }
});

test('a reviewer\'s move comes with a request, a push or an answer, and ends with their next word', async (t) => {
  const scene = await ManyPulls.open(t);
  const { github } = scene;
  const reviewed = (number) => {
    const pull = scene.add(number, { author: 'sam' });
    const thread = scene.thread(3, [VIEWER, 'This leaks.']);
    thread.comments[0].originalCommit = pull.headRefOid;
    github.addThread(pull, thread);
    github.addReview(pull, { author: VIEWER, body: '', commit: pull.headRefOid });
    return pull;
  };
  const answer = (pull, author) => github.addToThread(pull.reviewThreads[0], { author, body: 'It does not.' });
  const push = (pull) => { github.push(pull, scene.commitOn(pull.headRefOid, 'more')); };
  scene.add(1, { author: 'sam', reviewRequests: [VIEWER] });
  push(reviewed(2));
  answer(reviewed(3), 'sam');
  reviewed(4).indexed = ['review-requested:@me'];
  const [repliedTo, resolved, begunAgain, repliedAfterPush] = [5, 6, 7, 8].map(reviewed);
  for (const pull of [repliedTo, resolved]) answer(pull, 'sam');
  answer(repliedTo, VIEWER);
  Object.assign(resolved.reviewThreads[0], { isResolved: true, resolvedBy: { login: VIEWER } });
  for (const pull of [begunAgain, repliedAfterPush]) push(pull);
  github.addReview(begunAgain, { author: VIEWER, body: 'Half done.', state: 'PENDING', commit: begunAgain.headRefOid });
  answer(repliedAfterPush, VIEWER);
  github.addReview(repliedAfterPush, { author: VIEWER, body: '', commit: repliedAfterPush.headRefOid });
  github.addComment(reviewed(9), { author: 'sam', body: '@coderabbitai review' });
  const ofTeam = scene.add(10, { author: 'sam', indexed: ['review-requested:@me'] });
  ofTeam.reviewRequests.push({ requestedReviewer: { __typename: 'Team' } });

  const { rows } = await scene.inbox();
  assert.deepEqual(moves(rows.filter(({ move }) => move === 'you')), [
    '1 you: your review is requested', '2 you: pushed since your review', '3 you: the author has answered you',
    '7 you: pushed since your review', '8 you: pushed since your review', '10 you: your review is requested',
  ]);
  assert.deepEqual([rows.slice(6).map(({ number }) => number), new Set(rows.map(({ role }) => role))], [[4, 5, 6, 9], new Set(['reviewer'])]);
});

test('a stack stands from its bottom up, and a row names its worktree and its following', async (t) => {
  const scene = await ManyPulls.open(t);
  const { repository } = scene;
  const work = () => ({ reviewThreads: [scene.thread(3, ['maya', 'This leaks.'])] });
  scene.add(1, { baseRefName: 'change-2', ...work() });
  scene.add(2, { baseRefName: 'change-4', ...work() });
  const pulls = [scene.add(3, work()), scene.add(4, work()), scene.add(5, { headOwner: 'sam', headRefName: 'fix', reviewRequests: [VIEWER] })];
  scene.add(6, { headOwner: 'sam', headRefName: 'main', reviewRequests: [VIEWER] });
  const folders = ['mine', 'change-4', 'fix'].map((branch, i) => {
    const folder = path.join(temporaryFolder(), branch);
    repository.git('worktree', 'add', '-q', '-b', branch, folder, pulls[i].headRefOid);
    return folder.replaceAll('\\', '/');
  });
  for (const [branch, merge] of [['mine', 'refs/heads/change-3'], ['fix', 'refs/pull/5/head'], ['change-4', 'refs/heads/change-2']]) {
    repository.git('config', `branch.${branch}.remote`, 'origin');
    repository.git('config', `branch.${branch}.merge`, merge);
  }
  await scene.host.run('status', { pr: 4, follow: true }, { folder: folders[1] });

  const { rows } = await scene.inbox();
  assert.deepEqual(rows.map(({ number, below, worktree, following }) => [number, below, worktree, following?.maxRounds]), [
    [3, undefined, folders[0], undefined], [4, undefined, folders[1], 5], [2, [4], undefined, undefined], [1, [2, 4], undefined, undefined],
    [5, undefined, folders[2], undefined], [6, undefined, undefined, undefined],
  ]);
});

test('what changes in the clone counts at once, with no new read', async (t) => {
  const scene = await ManyPulls.open(t);
  scene.repository.git('checkout', '-q', '-b', 'change-1', scene.add(1).headRefOid);
  assert.deepEqual(moves((await scene.inbox()).rows), ['1 you: ready to merge']);
  scene.repository.commit({ 'b.js': 'more\n' });
  await scene.inbox(); // it asks once whether the branch has another pull request
  const { rows, requests } = await scene.inbox();
  assert.deepEqual([moves(rows), requests.length], [['1 you: commits not pushed'], 1]);
});

test('a clone of a fork, or of a repository that was renamed, finds the pull requests where they are', async (t) => {
  const scene = await ManyPulls.open(t);
  scene.add(1, { headOwner: VIEWER });
  scene.github.rename('gadgets');
  scene.github.pulls[0].url = 'https://github.com/acme/gadgets/pull/1';
  for (const remote of [`${VIEWER}/gadgets`, 'acme/widgets']) {
    scene.repository.git('remote', 'set-url', 'origin', `https://github.com/${remote}.git`);
    const { rows, failed } = await scene.inbox();
    assert.deepEqual([rows.map(({ repository, state }) => [repository, state]), failed], [[['acme/gadgets', 'ready']], false]);
    assert.equal((await scene.inbox()).requests.length, 1);
  }
});

test('`everywhere` adds the other repositories, and outside a clone it is the default', async (t) => {
  const scene = await ManyPulls.open(t);
  const other = new GitHubData('acme', 'docs');
  other.addPull({ number: 1, headRefName: 'typo', headRefOid: scene.base, reviewThreads: [scene.thread(3, ['maya', 'A typo.'])] });
  scene.github.neighbours.push(other);
  scene.add(1);
  const states = ({ rows }) => rows.map(({ repository, state }) => `${repository} ${state}`);
  assert.deepEqual(states(await scene.inbox()), ['acme/widgets ready']);
  assert.deepEqual(states(await scene.inbox({ everywhere: true })), ['acme/docs needsWork', 'acme/widgets ready']);

  const folder = temporaryFolder();
  const first = await scene.inbox({}, scene.clientIn(t, folder));
  assert.deepEqual([states(first), first.failed], [['acme/docs needsWork', 'acme/widgets ready'], false]);
  assert.match(first.note, /no GitHub repository here, so all of github\.com was searched/);
  assert.deepEqual([(await scene.inbox({}, scene.clientIn(t, folder))).requests.length, fs.readdirSync(folder)], [1, []]);
  if (process.platform !== 'win32') assert.equal(fs.statSync(path.join(scene.home, '.cache/review-reader/review-reader-cache')).mode & 0o777, 0o700);
});

test('a client with a small limit gets the first rows, and is told of the rest', async (t) => {
  const scene = await ManyPulls.open(t);
  scene.addUsual(60);
  const { client } = await connect(t, scene.host);
  const { content, isError } = await client.callTool({ name: 'reviewInbox', arguments: {} });
  const rows = JSON.parse(content[0].text);
  assert.ok(rows.length > 15 && rows.every(({ move }) => move === 'you') && Buffer.byteLength(content[0].text + content[1].text) < 8192 && !isError);
  assert.match(content[1].text, new RegExp(`${60 - rows.length} more rows are left out, of which ${40 - rows.length} are your move`));
});

test('on a terminal each row is one aligned line, under whose move it is', needsUnix, async (t) => {
  const scene = await ManyPulls.open(t);
  scene.addUsual(6);
  scene.add(10, { title: `請求書を分ける\u001b[2J ${'and more '.repeat(20)}` });
  const cli = await cliIn(t, scene);
  const { stdout, stderr, status } = await cli(['inbox'], { columns: 80, env: { NO_COLOR: '1' } });
  assert.deepEqual([status, stderr.includes('instructions')], [0, false]);
  assert.equal(stdout, `Your move
  #1   author    Change 1                      4 comments to answer
  #2   author    Change 2                      conflicts with its base
  #3   author    Change 3                      ready to merge
  #10  author    請求書を分ける and more and…  ready to merge
  #6   reviewer  Change 6                      your review is requested

Waiting for others
  #4   author    Change 4                      waits for maya
  #5   author    Change 5                      waits for a reply, waits for maya
`);
  const waited = await cli(['inbox', '--wait', '1']);
  assert.deepEqual([waited.status, JSON.parse(waited.stdout).length], [8, 7]);
  scene.github.addComment(scene.github.pulls[3], { body: 'Please split this.' });
  const woken = await cli(['inbox', '--wait', '600', '--text']);
  assert.deepEqual([woken.status, /^\* #4 .* 1 comment to answer$/m.test(woken.stdout)], [0, true]);
});
