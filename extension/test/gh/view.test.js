// What the editor is given to show, and what a person's click may do.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { outlineOf } from '../../view/outline.ts';
import { update } from '../../view/rows.ts';
import { SavedAnswers } from '../../view/saved-answers.ts';
import { COPILOT_REVIEWER, VIEWER } from '../support/github-data.ts';
import { Repository, temporaryFolder } from '../support/repository.ts';
import { threadOn, withPushedPull } from '../support/scenarios.ts';
import { suggest } from '../support/text.ts';

const view = async (host, caller) => (await host.run('view', {}, caller)).value;
const outline = ({ items }) => items.map(({ group, place, actions, problem }) => [group, place, ...actions, problem ?? []].flat().join(' '));

test('threads, general comments and failed checks, in two requests and with no log', async (t) => {
  const { host, github, repository } = await withPushedPull(t, (r) => ({
    title: 'Add a grid',
    reviewThreads: [
      threadOn(r, 'a.js', 3, suggest('nit: see ![this](https://x.example/a.png)', 'three();')), threadOn(r, 'a.js', 9, 'Why?', { isOutdated: true, replies: [{ author: VIEWER, body: 'Because.' }] }),
      threadOn(r, 'a.js', 12, 'Done with.', { isResolved: true }),
    ],
    comments: [{ body: 'Add docs.' }, { body: '@codex help' }],
  }));
  github.setChecks(repository.head, [{ name: 'test', conclusion: 'FAILURE', log: 'a.js:20: error: boom\n', annotations: [{ path: 'a.js', line: 5, message: 'Unused.' }] }]);
  repository.edit('a.js', (text) => text.replace('compute(9)', 'compute(9, true)'));
  await view(host);
  github.requests.length = 0;
  const shown = await view(host, { fixture: 'view-of-a-pull-request' });
  assert.deepEqual(outline(shown), [
    'Unanswered a.js:3 reply resolve apply', 'Unanswered conversation reply resolve', 'Waiting for a person a.js:9 reply resolve',
    'Failed checks a.js:5 error', 'Failed checks test log', 'Resolved a.js:12 reply reopen changes',
  ]);
  assert.deepEqual([shown.bar.text, shown.bar.tooltip.split('\n').slice(0, 3), github.requests.length], ['2 unanswered · needs work', ['#7 Add a grid', '• 2 comments wait for an answer.', '• 1 check failed.'], 2]);
  const [suggestion, , outdated] = shown.items;
  assert.deepEqual([suggestion.posts[0].label, suggestion.isCommon, outdated.isCommon], ['nit', true, undefined]);
  assert.match(suggestion.posts[0].markdown, /^nit: see Image: \[this\][^]*- const value3 = compute\(3\);\n\+ three\(\);/);
  assert.match(outdated.label + outdated.posts[0].markdown, /outdated · code changed[^]*const value9 = compute\(9\);/);

  await host.run('read', { source: 'checks' });
  assert.equal(outline(await view(host))[4], 'Failed checks a.js:20');
});

const printed = (rows, indent = '') => rows.flatMap(({ label, detail, startsFolded, actions = [], children = [] }) =>
  [`${indent}${[label, detail && `(${detail})`].filter(Boolean).join(' ')}${startsFolded ? ' ▸' : ''}${actions.includes('unfollow') ? ' ■' : ''}`, ...printed(children, `${indent}  `)]);

