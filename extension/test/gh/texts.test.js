// Comments whose commit the clone lacks, and comments whose code has moved to another file.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { Headless } from '../support/headless.ts';
import { numbered, Repository, temporaryFolder } from '../support/repository.ts';
import { threadOn, withPull } from '../support/scenarios.ts';
import { brief, suggest } from '../support/text.ts';

const read = async (host, input) => (await host.run('read', { source: 'pr', ...input })).value;
const fetches = (github) => github.requests.filter(({ query }) => query.startsWith('query Blobs'));

/** The review was of `reviewed`, in a commit that only GitHub has. The clone has the same files in another commit. */
async function forcePushed(t, reviewed, describePull) {
  const remote = Repository.create(reviewed, temporaryFolder());
  remote.commit();
  const world = await withPull(t, () => describePull(remote), { files: reviewed });
  world.github.commits.gitDir = remote.root;
  return world;
}

const handler = (name) => `function ${name}(request) {
  audit('${name}', request.headers);
  const session = openSession(request);
  session.validateToken();
  session.refreshExpiry();
  session.commitChanges();
}
`;
const HANDLERS = { 'a.js': handler('create') + handler('update') + handler('remove') };

const TAX = `function totalWithTax(order, region) {
  const subtotal = sumOfItems(order.items);
  const rate = lookUpTaxRate(region.code);
  if (!rate) {
    return null;
  }
  return roundToCents(subtotal * (1 + rate));
}
`;
const SHOP = { 'a.js': numbered(10) + TAX + numbered(10, 'other'), 'b.js': numbered(5, 'helper') };
const onTax = (r) => ({ reviewThreads: [threadOn(r, 'a.js', 13, suggest('Rate.', '  const rate = lookUpTaxRate(region.code) ?? 0;')), threadOn(r, 'a.js', 15, 'Null.')] });
const removeTax = (repository) => repository.edit('a.js', (text) => text.replace(TAX, ''));
const places = (comments) => comments.map(({ file, line, anchor }) => `${file}:${line} ${anchor}`);
const GONE = ['a.js:11 deleted', 'a.js:11 deleted'];

test('GitHub\'s text tells look-alikes apart, and is asked for once', async (t) => {
  const { host, github, repository } = await forcePushed(t, HANDLERS, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 13, 'Update.'), threadOn(r, 'a.js', 20, 'Remove.')] }));
  repository.edit('a.js', (text) => numbered(7) + text);
  const expected = ['a.js:20 exact Update.', 'a.js:27 exact Remove.'];
  assert.deepEqual(brief(await read(host)), expected);
  assert.deepEqual(brief(await read(new Headless(t, [repository.root], { env: github.env }))), expected);
  assert.equal(fetches(github).length, 1);
  assert.doesNotMatch(fetches(github)[0].query, /a\.js/);
});

test('a finding without a hunk is placed', async (t) => {
  const body = '<details>\n<summary>Comments suppressed due to low confidence (1)</summary>\n\n**a.js:13**\n* The rate may be missing.\n</details>';
  const { host, repository } = await forcePushed(t, SHOP, (r) => ({ reviews: [{ author: 'copilot-pull-request-reviewer[bot]', commit: r.head, body }] }));
  repository.edit('a.js', (text) => `// one\n${text}`);
  assert.deepEqual(places((await read(host)).filter(({ file }) => file)), ['a.js:14 exact']);
});

test('settled comments, resolved ones and resolving cost no request', async (t) => {
  const { host, github, repository } = await forcePushed(t, SHOP, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 5, 'Open.'), threadOn(r, 'a.js', 25, 'Done.', { isResolved: true })] }));
  repository.edit('a.js', (text) => `// one\n${text}`.replace('other7', 'seventh'));
  const [open] = await read(host);
  assert.deepEqual(places([open]), ['a.js:6 exact']);
  repository.edit('a.js', (text) => text.replace('compute(5)', 'compute(5, true)'));
  assert.equal((await host.run('resolve', { items: [{ id: open.id }] })).failed, false);
  assert.equal(fetches(github).length, 0);
});

test('without a whole text the hunk answers, and only a failure is tried again', async (t) => {
  const blob = (fields) => ({ body: { data: { repository: { blob0: fields && { text: 'x\n'.repeat(30), byteSize: 60, isBinary: false, isTruncated: false, ...fields } } } } });
  for (const [reply, requests] of [[{ status: 502 }, 2], [blob(null), 1], [blob({ isTruncated: true }), 1], [blob({ isBinary: true, text: null }), 1]]) {
    const { host, github, repository } = await forcePushed(t, SHOP, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 5, 'Edited.')] }));
    github.intercept = ({ query }) => query.startsWith('query Blobs') ? reply : undefined;
    repository.edit('a.js', (text) => `// one\n${text}`.replace('compute(5)', 'compute(5, true)'));
    await read(host);
    const { value, failed } = await host.run('read', { source: 'pr' });
    assert.deepEqual([places(value), value[0].code, failed, fetches(github).length], [['a.js:6 changed'], 'const value5 = compute(5);', false, requests]);
  }
});

