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

function withoutTicket(status) {
  delete status.following?.ticket;
  return status;
}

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
  return { ...world, find, round, status: async (input) => withoutTicket((await host.run('status', input)).value) };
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
  assert.deepEqual(withoutTicket(spent).following, { rounds: 2, maxRounds: 2 });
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

test('any prose of a bot and any failed check spend the budget, and a person or a clean push does not', async (t) => {
  const { host, github, pull, round, status } = await withBot(t);
  const afterPush = async (work) => {
    pull.comments.length = 0;
    round(0);
    work();
    const { reasons, following } = await status();
    return [reasons[0]?.code, following.rounds];
  };
  const fail = () => github.setChecks(pull.headRefOid, [{ name: 'test', conclusion: 'FAILURE' }]);
  fail();
  assert.equal((await status({ follow: true, maxRounds: 1 })).following.rounds, 0, 'this head was pushed before');
  host.now += HOUR;
  assert.deepEqual(await afterPush(() => github.addComment(pull, { body: 'Add tests.' })), ['comments', 0]);
  assert.deepEqual(await afterPush(() => github.addComment(pull, { author: 'github-actions[bot]', body: 'I would split this.' })), ['comments', 1]);
  assert.deepEqual(await afterPush(fail), ['roundLimit', 2]);
  assert.equal((await afterPush(() => undefined))[1], 2);
});

test('only the answer to the call that asks has its ticket, also after a wait', async (t) => {
  const { host, github, pull } = await withBot(t);
  github.setChecks(pull.headRefOid, [{ ...runningNow('test'), startedAt: new Date(host.now).toISOString() }]);
  const ticket = async (input) => (await host.run('status', input)).value.following.ticket;
  const [first, second] = [await ticket({ follow: true }), await ticket({ follow: true, waitSeconds: 60 })];
  assert.match(`${first} ${second}`, /^(\w{20,}) (?!\1)\w{20,}$/);
  assert.deepEqual([await ticket({}), await ticket({ maxRounds: 3 })], [undefined, undefined]);
  assert.match((await host.run('stop', { pr: pull.url, ticket: second })).value.reason, /checksRunning/);
});

test('a person who requested changes is to be asked again once those are answered and pushed', async (t) => {
  const { host, github, pull, repository, round, status } = await withBot(t);
  github.addReview(pull, { author: 'maya', state: 'CHANGES_REQUESTED', commit: pull.headRefOid, body: 'Handle the empty cart.' });
  const codes = async (input) => (await status(input)).reasons.map(({ code }) => code).filter((code) => code !== 'checksExpected');
  await status({ follow: true });
  round(0);
  assert.deepEqual(await codes(), ['comments', 'changesRequested']);
  const [{ id }] = (await host.run('read', { unanswered: true })).value;
  await host.run('resolve', { items: [{ id, outcome: 'fixed', reply: 'Handled.' }] });
  assert.match((await status()).reasons[0].detail, /^The changes that maya requested are answered and pushed\. Ask them/);
  assert.deepEqual([await codes({ follow: false }), await codes({ follow: true })], [['changesRequested'], ['askAgain', 'changesRequested']]);
  repository.commit();
  assert.deepEqual(await codes(), ['unpushed', 'changesRequested']);
  github.push(pull, repository.head);
  await host.run('review', { scope: 'pr', reviewers: ['maya'] });
  assert.deepEqual(await codes(), ['changesRequested']);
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
  const { host, repository, status } = await withBot(t);
  await status({ follow: true });
  const file = journalFile(repository.path('.git'), 'following');
  const followed = () => JSON.parse(fs.readFileSync(file, 'utf8'));
  const inFork = 'https://github.com/maya/widgets/pull/7';
  fs.writeFileSync(file, JSON.stringify({ ...followed(), [inFork]: Object.values(followed())[0] }));
  await status({ follow: false, pr: 7 });
  assert.deepEqual(Object.values(followed()).map(({ until }) => Date.parse(until) > host.now), [true, false]);
  assert.equal(Object.keys(followed())[0], inFork);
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