test('the side bar has the state, the reasons, the rounds, the following, every group and the reviewers', async (t) => {
  const { host, github, repository, pull } = await withPushedPull(t, (r) => ({
    title: 'Add a grid',
    reviewThreads: [
      threadOn(r, 'a.js', 3, { author: COPILOT_REVIEWER, body: '<p>Use <b>a</b> <a href="https://x.example">Set&lt;T&gt;</a>.</p>', copilotCodeReviewSeverity: 'HIGH' }),
      threadOn(r, 'a.js', 5, '<img src="https://x.example/a.png">'), threadOn(r, 'a.js', 7, suggest('', 'seven();')),
      threadOn(r, 'a.js', 9, 'Why?', { replies: [{ author: VIEWER, body: 'Because.' }] }),
      threadOn(r, 'a.js', 12, 'Done with.', { isResolved: true }), threadOn(r, 'a.js', 14, 'LGTM'),
    ],
    reviews: [{ author: 'sam', state: 'CHANGES_REQUESTED', body: 'Add docs.' }],
  }));
  const docs = { name: 'docs', conclusion: 'FAILURE', log: '##[group]Run make\n##[endgroup]\nerror: index.md has no title\n##[error]Process completed with exit code 1.\n' };
  pull.baseTip = pull.baseRefOid;
  github.setChecks(pull.baseTip, [{ ...docs, event: 'push' }, { name: 'test', conclusion: 'SUCCESS', event: 'push' }]);
  github.setChecks(repository.head, [
    docs, { name: 'test', conclusion: 'FAILURE', isRequired: true, annotations: [{ path: 'a.js', line: 2, message: 'Unused.' }] },
    { name: 'style', conclusion: 'SUCCESS', annotations: [{ path: 'a.js', line: 4, message: 'Too long.' }] },
  ]);
  await host.run('status', { follow: true, maxRounds: 3 });
  const shown = await view(host);
  assert.deepEqual(printed(outlineOf(shown, [])), [
    'To sign off (1)', '  The optional check "docs" fails as it does on the base.',
    'Needs work (#7 Add a grid)',
    '  An agent is following it (0 of 3 rounds used) ■',
    '  Changes were requested by sam, who', '  must review again. Not asked to', '  yet: sam.',
    '  1 round with bots (1 finding in the last)',
    'Unanswered (4)',
    '  (a.js)', '  Use a Set<T>. (line 3 · Copilot · major)', '  Image (line 5 · maya)', '  A suggested change (line 7 · maya)',
    '  (General)', '  Add docs. (sam)',
    'Waiting for a person (1)', '  (a.js)', '  Why? (line 9 · maya · 1 reply)',
    'Failed checks', '  docs (from the base)', '  test (from this branch · required)', '  Unused. (a.js:2 · test)',
    'Errors in other checks', '  Too long. (a.js:4 · style)',
    'Reviewers (2)', '  Copilot (has reviewed)', '  sam (requested changes)',
    'Needs no answer (1) ▸', '  (a.js)', '  LGTM (line 14 · maya)',
    'Resolved (1) ▸', '  (a.js)', '  Done with. (line 12 · maya)',
  ]);
  assert.match(shown.bar.text, /^4 unanswered/);

  github.intercept = () => ({ status: 500, body: { message: 'Down.' } });
  const blind = await view(host);
  assert.deepEqual(printed(outlineOf(blind, [])), ['Could not be read', '  An agent is following it (0 of 3 rounds used) ■']);
  assert.match(blind.problem, /HTTP 500/);
  github.requests.length = 0;
  assert.deepEqual([(await host.run('unfollow', { link: blind.following[0].link })).notes, github.requests], [[], []]);
  github.intercept = () => undefined;
  assert.deepEqual((await view(host)).following.map(({ label }) => label), ['The agent stopped: the following was ended']);
});

test('a failure is the branch\'s only if it was compared with the base', async (t) => {
  const { host, github, repository, pull } = await withPushedPull(t);
  const failed = (name, error) => ({ name, conclusion: 'FAILURE', log: `##[group]Run make\n##[endgroup]\nerror: ${error}\n##[error]Process completed with exit code 1.\n` });
  pull.baseTip = pull.baseRefOid;
  github.setChecks(pull.baseTip, [failed('differs', 'no title'), { name: 'slow', conclusion: 'TIMED_OUT' }].map((check) => ({ ...check, event: 'push' })));
  github.setChecks(repository.head, [failed('differs', 'a link is broken'), failed('new', 'boom'), failed('slow', 'bang')]);
  const whose = async () => (await view(host)).items.map(({ summary, detail }) => `${summary}: ${detail}`).sort();
  github.intercept = ({ url }) => url.endsWith('/logs') ? { status: 500, body: { message: 'Down.' } } : undefined;
  assert.equal((await whose())[0], 'differs: not compared with the base');
  github.intercept = () => undefined;
  await host.run('read', { source: 'checks' });
  assert.deepEqual(await whose(), ['differs: from this branch', 'new: not compared with the base', 'slow: not compared with the base']);
});