test('a line whose control characters gh rewrites is still exact', async (t) => {
  const files = { 'a.js': `${numbered(5)}const red = '\x1b[31m';\nconst green = '\\u001b[32m';\n` };
  const { host } = await forcePushed(t, files, (r) => ({ reviewThreads: [threadOn(r, 'a.js', [6, 7], 'Colours.')] }));
  assert.deepEqual(places(await read(host)), ['a.js:6 exact']);
});

test('moved code is followed, however far the move has got and whoever has the commit', async (t) => {
  const steps = { unstaged: () => {}, staged: (r) => r.git('add', '-A'), committed: (r) => r.commit() };
  for (const start of [(describe) => withPull(t, describe, { files: SHOP }), (describe) => forcePushed(t, SHOP, describe)]) {
    for (const [file, line] of [['b.js', 8], ['lib/tax.js', 3]]) {
      const { host, repository } = await start(onTax);
      const ids = (await read(host)).map(({ id }) => id);
      removeTax(repository);
      repository.write({ [file]: (SHOP[file] ?? '') + TAX });
      for (const [name, step] of Object.entries(steps)) {
        step(repository);
        const comments = await read(host);
        assert.deepEqual([places(comments), comments.map(({ id }) => id)], [[`${file}:${line} exact`, `${file}:${line + 2} exact`], ids], name);
      }
      await host.run('apply', { ids: [ids[0]] });
      assert.match(repository.read(file), /region\.code\) \?\? 0;/);
      assert.equal(places(await read(host))[0], `${file}:${line} changed`);
    }
  }
});

test('code is followed out of a file that is gone, and without any reviewed commit', async (t) => {
  const { host, repository } = await withPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 13, { body: 'Rate.', originalCommit: 'f'.repeat(40) })] }), { files: SHOP });
  fs.rmSync(repository.path('a.js'));
  repository.commit({ 'tax.js': TAX });
  assert.deepEqual(places(await read(host)), ['tax.js:3 exact']);
});

test('a local comment follows its code, but not to an older copy', async (t) => {
  for (const [files, expected] of [[SHOP, 'b.js:8 exact'], [{ ...SHOP, 'b.js': TAX }, 'a.js:11 deleted']]) {
    const repository = Repository.create(files);
    const code = TAX.split('\n').slice(1, 3).join('\n');
    repository.write({ '.review-comments.json': JSON.stringify([{ file: 'a.js', line: 12, endLine: 13, body: 'Rate.', code }]), 'b.js': `${numbered(6, 'helper')}${TAX}`.replace(/.*helper6.*\n/, '') });
    removeTax(repository);
    const [comment] = (await new Headless(t, [repository.root]).run('read', { source: 'local' })).value;
    assert.equal(`${comment.file}:${comment.file === 'b.js' ? comment.endLine : 11} ${comment.anchor}`, expected);
  }
});

test('an unclear move is not followed', async (t) => {
  const cases = {
    'two files fit': [SHOP, { 'c.js': TAX, 'd.js': TAX }],
    'it stood there already': [{ ...SHOP, 'b.js': TAX }, { 'b.js': `// edited\n${TAX}` }],
    'only stock lines fit': [SHOP, { 'c.js': 'function find(rate) {\n  if (!rate) {\n    return null;\n  }\n}\n' }],
    'a manual quotes it': [SHOP, { 'README.md': TAX }],
  };
  for (const [name, [files, written]] of Object.entries(cases)) {
    for (const { host, repository } of [await withPull(t, onTax, { files }), await forcePushed(t, files, onTax)]) {
      removeTax(repository);
      repository.commit(written);
      assert.deepEqual(places(await read(host)), GONE, name);
    }
  }
});

test('a line that was edited in place stays, and no other file is looked at', async (t) => {
  const { host, repository } = await withPull(t, onTax, { files: SHOP });
  repository.edit('a.js', (text) => text.replace('region.code', 'region.code, order.date').replace('return null', 'return subtotal'));
  repository.write({ 'copy.js': TAX });
  const commands = [];
  const { git } = host.handlers();
  host.editor = () => ({ git: (command, ...rest) => { commands.push(command.args[0]); return git(command, ...rest); } });
  assert.deepEqual(places(await read(host)), ['a.js:13 changed', 'a.js:15 changed']);
  assert.ok(commands.includes('cat-file'));
  assert.deepEqual(commands.filter((name) => /diff|ls-files|rev-list/.test(name)), []);
});
