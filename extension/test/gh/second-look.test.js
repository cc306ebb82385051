// The report for a reviewer, in a clone that has neither the commit that they reviewed nor the head.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { GitHub } from '../support/github.ts';
import { VIEWER } from '../support/github-data.ts';
import { Headless } from '../support/headless.ts';
import { connect } from '../support/mcp.ts';
import { numbered, Repository, temporaryFolder } from '../support/repository.ts';
import { threadOn } from '../support/scenarios.ts';
import { cliIn, needsUnix } from '../support/terminal.ts';

const HELPER = 'function makeCart(items) {\n  const cart = new Cart();\n  for (const item of items) cart.add(item);\n  return cart;\n}\n';
const TESTS = 'test(\'adds up\', () => {\n  const sum = total([1, 2]);\n  expect(sum).toBe(3);\n});\n';
const withLine = (number, words) => (text) => text.replace(`compute(${number})`, words);

async function reviewed(t) {
  const author = Repository.create({ 'a.js': numbered(40), 'old.js': numbered(20, 'old'), 'README.md': 'Widgets.\n' });
  const repository = new Repository(path.join(temporaryFolder(), 'clone'));
  author.git('clone', '-q', '--no-local', '--single-branch', '--branch=main', author.root, repository.root);
  repository.git('remote', 'set-url', 'origin', 'https://github.com/acme/widgets.git');
  for (const number of [5, 20, 35]) author.edit('a.js', withLine(number, `reviewed(${number})`));
  author.edit('old.js', withLine(3, 'reviewed(3)'));
  const commit = author.commit({ 'cart.test.js': `import { total } from './a.js';\n\n${HELPER}` });

  const github = await GitHub.start([], author.root);
  t.after(github.stop);
  const point = (file, line, body, fields) => threadOn(author, file, line, { author: VIEWER, body }, fields);
  const pull = github.addPull({
    number: 7, title: 'Add a cart', author: 'sam', headRefName: 'topic', headRefOid: commit, baseRefOid: author.git('rev-parse', 'main'),
    reviews: [{ author: VIEWER, body: '', state: 'CHANGES_REQUESTED', commit }], reviewDecision: 'CHANGES_REQUESTED',
    reviewThreads: [
      point('a.js', 5, 'This can overflow.', { isResolved: true, replies: [{ author: 'sam', body: 'Clamped now.' }] }),
      point('cart.test.js', 4, 'Nothing uses this helper.'), point('old.js', 3, 'Name this.'), threadOn(author, 'a.js', 20, 'Not the user\'s point.'),
    ],
  });
  const moveBase = (change) => {
    author.git('checkout', '-q', 'main');
    change();
    pull.baseRefOid = author.commit();
    author.git('checkout', '-q', 'topic');
  };
  const host = new Headless(t, [repository.root], { env: github.env });
  const look = (input) => host.run('report', { pr: 7, mine: true, ...input });
  return { author, repository, github, pull, host, commit, moveBase, look, push: () => { github.push(pull, author.head); } };
}

/** The base gains lines and renames a file. The author rebases, meets two points, and force-pushes one commit. */
async function afterAForcePush(t) {
  const scene = await reviewed(t);
  const { author } = scene;
  scene.moveBase(() => {
    author.edit('a.js', (text) => `// by the base\n// by the base too\n${text}`);
    author.git('mv', 'old.js', 'new.js');
  });
  author.git('rebase', '-q', 'main');
  author.edit('a.js', (text) => text.replace('reviewed(5)', 'clamp(reviewed(5))'));
  author.edit('cart.test.js', (text) => text.replace(HELPER, TESTS));
  author.git('commit', '-q', '--amend', '--no-edit', '-a');
  scene.push();
  return scene;
}

test('after a force push it has what became of each of the user\'s points, and only the author\'s lines', async (t) => {
  const { look, repository, commit, github, pull, author } = await afterAForcePush(t);
  github.addReview(pull, { author: VIEWER, body: 'Half written.', state: 'PENDING', commit: author.head });
  repository.write({ 'a.js': 'The reviewer\'s own work.\n' });
  const before = [repository.git('for-each-ref'), repository.git('status', '--porcelain'), repository.git('count-objects', '-v')];
  const { value: { items, sinceReview }, failed } = await look();

  assert.deepEqual([failed, items.map(({ file, line, resolved, reply, change }) => [file, line, change.where, resolved, reply])], [false, [
    ['new.js', 3, 'elsewhere', false, undefined], ['a.js', 7, 'atLines', true, 'Clamped now.'], ['cart.test.js', 3, 'atLines', false, undefined],
  ]]);
  assert.deepEqual(items[2].change, { where: 'atLines', deleted: true, diff: HELPER.trimEnd().replace(/^/gm, '- ') });
  assert.deepEqual([sinceReview.commit, sinceReview.files], [commit, [{ path: 'a.js', additions: 1, deletions: 1 }, { path: 'cart.test.js', additions: 4, deletions: 5 }]]);
  assert.ok(sinceReview.diff.startsWith(`--- a/a.js
+++ b/a.js
@@ -4,7 +4,7 @@
 const value2 = compute(2);
 const value3 = compute(3);
 const value4 = compute(4);
-const value5 = reviewed(5);
+const value5 = clamp(reviewed(5));
`), sinceReview.diff);
  assert.deepEqual([repository.git('for-each-ref'), repository.git('status', '--porcelain'), repository.git('count-objects', '-v')], before);
});