test('an annotation follows the check of its own pull request', async (t) => {
  const { host, github, repository } = await withPushedPull(t);
  const other = Repository.create({ 'b.js': 'b();\n' });
  other.git('checkout', '-qb', 'second');
  github.addPull({ number: 8, headRefName: 'second', headRefOid: other.head });
  for (const [{ head }, path] of [[repository, 'a.js'], [other, 'b.js']]) {
    github.setChecks(head, [{ name: 'test', conclusion: 'FAILURE', annotations: [{ path, line: 1, message: `In ${path}.` }] }]);
  }
  host.folders.push(other.root);
  const shown = await view(host);
  const rows = outlineOf(shown, []).find(({ id }) => id === 'checks').children;
  const pulls = rows.map(({ itemId, icon }) => `${icon} ${shown.items.find(({ id }) => id === itemId).pull.at(-1)}`);
  assert.match(pulls.join(), /^error (\d),note \1,error (\d),note \2$/);
});

test('a reply whose posting seemed to fail is found, and an earlier one with the same words is not taken for it', async (t) => {
  const { host, github, pull } = await withPushedPull(t, (r) => ({
    reviewThreads: [threadOn(r, 'a.js', 3, 'Why?', { replies: [{ author: VIEWER, body: 'Done.' }, { body: 'It is not.' }] })], comments: [{ body: 'Add docs.' }],
  }));
  const unsent = (await view(host)).items.map(({ id, posts }) => ({ key: id, id, text: 'Done.', after: posts.at(-1).createdAt }));
  const arrived = async () => (await host.run('view', { unsent })).value.arrived;
  assert.equal(await arrived(), undefined);
  for (const { id } of unsent) {
    let isDown = false;
    github.intercept = async (request, answer) => {
      if (github.writes.includes(request)) isDown = Boolean(await answer());
      return isDown ? { status: 502, body: { message: 'Bad Gateway' } } : undefined;
    };
    const [{ replied, mayHaveReplied }] = (await host.run('resolve', { items: [{ id, reply: 'Done.' }] })).value;
    assert.deepEqual([replied, mayHaveReplied], [false, true]);
  }
  github.intercept = () => undefined;
  github.addToThread(pull.reviewThreads[0], { body: 'Still not.' });
  assert.deepEqual(await arrived(), unsent.map(({ key }) => key));
});

test('only the rows that have changed are drawn again', async (t) => {
  const { host, repository } = await withPushedPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 3, 'Why?'), threadOn(r, 'a.js', 9, 'How?')] }));
  const root = async () => ({ id: '', label: '', children: outlineOf(await view(host), []) });
  const shown = await root();
  assert.deepEqual(update(shown, await root()), []);
  repository.edit('a.js', (text) => text.replace('const value5', '\nconst value5'));
  update(shown, await root()); // which adds a reason
  repository.edit('a.js', (text) => text.replace('const value5', '\nconst value5'));
  const now = await root();
  assert.deepEqual(update(shown, now).map(({ label }) => label), ['How?']);
  assert.deepEqual(shown, now);
});

test('a thread on a binary or a missing file has no place in it, and one on a whole file says so', async (t) => {
  const onFile = (r, path) => ({ ...threadOn(r, 'a.js', 1, { body: `On ${path}.`, diffHunk: '' }), path, subjectType: 'FILE', line: null, originalLine: null });
  const { host } = await withPushedPull(t, (r) => {
    r.commit({ 'logo.png': Buffer.from([0x89, 0x50, 0, 0]) });
    return { reviewThreads: ['a.js', 'gone.js', 'logo.png'].map((path) => onFile(r, path)) };
  });
  const { items } = await view(host);
  assert.deepEqual(items.map(({ file, path, actions, hasLines }) => [file, Boolean(path), actions.includes('file'), hasLines]),
    [['a.js', true, false, undefined], ['gone.js', false, false, undefined], ['logo.png', false, true, undefined]]);
  assert.deepEqual([items[0].label, items[0].detail], ['Thread on the whole file', 'whole file · maya']);
});

