// What stays on show while GitHub hangs, fails or limits the rate, and what goes at once.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Loop } from '../../view/loop.ts';
import { threadOn, withPushedPull } from '../support/scenarios.ts';

const DOWN = { status: 500, body: { message: 'Down.' } };
const LIMITED = { status: 403, headers: { 'retry-after': '900' }, body: { message: 'You have exceeded a secondary rate limit.' } };

const lineOf = ({ bar, items }) => [bar?.text ?? 'no bar', ...items.map(({ place }) => place)].join(', ');

async function withLoop(t) {
  const world = await withPushedPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 3, 'Why?')] }));
  const viewer = { asks: true, shown: [], asksGitHub: () => viewer.asks, hasFocus: () => false, show: (view) => viewer.shown.push(lineOf(view)), onCheckout() {}, log() {} };
  const loop = new Loop(world.host.toolbox, viewer);
  t.after(() => loop.dispose());
  async function shows(line) {
    for (let i = 0; i < 1000 && lineOf(loop.view) !== line; i++) await sleep(20);
    assert.equal(lineOf(loop.view), line);
  }
  const refresh = (line) => {
    loop.refresher.soon();
    return shows(line);
  };
  await refresh('1 unanswered · needs work, a.js:3');
  return { ...world, loop, viewer, shows, refresh };
}

/** Holds every request until `release` is called. */
function hang(github) {
  const hanging = {};
  const released = new Promise((resolve) => { hanging.release = resolve; });
  hanging.arrived = new Promise((resolve) => { github.intercept = () => { resolve(); return released; }; });
  return hanging;
}

test('comments follow edits while a refresh hangs, and stay after it has failed', async (t) => {
  const { github, repository, loop, shows } = await withLoop(t);
  const hanging = hang(github);
  loop.refresher.soon();
  await hanging.arrived;
  repository.edit('a.js', (text) => `// new\n${text}`);
  loop.placeSoon(0);
  await shows('1 unanswered · needs work, a.js:4');
  hanging.release(DOWN);
  await shows('Review could not be read, a.js:4');
  repository.edit('a.js', (text) => `// new\n${text}`);
  loop.placeSoon(0);
  await shows('Review could not be read, a.js:5');
  assert.match(loop.view.problem, /HTTP 500.*shown as it was at \d/);
});

test('a placing does not make a pull request ready by the mere passing of time', async (t) => {
  const { github, repository, pull, host, loop, viewer, refresh } = await withLoop(t);
  github.now = Date.now();
  pull.reviewThreads[0].isResolved = true;
  github.setChecks(repository.head, [{ name: 'test', conclusion: 'SUCCESS' }]);
  repository.gitAt(Date.now(), 'commit', '-q', '--allow-empty', '-m', 'More');
  github.push(pull, repository.head);
  await refresh('0 unanswered · waiting, a.js:3');
  host.now = Date.now() + 3600_000;
  viewer.shown.length = 0;
  loop.placeSoon(0);
  while (viewer.shown.length === 0) await sleep(20);
  assert.deepEqual(viewer.shown, ['0 unanswered · waiting, a.js:3']);
});

test('another branch takes all away at once, and a refresh that was under way brings nothing back', async (t) => {
  const { github, repository, loop, viewer, shows } = await withLoop(t);
  const hanging = hang(github);
  loop.refresher.soon();
  await hanging.arrived;
  repository.git('checkout', '-q', 'main');
  viewer.shown.length = 0;
  await loop.look();
  assert.equal(lineOf(loop.view), 'Reading the review');
  hanging.release();
  await shows('0 unanswered · no pull request');
  assert.deepEqual([...new Set(viewer.shown)], ['Reading the review', '0 unanswered · no pull request']);
});

test('a failed refresh keeps nothing of another branch or detached commit, even if no event told of the change', async (t) => {
  const { github, repository, refresh } = await withLoop(t);
  for (const [from, to] of [['topic', 'main'], [repository.head, `${repository.head}~`]]) {
    github.intercept = () => undefined;
    repository.git('checkout', '-q', from);
    await refresh('1 unanswered · needs work, a.js:3');
    github.intercept = () => DOWN;
    repository.git('checkout', '-q', to);
    await refresh('Review could not be read');
  }
});

test('under a rate limit another branch and `never` still take all away, with no request', async (t) => {
  const { github, repository, loop, viewer, refresh } = await withLoop(t);
  github.intercept = () => LIMITED;
  await refresh('Review could not be read, a.js:3');
  github.requests.length = 0;
  repository.git('checkout', '-q', 'main');
  await loop.look();
  assert.equal(lineOf(loop.view), 'Review could not be read');
  assert.match(loop.view.problem, /rate limit.*next try is at \d/);
  await assert.rejects(loop.fetchLogs(), /rate limit/);
  viewer.asks = false;
  await loop.look();
  await sleep(1000);
  assert.deepEqual([lineOf(loop.view), github.requests], ['no bar', []]);
});

test('a remote that goes or comes is noticed', async (t) => {
  const { repository, loop, shows } = await withLoop(t);
  repository.git('remote', 'remove', 'origin');
  await loop.look();
  await shows('no bar');
  repository.git('remote', 'add', 'origin', 'https://github.com/acme/widgets.git');
  await loop.look();
  await shows('1 unanswered · needs work, a.js:3');
});

test('annotations stay when only their request fails, beside what is new', async (t) => {
  const { github, repository, pull, loop, refresh } = await withLoop(t);
  const [run] = github.setChecks(repository.head, [{ name: 'test', conclusion: 'FAILURE', annotations: [{ path: 'a.js', line: 5, message: 'Unused.' }] }]);
  await refresh('1 unanswered · needs work, a.js:3, a.js:5, test');
  github.addThread(pull, threadOn(repository, 'a.js', 7, 'And here?'));
  await refresh('2 unanswered · needs work, a.js:3, a.js:7, a.js:5, test');
  github.intercept = ({ query }) => query.includes('query FailedRuns') ? DOWN : undefined;
  run.title = 'Changed, so that it is asked about again';
  github.addThread(pull, threadOn(repository, 'a.js', 9, 'And there?'));
  await refresh('3 unanswered · needs work, a.js:3, a.js:7, a.js:9, a.js:5, test');
  assert.match(loop.view.problem, /annotations.*incomplete/);
});

test('threads stay when a later page of them fails', async (t) => {
  const { github, repository, pull, loop, refresh } = await withLoop(t);
  for (let i = 0; i < 100; i++) github.addThread(pull, threadOn(repository, 'a.js', 3, `Why ${i}?`));
  const places = ', a.js:3'.repeat(101);
  await refresh(`101 unanswered · needs work${places}`);
  github.intercept = ({ query }) => query.includes('query NextPage') ? DOWN : undefined;
  await refresh(`Review could not be read${places}`);
  assert.match(loop.view.problem, /incomplete.*HTTP 500.*shown as it was/);
});
