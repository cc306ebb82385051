// Rounds, and the budget of an agent that follows a pull request. The verdicts are tested in core/rules/readiness.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { journalFile } from '../../system/places.ts';
import { runningNow } from '../support/github-checks.ts';
import { numbered } from '../support/repository.ts';
import { threadOn, withPushedPull } from '../support/scenarios.ts';
import { addWorktree } from '../support/worktrees.ts';

const HOUR = 3600_000;

async function withBot(t) {
  const world = await withPushedPull(t);
  const { host, github, pull, repository } = world;
  host.now = github.now + HOUR;
  const find = (count = 1) => {
    for (let i = 0; i < count; i++) github.addThread(pull, threadOn(repository, 'a.js', i + 1, { author: 'claude[bot]', body: `Point ${pull.reviewThreads.length}.` }));
  };
  const round = (count) => {
    repository.edit('new.js', (text) => `${text}more();\n`);
    github.push(pull, repository.commit());
    find(count);
  };
  return { ...world, find, round, status: async (input) => (await host.run('status', input)).value };
}

test('rounds count the commits with findings, and what a merge of the base brings in is no growth', async (t) => {
  const { github, pull, repository, find, round, status } = await withBot(t);
  find(3);
  for (let i = 0; i < 10; i++) round(i === 9 ? 2 : 1);
  repository.git('checkout', '-q', 'main');
  pull.baseRefOid = repository.commit({ 'big.js': numbered(500) });
  repository.git('checkout', '-q', 'topic');
  repository.git('merge', '-q', '--no-edit', 'main');
  github.push(pull, repository.head);
  const { rounds, following, state } = await status();
  assert.deepEqual(rounds, { count: 11, findings: [1, 1, 1, 1, 1, 1, 1, 1, 1, 2], lines: { first: 1, now: 11 } });
  assert.deepEqual([following, state], [undefined, 'needsWork'], 'nobody who does not follow is limited');

  pull.additions = pull.deletions = 0; // as for a diff that is too large for GitHub
  for (const thread of pull.reviewThreads.slice(0, 3)) thread.comments[0].originalCommit = github.commits.commit('e'.repeat(40));
  assert.deepEqual((await status()).rounds.lines, { now: 11 });
});

