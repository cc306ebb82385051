// A bot finds something new after every push. A script that only does as the status says must come to an end.
// It runs the built command line, and git pushes to a bare repository.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { COPILOT_REVIEWER } from '../support/github-data.ts';
import { GitHub } from '../support/github.ts';
import { numbered, Repository, temporaryFolder } from '../support/repository.ts';
import { threadOn } from '../support/scenarios.ts';
import { cliIn, needsUnix } from '../support/terminal.ts';
import { withDiff } from '../support/text.ts';

const DEFERRED = 'Right, but optional, so left for later.';

/** The bot wants a further guard below the last one, and buries two more remarks in its review if they are nits. */
async function withTirelessBot(t, severity) {
  const repository = Repository.create({ 'README.md': '# Widgets\n' });
  const baseRefOid = repository.head;
  repository.commit({ 'cart.js': `${numbered(5)}guard(0);\n` });
  const remote = new Repository(path.join(temporaryFolder(), 'remote.git'));
  repository.git('init', '-q', '--bare', remote.root);
  repository.git('remote', 'set-url', '--push', 'origin', remote.root);
  repository.git('push', '-q', '-u', 'origin', 'main', 'topic');
  const github = await GitHub.start([], remote.root);
  t.after(github.stop);
  const pull = github.addPull({ number: 7, body: 'Adds a cart.', headRefName: 'topic', baseRefOid });
  let reviews = 0;
  github.intercept = () => {
    const commit = remote.git('rev-parse', 'topic');
    if (commit === pull.headRefOid) return;
    github.push(pull, commit);
    github.setChecks(commit, [{ name: 'test', conclusion: 'SUCCESS' }]);
    const body = withDiff(`Case ${reviews + 1} is not guarded.`, ` guard(${reviews});`, `+guard(${reviews + 1});`);
    github.addThread(pull, threadOn(repository, 'cart.js', 6 + reviews, { author: COPILOT_REVIEWER, body, copilotCodeReviewSeverity: severity }));
    const remarks = [1, 2].map((line) => `**cart.js:${line}**\n* Remark ${reviews}-${line} is about a name.\n`).join('');
    github.addReview(pull, { author: COPILOT_REVIEWER, commit, body: severity === 'LOW' ? `<details>\n<summary>Suppressed comments (2)</summary>\n\n${remarks}</details>` : '' });
    reviews++;
  };
  return { repository, github, pull };
}

async function followTheAdvice(t, world) {
  const cli = await cliIn(t, world);
  const run = async (args, stdin) => JSON.parse((await cli(args, { stdin })).stdout);
  const origins = [];
  let status = await run(['status', '--describe', '--follow', '--max-rounds', '2']);
  assert.equal(status.pr.description, 'Adds a cart.');
  for (let turn = 0; status.state === 'needsWork'; turn++) {
    assert.ok(turn < 10, 'the loop does not end');
    const isSpent = status.reasons.some(({ detail }) => detail.includes('without a push'));
    const comments = await run(['list', '--unanswered', '--context']);
    origins.push(comments.at(-1).origin);
    const fixed = comments.filter(({ hasPatch, severity }) => hasPatch && (!isSpent || severity === 'major'));
    if (fixed.length > 0) {
      await run(['apply', ...fixed.map(({ id }) => id)]);
      world.repository.commit();
      world.repository.git('push', '-q');
    }
    await run(['resolve', '--items', '-'], JSON.stringify(comments.map((c) => ({ id: c.id, reply: fixed.includes(c) ? 'Fixed.' : DEFERRED }))));
    status = await run(['status', '--follow']);
  }
  return { cli, status, origins };
}

test('it ends at `ready` by deferring nits', needsUnix, async (t) => {
  const world = await withTirelessBot(t, 'LOW');
  const { status, origins } = await followTheAdvice(t, world);
  assert.deepEqual([status.state, status.following.rounds, status.rounds], ['ready', 2, { count: 3, findings: [3, 3, 3], lines: { first: 6, now: 8 } }]);
  assert.deepEqual(origins, ['original', 'fix', 'fix']);
  assert.deepEqual(world.pull.reviewThreads.map(({ comments }) => comments[1].body), ['Fixed.', 'Fixed.', DEFERRED]);
  assert.deepEqual(world.pull.comments.map(({ body }) => [body.split(DEFERRED).length - 1, body.match(/finding on/g).length]), Array(3).fill([1, 2]));
});

test('it ends at `roundLimit` when each finding is major', needsUnix, async (t) => {
  const world = await withTirelessBot(t, 'HIGH');
  const { cli, status } = await followTheAdvice(t, world);
  assert.deepEqual([status.state, status.reasons[0].code, status.following.rounds], ['needsPerson', 'roundLimit', 4]);
  assert.equal(world.repository.git('rev-list', '--count', 'main..topic'), '5');
  const shown = await cli(['status', '--text']);
  assert.equal(shown.status, 3);
  assert.match(shown.stdout, /Rounds {5}5, with 1, 1, 1, 1, 1 findings by bots\n {11}the diff had 6 lines at the first, and has 10\nFollowing {2}4 of 2 rounds used/);
  assert.equal(JSON.parse((await cli(['status', '--no-follow'])).stdout).state, 'needsWork');
});