test('a merge of the base is no change, and a conflict that drops the base\'s side is one', async (t) => {
  const { author, moveBase, push, look } = await reviewed(t);
  moveBase(() => { author.edit('a.js', withLine(12, 'base(12)')); });
  author.git('merge', '-q', '--no-edit', 'main');
  push();
  const merged = (await look()).value;
  assert.deepEqual([merged.sinceReview.files, merged.sinceReview.diff, new Set(merged.items.map(({ change }) => change.where))], [[], '', new Set(['none'])]);

  moveBase(() => { author.edit('old.js', withLine(3, 'base(3)')); });
  author.git('merge', '-q', '--no-edit', '-X', 'ours', 'main');
  push();
  const { files, diff } = (await look()).value.sinceReview;
  assert.deepEqual([files, diff.match(/^[+-]const.*/gm)], [[{ path: 'old.js', additions: 0, deletions: 1, conflict: true }], ['-const old3 = base(3);']]);
});

test('a comparison that cannot be made does not look like no change', async (t) => {
  const { look, github, pull } = await afterAForcePush(t);
  github.intercept = ({ url }) => url.includes('/compare/') ? { status: 404, body: { message: 'Not Found' } } : undefined;
  const lost = await look();
  assert.deepEqual([lost.value.sinceReview, lost.value.items.map(({ change }) => change), lost.failed], [undefined, [undefined, undefined, undefined], true]);
  assert.match(lost.note, /What has changed since your review is not known: this clone lacks \w{7},.* Fetch the base, the pull request and `\w{40}`/);

  pull.reviews[0].state = 'PENDING';
  const none = await look();
  assert.deepEqual([none.value.sinceReview, /You have submitted no review of acme\/widgets#7/.test(none.note)], [undefined, true]);
});

test('a long diff gives way to a client\'s limit, and is then had file by file', async (t) => {
  const { author, push, host } = await reviewed(t);
  author.commit({ 'lib/big.js': numbered(2000), 'z.js': 'last();\n' });
  push();
  const { call } = await connect(t, host);
  const whole = await call('reviewReport', { pr: '7', mine: true });
  assert.deepEqual([whole.value.items.length, whole.value.sinceReview.files.length, whole.value.sinceReview.isCut], [3, 2, true]);
  assert.match(whole.note, /The diff ends early, for lack of room\. Pass `file`/);
  assert.equal((await call('reviewReport', { pr: '7', mine: true, file: 'z.js' })).value.sinceReview.diff, '--- /dev/null\n+++ b/z.js\n@@ -0,0 +1,1 @@\n+last();');
  assert.match((await call('reviewReport', { pr: '7', mine: true, markdown: true })).value.markdown, /```diff\n--- \/dev\/null\n[^]*```\n\nThe diff ends early/);
});

test('a terminal speaks to the reviewer', needsUnix, async (t) => {
  const scene = await afterAForcePush(t);
  const cli = await cliIn(t, scene);
  const text = async (...args) => (await cli([...args, '--text'], { env: { COLUMNS: '120' } })).stdout;
  assert.equal((await text('report', '7', '--mine')).split('\n--- a/')[0], `#7 Add a cart · needs work

Changed elsewhere 1  • new.js:3 Name this.

Changed there 2      • a.js:7 This can overflow. [resolved] → "Clamped now."
                       - const value5 = reviewed(5);
                       + const value5 = clamp(reviewed(5));
                     • cart.test.js:3 Nothing uses this helper. [deleted from its file]
${HELPER.trimEnd().replace(/^/gm, '                       - ')}

Since your review    • a.js +1 -1
                     • cart.test.js +4 -5
`);
  scene.pull.mergeable = 'CONFLICTING';
  const status = (await text('status', '7')).replace(/\s+/g, ' ');
  assert.match(status, /3 comments wait for the author's answer\. See what has changed since your review with `review-reader report --mine --pr 7`\./);
  assert.match(status, /conflicts with main, which its author must mend\. • Changes were requested by you/);
});
