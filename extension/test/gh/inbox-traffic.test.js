// What the inbox asks of GitHub, how it takes failures, and its wait.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VIEWER } from '../support/github-data.ts';
import { ManyPulls, pointsOf } from '../support/many-pulls.ts';

const MINUTE = 60_000;
const unknownIn = ({ rows }) => rows.filter(({ state }) => state === 'unknown').map(({ number }) => number);
const asksAbout = ({ variables }, number) => Object.entries(variables).some(([name, value]) => name.endsWith('number') && value === number);
const readsWhole = ({ query }) => query.includes('diffHunk');
const readIn = ({ requests }) => requests.filter(readsWhole).flatMap(({ variables }) => Object.keys(variables).filter((name) => name.endsWith('number')).map((name) => variables[name]));
const BAD_GATEWAY = { status: 502, body: 'Bad Gateway' };

async function withUsual(t, count) {
  const scene = await ManyPulls.open(t);
  scene.addUsual(count);
  return scene;
}

test('thirty take at most eight requests, then one, and only what has changed or is ten minutes old is read again', async (t) => {
  const scene = await withUsual(t, 30);
  const { github, host } = scene;
  for (const pull of github.pulls.slice(0, 2)) github.setChecks(pull.headRefOid, [{ name: 'test', conclusion: 'FAILURE' }]);
  const first = await scene.inbox();
  assert.deepEqual([first.rows.length, unknownIn(first), first.requests.length <= 8], [30, [], true]);
  const second = await scene.inbox({}, scene.clientIn(t, scene.repository.root));
  assert.deepEqual([second.rows, second.requests.length], [first.rows, 1]);

  host.now += 5 * MINUTE;
  const pull = (number) => github.pulls[number - 1];
  github.addToThread(pull(5).reviewThreads[0], { body: 'No, leave it, and add a test.' });
  pull(9).reviewThreads[0].isResolved = false;
  pull(10).mergeable = 'CONFLICTING';
  github.setChecks(pull(15).headRefOid, [{ name: 'test', status: 'IN_PROGRESS', startedAt: new Date(host.now).toISOString() }]);
  const third = await scene.inbox();
  const reasonsOf = (number) => third.rows.find((row) => row.number === number).reasons[0];
  assert.deepEqual([new Set(readIn(third)), [5, 9, 10, 15].map(reasonsOf)], [new Set([5, 9, 10, 15]), ['comments', 'comments', 'conflict', 'checksRunning']]);

  host.now += 5 * MINUTE;
  assert.equal(readIn(await scene.inbox()).length, 26);
});