test('a refresh notices what an app adds to a finished run', async (t) => {
  const { host, github, repository } = await withPushedPull(t);
  const [run] = github.setChecks(repository.head, [{ name: 'lint', app: 'linter', conclusion: 'FAILURE', annotations: [{ path: 'a.js', line: 5, message: 'Unused.' }] }]);
  await view(host);
  run.annotations.push({ ...run.annotations[0], message: 'Misspelt.' });
  assert.deepEqual((await view(host)).items.map(({ summary }) => summary).sort(), ['Misspelt.', 'Unused.', 'lint']);
});

test('a log that GitHub lacks stays explained, and can be asked for again', async (t) => {
  const { host, github, repository } = await withPushedPull(t);
  github.setChecks(repository.head, [{ name: 'test', conclusion: 'FAILURE', log: 'a.js:20: error: boom\n' }]);
  const check = async (input) => (await host.run('view', input)).value.items[0];
  github.intercept = ({ url }) => url.endsWith('/logs') ? { status: 404, body: { message: 'Not Found' } } : undefined;
  for (const { posts: [{ markdown }], actions } of [await check({ logs: true }), await check({})]) {
    assert.match(markdown, /GitHub has none, as when a job never started/);
    assert.deepEqual(actions, ['log']);
  }
  github.intercept = () => undefined;
  assert.match((await check({ logs: true })).posts[0].markdown, /boom/);
});

test('a refresh vouches for nothing, and a click is held to what was on screen', async (t) => {
  const { host, github, pull } = await withPushedPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 3, 'Why?')] }));
  const [{ id }] = (await host.run('read')).value;
  const click = async ({ items: [{ seen }] }) => (await host.run('resolve', { items: [{ id, reply: 'Because.', resolve: false }] }, { options: { unseen: true, seen } })).value[0].success;
  const before = await view(host);
  github.addToThread(pull.reviewThreads[0], { body: 'Do not close.' });
  assert.deepEqual([await click(before), await click(before), await click(await view(host))], [false, false, true]);
  assert.equal((await host.run('resolve', { items: [{ id }] })).value[0].status, 'failed');
});

test('saved answers place the comments again with no request, even after a first read', async (t) => {
  const { host, github, repository } = await withPushedPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 3, 'Why?')] }));
  const saved = new SavedAnswers();
  await view(host, { wrap: saved.record });
  repository.edit('a.js', (text) => `// new\n${text}`);
  github.requests.length = 0;
  const moved = await view(host, { wrap: saved.replay });
  assert.deepEqual([outline(moved), moved.bar.isFailure, github.requests], [['Unanswered a.js:4 reply resolve'], false, []]);
});

test('a failure shows as one, and outside GitHub there is nothing to show or ask', async (t) => {
  const { host, github, repository } = await withPushedPull(t);
  github.intercept = () => ({ status: 403, headers: { 'retry-after': '90' }, body: { message: 'You have exceeded a secondary rate limit.' } });
  const { bar, isBlind, retryAfter } = await view(host);
  assert.deepEqual([bar.isFailure, /\d/.test(bar.text), /rate limit/.test(bar.tooltip), isBlind, retryAfter], [true, false, true, true, 90]);

  github.intercept = () => undefined;
  host.folders.push(temporaryFolder());
  assert.equal((await view(host)).bar.text, '0 unanswered · ready', 'a folder without git does not count');
  repository.git('remote', 'remove', 'origin');
  await view(host); // finds out that the remote has gone
  repository.git('remote', 'add', 'origin', 'none');
  github.requests.length = 0;
  for (const url of ['https://gitlab.com/acme/widgets.git', path.join(repository.root, 'elsewhere')]) {
    repository.git('remote', 'set-url', 'origin', url);
    assert.deepEqual([await view(host), github.requests], [null, []]);
  }
});
