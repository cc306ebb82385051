// Threads are resolved many at a time, and each item still has an outcome of its own.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { threadOn, withPull } from '../support/scenarios.ts';

const TWIN = { author: 'helper[bot]', body: 'This call can throw, and the error is lost.' };

/** `items` has one for each comment that a read returns. */
async function withThreads(t, count, more = () => []) {
  const world = await withPull(t, (r) => ({ reviewThreads: [...more(r), ...Array.from({ length: count }, (_, i) => threadOn(r, 'a.js', 30, `Point ${i}.`))] }));
  const { value: comments } = await world.host.run('read');
  return {
    ...world, comments, items: comments.map(({ id }) => ({ id })),
    resolve: async (items, caller) => (await world.host.run('resolve', { items }, caller)).value,
    resolved: () => world.pull.reviewThreads.map(({ isResolved }) => isResolved),
    onMutation: (change) => { world.github.intercept = ({ query }, answer) => query.startsWith('mutation') ? change(answer) : undefined; },
  };
}
const statuses = (outcomes) => outcomes.map(({ status }) => status);
const all = (count, value) => Array(count).fill(value);

test('60 threads are resolved in four writes, and reopened in four', async (t) => {
  const { github, items, resolve, resolved } = await withThreads(t, 60);
  assert.deepEqual([statuses(await resolve(items)), resolved(), github.writes.length], [all(60, 'resolved'), all(60, true), 4]);
  const outcomes = await resolve(items.map(({ id }) => ({ id, reopen: true })));
  assert.deepEqual([statuses(outcomes), resolved(), github.writes.length], [all(60, 'reopened'), all(60, false), 8]);
});

test('items with replies share their resolves, and a failed reply keeps its thread out', async (t) => {
  const { github, items, resolve, resolved } = await withThreads(t, 20);
  github.intercept = ({ body }) => body.body === 'Done 3.' ? { status: 422, body: { message: 'No.' } } : undefined;
  const outcomes = await resolve(items.map(({ id }, i) => ({ id, reply: `Done ${i}.` })));
  assert.deepEqual([statuses(outcomes), resolved(), github.writes.length], [all(20, 'resolved').with(3, 'failed'), all(20, true).with(3, false), 22]);
});

test('an error, a gap and an open thread in one answer each fail their own item', async (t) => {
  const { items, resolve, onMutation } = await withThreads(t, 5);
  onMutation(async (answer) => {
    const { data } = (await answer()).body;
    const [, refused, missing, open] = Object.keys(data);
    const errors = [{ type: 'FORBIDDEN', path: [refused], message: 'Not this one.' }];
    return { body: { data: { ...data, [refused]: null, [missing]: undefined, [open]: { thread: { isResolved: false } } }, errors } };
  });
  const outcomes = await resolve(items);
  assert.deepEqual(outcomes.map(({ success, resolved }) => success || resolved), [true, false, false, false, true]);
  assert.match(outcomes[1].message, /^Failed: [^:]*lacks the permission.*Not this one/);
  assert.match(outcomes[2].message, /not certain/);
  assert.match(outcomes[3].message, /left the thread open/);
});

test('a batch whose answer is lost is uncertain, and is not sent again', async (t) => {
  const { github, items, resolve, onMutation } = await withThreads(t, 3);
  onMutation(async (answer) => await answer() && { status: 504, body: '' });
  for (const { status, message } of await resolve(items)) assert.match(`${status} ${message}`, /^failed .*may have been resolved.*Repeating this call is safe/);
  assert.deepEqual([statuses(await resolve(items)), github.writes.length], [all(3, 'alreadyResolved'), 1]);
});

test('a rate limit in the middle of a batch keeps what was done, and stops the next batch', async (t) => {
  const { github, items, resolve, onMutation } = await withThreads(t, 40);
  onMutation(async (answer) => {
    const [first] = Object.entries((await answer()).body.data);
    return { body: { data: Object.fromEntries([first]), errors: [{ type: 'RATE_LIMITED', message: 'Slow down.' }] } };
  });
  const outcomes = await resolve(items);
  assert.deepEqual([statuses(outcomes), github.writes.length], [all(40, 'failed').with(0, 'resolved'), 1]);
  for (const { message } of outcomes.slice(1)) assert.match(message, /^Failed: GitHub's rate limit/);
});

test('twins go in a batch before their comment, and once even if an item names them', async (t) => {
  const { github, pull, comments, items, resolve, resolved } = await withThreads(t, 2, (r) => all(3, threadOn(r, 'a.js', 4, TWIN)));
  const outcomes = await resolve([...items, { id: comments[0].also[0].id }]);
  assert.deepEqual([statuses(outcomes), resolved()], [[...all(3, 'resolved'), 'alreadyResolved'], all(5, true)]);
  const [first, ...others] = pull.reviewThreads.map(({ id }) => id);
  assert.deepEqual(github.writes.map(({ variables }) => Object.values(variables).sort()), [others.sort(), [first]]);
});

test('items about one thread keep their order, and a plain comment follows the resolves before it', async (t) => {
  const { github, items: [one, two], resolve, resolved } = await withThreads(t, 2);
  const outcomes = await resolve([one, one, { ...one, reopen: true }, two, { reply: 'Please look again.' }]);
  assert.deepEqual([statuses(outcomes), resolved()], [['resolved', 'alreadyResolved', 'reopened', 'resolved', 'replied'], [false, true]]);
  assert.match(github.writes.at(-1).query, /addComment/);
});

test('no batch begins after the time is up, or after a cancellation', async (t) => {
  const { host, github, items, resolve, resolved, onMutation } = await withThreads(t, 50);
  host.now = Date.now();
  onMutation(() => { host.now += 1000; });
  const outcomes = await resolve(items, { options: { stopAt: host.now + 500 } });
  assert.deepEqual(statuses(outcomes), [...all(15, 'resolved'), ...all(35, 'notAttempted')]);

  const cancel = new AbortController();
  onMutation(() => cancel.abort());
  await resolve(items, { signal: cancel.signal }).catch(() => undefined);
  await resolve([items[0]]); // it begins once the cancelled call has ended
  assert.deepEqual([github.writes.length, resolved().filter(Boolean).length], [2, 30]);
});
