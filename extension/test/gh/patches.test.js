// Applying the `diff` blocks that bots give. Which blocks fit is tested in core/anchor/patch.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { COPILOT_REVIEWER } from '../support/github-data.ts';
import { numbered } from '../support/repository.ts';
import { threadOn, withPull } from '../support/scenarios.ts';
import { suggest, withDiff } from '../support/text.ts';

const line = (n) => `const value${n} = compute(${n});`;
const mend = (n) => withDiff(`Mend ${n}.`, ` ${line(n - 1)}`, `-${line(n)}`, `+\tmended(${n});`, ` ${line(n + 1)}`);
const read = async (host, input) => (await host.run('read', input)).value;
const apply = async (host, comments) => (await host.run('apply', { ids: comments.map(({ id }) => id) })).value;
const statuses = async (host, comments) => (await apply(host, comments)).map(({ status }) => status);

test('patches are applied where their code is now, keep the line ends, and are applied once', async (t) => {
  const original = `\uFEFF${numbered(30)}`.replaceAll('\n', '\r\n');
  const buried = `<details>\n<summary>Suppressed comments (1)</summary>\n\n**a.js:25**\n* ${withDiff('Drop it.', `-${line(25)}`)}\n</details>`;
  const { host, repository } = await withPull(t, (r) => ({
    headRefOid: r.head,
    reviewThreads: [threadOn(r, 'a.js', 5, mend(5)), threadOn(r, 'a.js', 6, mend(6)), threadOn(r, 'a.js', [10, 20], withDiff('Check it.', ` ${line(12)}`, '+check();'))],
    reviews: [{ author: COPILOT_REVIEWER, commit: r.head, body: buried }],
  }), { files: { 'a.js': original } });
  const edit = (text) => text.replace(line(2), `${line(2)}\r\n// new`).replace('compute(18)', 'compute(18, 0)');
  repository.edit('a.js', edit);
  const comments = await read(host);
  assert.deepEqual(comments.map(({ hasPatch, body }) => [hasPatch, body.includes('```diff')]), Array(4).fill([true, true]));
  assert.deepEqual((await read(host, { brief: true })).map(({ hasPatch }) => hasPatch), Array(4).fill(true));
  assert.deepEqual((await host.run('view')).value.items.map(({ actions }) => actions.at(-1)), Array(4).fill('apply'));

  const patched = edit(original).replace(line(5), '\tmended(5);').replace(line(6), '\tmended(6);').replace(line(12), `${line(12)}\r\ncheck();`).replace(`${line(25)}\r\n`, '');
  assert.deepEqual([await statuses(host, comments), repository.read('a.js')], [Array(4).fill('applied'), patched]);
  assert.deepEqual([await statuses(host, comments), repository.read('a.js')], [Array(4).fill('alreadyApplied'), patched]);
  assert.deepEqual((await read(host)).map(({ hasPatch, applied }) => [hasPatch, applied]), Array(4).fill([undefined, true]));

  repository.edit('a.js', (text) => text.replace('check();', 'check( );')); // as a formatter would
  assert.match((await apply(host, [comments[2]]))[0].message, /applied before/);
});

test('a block that does not fit has no `hasPatch`, and is refused with the reason', async (t) => {
  const cases = [
    [withDiff('Elided.', `-${line(1)}`, '+guard();', '+// ...'), /ellipsis/],
    [withDiff('Missing.', '-never();', '+ever();'), /not in the file/],
    [withDiff('Twice.', '-again();', '+once();'), /more than once/],
    [mend(20), /does not overlap/],
    [`${mend(5)}\n\n${mend(5)}`, /several `diff` blocks/],
  ];
  const text = `${numbered(30)}again();\nagain();\n`;
  const { host, repository } = await withPull(t, (r) => ({ reviewThreads: cases.map(([body], i) => threadOn(r, 'a.js', i + 1, body)) }), { files: { 'a.js': text } });
  const comments = await read(host);
  assert.deepEqual(comments.filter(({ hasPatch }) => hasPatch), []);
  for (const [i, { message }] of (await apply(host, comments)).entries()) assert.match(message, cases[i][1]);
  assert.equal(repository.read('a.js'), text);
});

test('a suggestion comes first, and its guards hold for a patch', async (t) => {
  const { host, pull, repository } = await withPull(t, (r) => ({ reviewThreads: [
    threadOn(r, 'a.js', 3, suggest(mend(3), 'suggested();')), threadOn(r, 'a.js', 3, mend(3)),
    threadOn(r, 'a.js', 10, { body: mend(10), author: 'drifter', authorAssociation: 'NONE' }), threadOn(r, 'a.js', 20, mend(20)),
  ] }));
  const comments = await read(host);
  assert.deepEqual(comments.map(({ hasPatch }) => hasPatch), [undefined, true, true, true]);
  pull.reviewThreads[3].comments[0].body = mend(20).replace('mended', 'swapped');
  const [, ...refused] = await apply(host, comments);
  for (const [i, why] of [/overlaps/, /`untrusted`/, /changed since you read it/].entries()) assert.match(refused[i].message, why);
  assert.equal(repository.read('a.js'), numbered(30).replace(line(3), 'suggested();'));
});

test("a quote of the change is no patch, nor is a block for the root's file of the same name", async (t) => {
  const { host } = await withPull(t, (r) => ({ reviewThreads: [
    threadOn(r, 'web/a.js', 5, withDiff('This is unsafe:', '-safe();', `+${line(5)}`)),
    threadOn(r, 'web/a.js', 9, withDiff('Like this:', '--- a/a.js', '+++ b/a.js', `-${line(9)}`, '+mended();')),
    threadOn(r, 'web/a.js', 12, withDiff('Or this:', '--- a/web/a.js', '+++ b/web/a.js', `-${line(12)}`, '+mended();')),
  ] }), { files: { 'web/a.js': numbered(30) } });
  const comments = await read(host);
  assert.deepEqual(comments.map(({ hasPatch, applied }) => [hasPatch, applied]), [[undefined, undefined], [undefined, undefined], [true, undefined]]);
  const [quote, other, own] = await apply(host, comments);
  assert.deepEqual([/proposes no change/.test(quote.message), /for another file/.test(other.message), own.status], [true, true, 'applied']);
});

test('a suggestion that only adds the final newline adds it', async (t) => {
  const { host, repository } = await withPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 2, suggest('End it.', 'run();'))] }), { files: { 'a.js': 'go();\r\nrun();' } });
  const comments = await read(host);
  for (const status of ['applied', 'alreadyApplied']) assert.deepEqual([await statuses(host, comments), repository.read('a.js')], [[status], 'go();\r\nrun();\r\n']);
});

test("the newest suggestion in a thread is applied, with its own author's trust", async (t) => {
  const { host, github, pull, repository } = await withPull(t, (r) => ({ reviewThreads: [
    threadOn(r, 'a.js', 1, suggest('So.', 'first();'), { replies: [{ author: 'drifter', authorAssociation: 'NONE', body: suggest('Or so.', 'stray();') }] }),
  ] }));
  const comments = await read(host);
  assert.deepEqual(comments.map(({ suggestion, suggestedBy, untrusted }) => [suggestion, suggestedBy, untrusted]), [['stray();', 'drifter', undefined]]);
  assert.deepEqual(await statuses(host, comments), ['refused']);
  github.addToThread(pull.reviewThreads[0], { author: 'lee', body: suggest('Better.', 'third();') });
  assert.deepEqual(await statuses(host, comments), ['refused'], 'it has not been read');
  assert.deepEqual([await statuses(host, comments), repository.read('a.js').split('\n')[0]], [['applied'], 'third();']);
});
