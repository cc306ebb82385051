// Finding and reading Copilot's comments, over objects in its shape.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { Failure } from '../../core/protocol.ts';
import { agentComment, FakeCopilot, span } from '../support/fake-copilot.ts';
import { Headless } from '../support/headless.ts';
import { numbered, Repository, temporaryFolder } from '../support/repository.ts';
import { brief, suggest } from '../support/text.ts';

function setUp(t, files = { 'a.js': numbered(30) }) {
  const repository = Repository.create(files);
  const copilot = new FakeCopilot();
  const host = Object.assign(new Headless(t, [repository.root]), { editor: copilot.handlers });
  return { repository, copilot, host, file: repository.path('a.js'), read: (fixture) => host.run('read', { source: 'local' }, { fixture }) };
}

const nest = (depth, inner) => depth === 0 ? inner : { x: new Map([[depth, [new Set([nest(depth - 1, inner)])]]]) };

const graphs = {
  'every key renamed': ({ _commentController, _comments }) => ({ a: { b: new Set([{ c: _commentController, d: [], e: _comments }]) } }),
  'far deeper': (service) => nest(20, service),
  'behind decoys': (service) => ({
    reviewService: { _commentController: { id: 'github-pull-request' }, _comments: [{ comment: {}, thread: {} }] },
    commentService: { _commentController: service._commentController, _disposables: [] },
    other: nest(3, service),
  }),
  'in a cycle': (service) => { const a = { b: {} }; Object.assign(a.b, { a, z: nest(2, service) }); return a; },
  'as the key of a Map': (service) => new Map([[service, true]]),
};
for (const [name, around] of Object.entries(graphs)) {
  test(`the service is found: ${name}`, async (t) => {
    const { copilot, file, read } = setUp(t);
    copilot.add(agentComment(file, 3, 'Found.'));
    copilot.root = around(copilot.service);
    assert.deepEqual(brief((await read(name === 'behind decoys' ? 'search-behind-decoys' : undefined)).value), ['a.js:3 exact Found.']);
    copilot.root = {};
    assert.equal((await read()).value.length, 1, 'it is remembered');
  });
}

test('a hostile graph is searched without running its code or passing on its values', async (t) => {
  const { copilot, host, file, read } = setUp(t);
  copilot.add(agentComment(file, 3, 'Found.'));
  let ran = 0;
  const trap = () => { ran++; throw new Error('SECRET'); };
  const revoked = Proxy.revocable({}, {});
  revoked.revoke();
  const sly = new (class extends Map { entries() { return trap(); } get size() { return trap(); } })([[1, {}]]);
  copilot.root = {
    get reviewService() { return trap(); },
    commentService: new Proxy({}, { ownKeys: trap, get: trap, getPrototypeOf: trap, getOwnPropertyDescriptor: trap }),
    revoked: revoked.proxy, sly, token: 'SECRET', number: 987654321, ghp_SECRET: {}, 'tid=SECRET': {},
    list: Object.defineProperty([], 0, { get: trap }), sparse: new Array(2 ** 31), bytes: Buffer.alloc(1 << 20), error: new Error('SECRET'),
    cacheService: new Map(Array.from({ length: 1_000_000 }, (_, i) => [`SECRET${i}`, { i }])),
    elsewhere: nest(5, copilot.service),
  };
  const crossed = [];
  host.editor = () => Object.fromEntries(Object.entries(copilot.handlers()).map(([kind, handler]) =>
    [kind, async (params) => crossed[crossed.push(await handler(params)) - 1]]));
  assert.deepEqual(brief((await read()).value), ['a.js:3 exact Found.']);
  assert.equal(ran, 0);
  assert.doesNotMatch(JSON.stringify([crossed, host.debugLog]), /SECRET|987654321/);
});

test('an endless graph ends at the budget', async (t) => {
  const { copilot, host, read } = setUp(t);
  copilot.root = Array.from({ length: 300 }, () => Array.from({ length: 300 }, () => ({})));
  assert.match((await read()).note, /internals changed.*not among 50000 objects/);
  assert.match(host.debugLog.join('\n'), /the object budget ran out/);
});

test('a service that is not made yet has no comments, but only its class in a registry proves that', async (t) => {
  const { copilot, file, read } = setUp(t);
  const waiting = { ctor: runInNewContext('(class { controller = createCommentController("github-copilot-review") })') };
  const registry = new Map([[() => 'IReviewService', waiting]]);
  const nearMiss = { _commentController: copilot.service._commentController };
  const endless = Array.from({ length: 300 }, () => Array.from({ length: 300 }, () => ({})));
  for (const root of [{ waiting }, { registry: new Map([[1, { ctor: class {} }]]) }, { registry, nearMiss }, { registry, endless }]) {
    copilot.root = root;
    assert.match((await read()).note, /internals changed/, Object.keys(root).join());
  }
  copilot.root = { registry };
  const { notes, failed } = await read();
  assert.deepEqual([notes, failed], [['No Copilot review is open; #startReview starts one.'], false]);

  copilot.add(agentComment(file, 3, 'Found.'));
  copilot.root = { registry, far: [[[[[copilot.service]]]]] };
  assert.deepEqual(brief((await read()).value), ['a.js:3 exact Found.']);
});