test('one pull request that fails costs only its row, and is then read apart', async (t) => {
  const scene = await withUsual(t, 30);
  const { github } = scene;
  github.pulls[6].body = () => { throw Object.assign(new Error('Not yours.'), { type: 'FORBIDDEN' }); };
  github.intercept = (request) => readsWhole(request) && asksAbout(request, 14) ? BAD_GATEWAY : undefined;
  const first = await scene.inbox();
  assert.deepEqual([unknownIn(first), first.rows.length, first.failed], [[7, 14], 30, true]);
  assert.match(first.note, /The state of acme\/widgets#7, acme\/widgets#14 is unknown\. .*Not yours/);
  assert.ok(first.requests.length <= 16, String(first.requests.length));
  const second = await scene.inbox();
  assert.deepEqual([readIn(second), second.requests.length], [[14, 14, 14], 4], 'it is tried with smaller pages too');
  assert.deepEqual(readIn(await scene.inbox({ waitSeconds: 150 })), [14, 14, 14], 'a wait lets it rest');
  github.intercept = () => undefined;
  assert.deepEqual(unknownIn(await scene.inbox()), [7]);
});

test('failing batches do not become single requests', async (t) => {
  const scene = await withUsual(t, 30);
  scene.github.intercept = (request) => readsWhole(request) ? BAD_GATEWAY : undefined;
  const outage = await scene.inbox();
  assert.deepEqual([unknownIn(outage).length, outage.requests.length <= 14], [30, true], String(outage.requests.length));
  scene.github.intercept = (request) => readsWhole(request) ? { status: 403, headers: { 'retry-after': '60' }, body: { message: 'secondary rate limit' } } : undefined;
  const limited = await scene.inbox();
  assert.deepEqual([unknownIn(limited).length, limited.requests.filter(readsWhole).length], [30, 3]);
});

test('a failed search is never an empty inbox', async (t) => {
  const scene = await withUsual(t, 6);
  const { github, repository } = scene;
  const failing = (request) => request.query.includes('search(') ? { body: { data: null, errors: [{ message: 'Search is down.' }] } } : undefined;
  for (const intercept of [failing, () => BAD_GATEWAY, () => ({ body: { data: {} } })]) {
    github.intercept = intercept;
    const { rows, failed, note, requests } = await scene.inbox();
    assert.deepEqual([rows, failed, requests.length <= 12], [null, true, true], String(requests.length));
    assert.match(note, /The search for your pull requests in acme\/widgets failed/);
  }

  github.intercept = () => undefined;
  await scene.inbox();
  github.intercept = () => BAD_GATEWAY;
  const known = await scene.inbox();
  assert.deepEqual([unknownIn(known).length, known.failed, known.requests.length <= 4], [6, true, true], String(known.requests.length));

  github.intercept = () => undefined;
  repository.git('remote', 'set-url', 'origin', 'https://github.com/acme/secret.git');
  const unseen = await scene.inbox();
  assert.deepEqual([unseen.rows, unseen.failed], [null, true]);
  assert.match(unseen.note, /acme\/secret failed/);
});

test('a server that lacks a field is asked again without it, also for the queries beside that one', async (t) => {
  const scene = await withUsual(t, 6);
  const { rows } = await scene.inbox();
  const lack = { message: 'No such field', extensions: { code: 'undefinedField', typeName: 'PullRequest', fieldName: 'totalCommentsCount' } };
  scene.github.intercept = ({ query }) => query.includes('totalCommentsCount') ? { body: { errors: [lack] } } : undefined;
  const again = await scene.inbox();
  assert.deepEqual([again.rows, again.failed], [rows, false]);
  assert.equal((await scene.inbox()).requests.length, 1);
});

test('past 300, the note says what was left out', async (t) => {
  const scene = await ManyPulls.open(t);
  for (let number = 1; number <= 420; number++) scene.github.addPull({ number, headRefName: `b${number}`, ...number === 1 && { author: 'sam', reviewRequests: [VIEWER] } });
  scene.github.intercept = ({ query }) => query.includes('search(') ? undefined : { status: 401, body: { message: 'Bad credentials' } };
  const { rows, note } = await scene.inbox();
  assert.deepEqual([rows.length, rows.at(-1).number, rows[0].number], [300, 1, 122]);
  assert.match(note, /Only 300 pull requests are read, and at least 119 more were left out/);
});

test('an hour\'s wait on thirty idle pull requests costs fewer points than a status\'s, and ends with no news', async (t) => {
  const scene = await withUsual(t, 30);
  const start = scene.host.now;
  const pauses = [];
  let last = start;
  scene.host.onWake = () => { pauses.push(scene.host.now - last); last = scene.host.now; };
  const { rows, note, requests } = await scene.inbox({ waitSeconds: 3600 });
  assert.deepEqual([scene.host.now - start, rows.some(({ news }) => news), /Nothing new has become your move/.test(note)], [60 * MINUTE, false, true]);
  const points = requests.reduce((sum, request) => sum + pointsOf(request), 0);
  assert.ok(points <= 900 && requests.length <= 200 && Math.max(...pauses) <= MINUTE, `${points} points, ${requests.length} requests, ${Math.max(...pauses)} ms`);
});

test('a wait ends with news, and with nothing else', async (t) => {
  const scene = await withUsual(t, 6);
  const { github, host } = scene;
  const [needsWork, , ready, awaited, asked, toReview] = github.pulls;
  const wokenBy = async (...events) => {
    host.onWake = () => { events.shift()?.(); };
    const { rows } = await scene.inbox({ waitSeconds: 120 });
    assert.equal(events.length, 0);
    return rows.filter(({ news }) => news).map(({ number }) => number);
  };
  const outage = [() => { github.intercept = () => BAD_GATEWAY; }, () => { github.intercept = () => undefined; }];
  assert.deepEqual(await wokenBy(...outage, () => { ready.mergeable = 'UNKNOWN'; }, () => { ready.mergeable = 'MERGEABLE'; }), []);
  assert.deepEqual(await wokenBy(() => { needsWork.reviewThreads[0].isResolved = true; }, () => github.addComment(toReview, { body: 'Looks odd.' })), []);

  assert.deepEqual(await wokenBy(() => github.addToThread(asked.reviewThreads[0], { body: 'Yes, move it.' })), [5]);
  assert.deepEqual(await wokenBy(() => github.addToThread(needsWork.reviewThreads[1], { body: 'And the next line too.' })), [1]);
  assert.deepEqual(await wokenBy(() => { awaited.reviewDecision = 'APPROVED'; }), [4]);
  assert.deepEqual(await wokenBy(() => scene.add(7, { author: 'sam', reviewRequests: [VIEWER] })), [7]);

  github.addComment(ready, { body: 'Wait, this breaks the export.' });
  const before = host.now;
  assert.deepEqual([await wokenBy(), host.now], [[3], before], 'what comes between two calls is not lost');
});