test('the count starts at following, in every worktree, and neither asking again nor a deleted finding restarts it', async (t) => {
  const world = await withBot(t);
  const { host, pull, find, round, status } = world;
  find();
  assert.match((await host.run('status', { maxRounds: 3 })).note, /`maxRounds` has no effect without `follow`/);
  assert.deepEqual((await status({ follow: true })).following, { rounds: 0, maxRounds: 5 });
  find();
  round();
  assert.deepEqual((await status({ follow: true, maxRounds: 2 })).following, { rounds: 1, maxRounds: 2 });
  assert.doesNotMatch((await status()).reasons[0].detail, /budget/);
  pull.reviewThreads.length = 0;
  round();
  const spent = (await Object.assign(addWorktree(t, world).host, { now: host.now }).run('status', { follow: true })).value;
  assert.deepEqual(spent.following, { rounds: 2, maxRounds: 2 });
  assert.match(spent.reasons[0].detail, /fix only people's comments and what is `major` or worse, and decline or defer the rest without a push/);

  round();
  round();
  const { state, reasons: [limit, comments] } = await status();
  assert.deepEqual([state, limit.code, limit.ids.length, comments.code], ['needsPerson', 'roundLimit', 3, 'comments']);
  assert.doesNotMatch(comments.detail, /fix only/);
  assert.equal((await host.run('view')).value.bar.text, '3 unanswered · too many rounds');
  const free = await status({ follow: false });
  assert.deepEqual([free.state, free.following, (await status({ follow: true })).following], ['needsWork', undefined, { rounds: 0, maxRounds: 5 }]);
});

test('a bot that reviews in prose spends the budget, and one that reports does not', async (t) => {
  const { github, pull, round, status } = await withBot(t);
  const afterPush = async (author, body) => {
    round(0);
    github.addComment(pull, { author, body });
    const { state, following } = await status();
    return [state, following.rounds];
  };
  await status({ follow: true, maxRounds: 1 });
  assert.deepEqual(await afterPush('claude[bot]', 'The total at `new.js:2` can be NaN.'), ['needsWork', 1]);
  assert.deepEqual(await afterPush('github-actions[bot]', 'The preview is ready.'), ['needsWork', 1]);
  assert.deepEqual(await afterPush('claude[bot]', 'The guard at `new.js:4` comes too late.'), ['needsPerson', 2]);
});

test('it lasts four hours from the last asking', async (t) => {
  const { host, status } = await withBot(t);
  const after = async (hours, input) => {
    host.now += hours * HOUR;
    return (await status(input)).following !== undefined;
  };
  assert.deepEqual([await after(0, { follow: true }), await after(3, { follow: true }), await after(3.9), await after(0.2)], [true, true, true, false]);
});

test('it can be ended while GitHub is down, but not begun, and the later looks of a wait do not bring it back', async (t) => {
  const world = await withBot(t);
  const { host, github, pull, repository, status } = world;
  await status({ follow: true });
  github.intercept = () => ({ status: 401, body: { message: 'Bad credentials' } });
  assert.match((await host.run('status', { follow: false })).note, /following has ended all the same/);
  assert.match((await host.run('status', { follow: true })).note, /Following has not begun, as the pull request could not be read/);
  github.intercept = () => undefined;
  assert.equal((await status()).following, undefined);

  github.setChecks(pull.headRefOid, [{ ...runningNow('test'), startedAt: new Date(host.now).toISOString() }]);
  host.onWake = () => fs.rmSync(journalFile(repository.path('.git'), 'following'), { force: true });
  const waited = await status({ follow: true, waitSeconds: 60 });
  assert.deepEqual([waited.state, waited.following], ['waiting', undefined]);
});

test('ending it while GitHub is down ends only this worktree\'s, or that of the pull request that is named', async (t) => {
  const world = await withBot(t);
  const { host, github, status } = world;
  const elsewhere = Object.assign(addWorktree(t, world).host, { now: host.now });
  const outlasts = async (caller, input) => {
    await status({ follow: true });
    github.intercept = () => ({ status: 401, body: { message: 'Bad credentials' } });
    await caller.run('status', { follow: false, ...input });
    github.intercept = () => undefined;
    return (await status()).following !== undefined;
  };
  assert.deepEqual([await outlasts(elsewhere), await outlasts(host, { pr: 8 }), await outlasts(elsewhere, { pr: 7 })], [true, true, false]);
  const [others, ours] = ['https://github.com/acme/gadgets/pull/7', 'https://github.com/Acme/Widgets/pull/7'];
  assert.deepEqual([await outlasts(host, { pr: others }), await outlasts(host, { pr: ours })], [true, false]);
});

test("ending it for another repository's pull request of the same number ends nothing here", async (t) => {
  const { host, status } = await withBot(t);
  await status({ follow: true });
  await host.run('status', { follow: false, pr: 'https://github.com/acme/gadgets/pull/7' });
  assert.ok((await status()).following);
});

test('a bare number ends only the following of the pull request that it turns out to name', async (t) => {
  const { repository, status } = await withBot(t);
  await status({ follow: true });
  const file = journalFile(repository.path('.git'), 'following');
  const followed = () => JSON.parse(fs.readFileSync(file, 'utf8'));
  const inFork = 'https://github.com/maya/widgets/pull/7';
  fs.writeFileSync(file, JSON.stringify({ ...followed(), [inFork]: Object.values(followed())[0] }));
  await status({ follow: false, pr: 7 });
  assert.deepEqual(Object.keys(followed()), [inFork]);
});

test('the note speaks of following only when a wish has had no effect', async (t) => {
  const { host, pull } = await withBot(t);
  const note = async (input) => (await host.run('status', input)).note ?? '';
  assert.doesNotMatch(await note({}), /follow/i);
  assert.doesNotMatch(await note({ follow: true, maxRounds: 100 }), /follow/i);
  await note({ follow: false });
  pull.state = 'CLOSED';
  assert.match(await note({ follow: true, pr: 7 }), /Following has not begun, as there is no open pull request/);
});

test('it does not begin on a part of the comments, whose other rounds would later pass for new', async (t) => {
  const { github, find, status } = await withBot(t);
  find();
  await status();
  github.intercept = async (_, answer) => ({ body: { ...(await answer()).body, errors: [{ path: ['repository', 'pullRequest', 'reviews'], message: 'Something went wrong' }] } });
  const { state, pr, following } = await status({ follow: true });
  assert.deepEqual([state, pr.number, following], ['unknown', 7, undefined]);
});

test('a journal that cannot keep it says so', async (t) => {
  const { host, repository, status } = await withBot(t);
  await status({ follow: true });
  fs.writeFileSync(journalFile(repository.path('.git'), 'following'), '{"half');
  assert.match((await host.run('status', { follow: true })).note, /following\.json is damaged/);
  fs.writeFileSync(journalFile(repository.path('.git'), 'following'), '{"half');
  assert.match((await host.run('status', { follow: false })).note, /following\.json is damaged/);
  await assert.rejects(host.run('status', { follow: true, maxRounds: 101 }), /`maxRounds` must be at most 100/);
});