test('absent, no review and changed internals are three messages', async (t) => {
  const { copilot, host, read } = setUp(t);
  copilot.root = { services: [{ _commentController: copilot.service._commentController, _byFile: new Map() }] };
  const changed = await read('search-internals-changed');
  assert.match(changed.note, /internals changed in Copilot Chat 0\.67\.0/);
  assert.ok(changed.failed);
  assert.match(host.debugLog.join('\n'), /Holds the controller but no list.*api\.services\[\] \{_commentController: object, _byFile: map\}/);

  copilot.root = copilot.service;
  assert.deepEqual((await read()).notes, ['No Copilot review is open; #startReview starts one.']);

  host.editor = () => ({ copilot: () => { throw new Failure('missing', ''); } });
  assert.match((await read()).note, /^Copilot is absent/);
});

test('every shape of comment', async (t) => {
  const { copilot, file, read } = setUp(t, { 'a.js': `${numbered(9)}  call('😀', old);\n` });
  const plain = (line, fields) => ({ ...agentComment(file, line, ''), request: { source: 'vscodeCopilotChat' }, severity: 'low', suggestion: undefined, ...fields });
  copilot.add(
    plain(1, { body: 'A string.\r\nTwo lines.' }),
    plain(2, { body: new (class { get value() { return 'A getter.'; } })(), suggestion: new Promise(() => undefined) }),
    plain(3, { body: 'Settled.', suggestion: Promise.resolve({ edits: [{ range: span(2, 0, 3, 0), newText: 'three();\n' }] }) }),
    plain(4, { body: 'Markdown.', suggestion: { markdown: suggest('Like so:', 'four();'), edits: [] } }),
    agentComment(file, [5, 6], 'Span.', ['five();\r\nsix();']),
    agentComment(file, 7, 'Alternatives.', ['a();', 'b();']),
    { ...agentComment(file, 8, 'No snapshot.'), document: undefined, suggestion: { edits: [{ range: span(7, 0, 8, 0), oldText: 'const value8 = compute(8);\n', newText: 'eight();' }] } },
    plain(10, { body: 'Part of a line.', suggestion: { edits: [{ range: span(9, 13, 9, 16), newText: 'fresh' }] } }),
    { renamed: 'beyond recognition' },
  );
  const { value, note } = await read('local-shapes');
  assert.deepEqual(value.map(({ line, endLine, column, anchor, body, suggestion, severity }) => [line, endLine, column, anchor, body, suggestion, severity]), [
    [1, 1, 1, 'exact', 'A string.\nTwo lines.', undefined, 'nit'],
    [2, 2, 1, 'exact', 'A getter.', undefined, 'nit'],
    [3, 3, 1, 'exact', 'Settled.', 'three();', 'nit'],
    [4, 4, 1, 'exact', 'Markdown.\n\nLike so:', 'four();', 'nit'],
    [5, 6, 1, 'exact', 'Span.', 'five();\nsix();', undefined],
    [7, 7, 1, 'exact', `${suggest('Alternatives.', 'a();')}${suggest('', 'b();')}`, undefined, undefined],
    [8, 8, 1, 'exact', 'No snapshot.', 'eight();', undefined],
    [10, 10, 3, 'exact', 'Part of a line.', "  call('😀', fresh);", 'nit'],
  ]);
  assert.match(note, /still writing the suggestion for 1 comment[^]*1 of its comments have a shape that is not known/);
});

test('a column follows re-indentation', async (t) => {
  const { copilot, repository, file, read } = setUp(t, { 'a.js': 'start();\n  sendGreeting(peer);\n' });
  copilot.add(agentComment(file, 2, 'Why?'));
  repository.write({ 'a.js': 'start();\nif (ready) {\n      sendGreeting(peer);\n}\n' });
  const [{ line, column, anchor, code }] = (await read()).value;
  assert.deepEqual([line, column, anchor, code], [3, 7, 'changed', '  sendGreeting(peer);']);
});

test('a folder without git, and a file that is too large', async (t) => {
  const { copilot, host, read } = setUp(t);
  host.folders = [temporaryFolder()];
  const [small, large] = ['small.js', 'large.js'].map((name) => path.join(host.folders[0], name));
  fs.writeFileSync(small, numbered(3));
  fs.writeFileSync(large, Buffer.alloc(9 << 20, 'x\n'));
  copilot.add(agentComment(small, 2, 'Small.'), agentComment(large, 2, 'Large.', [], 'x\nx\n'));
  const { value, note } = await read();
  assert.deepEqual(brief(value), ['large.js:2 unknown Large.', 'small.js:2 exact Small.']);
  assert.match(note, /large\.js could not be read: it is larger than 8 MiB/);
  assert.equal((await host.run('resolve', { items: [{ id: value[1].id }] })).value[0].status, 'resolved');
});
