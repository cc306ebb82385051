// What the command line prints, and how it exits.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stripVTControlCharacters } from 'node:util';
import { runningNow } from '../support/github-checks.ts';
import { COPILOT_REVIEWER } from '../support/github-data.ts';
import { numbered } from '../support/repository.ts';
import { threadOn, withPull, withPushedPull } from '../support/scenarios.ts';
import { cliIn, needsUnix } from '../support/terminal.ts';
import { suggest } from '../support/text.ts';

const HOURS_AGO = new Date(Date.now() - 3.5 * 3600_000).toISOString();
const LONG_CODE = `call(${'argument, '.repeat(12)}last);`;
const isStatusQuery = ({ query }) => query.includes('mergeStateStatus');

test('text has the state on top, paths from the working folder, diffs, replies, and general comments last', needsUnix, async (t) => {
  const by = (body, author = 'maya') => ({ body, author, createdAt: HOURS_AGO });
  const world = await withPull(t, (r) => ({
    title: 'Add a grid', headRefOid: r.head, comments: [by('Add tests.')],
    reviewThreads: [
      threadOn(r, 'a.js', [2, 3], by(suggest('Join them.', LONG_CODE))),
      threadOn(r, 'src/b.js', 1, by(`- ${'word '.repeat(14)}end\n\n\`\`\`js\n${LONG_CODE}\n\`\`\``), { replies: [by('Agreed.', 'sam')] }),
    ],
  }), { files: { 'a.js': numbered(5).replaceAll('\n', '\r\n'), 'src/b.js': numbered(5) } });
  const cli = await cliIn(t, world);
  const { status, stdout, stderr } = await cli(['list', '--text'], { cwd: world.repository.path('src'), env: { COLUMNS: '70' } });
  assert.deepEqual([status, stderr], [0, '']);
  assert.equal(stdout.replace(/pr:\w+/g, 'ID'), `#7 Add a grid
https://github.com/acme/widgets/pull/7
Needs work · 3 comments unanswered

../a.js
  ../a.js:2 to 3 · maya · 3 hours ago · ID
    Join them.
    Suggestion:
    - const value2 = compute(2);
    - const value3 = compute(3);
    + ${LONG_CODE}

b.js
  b.js:1 · maya · 3 hours ago · ID
    • ${'word '.repeat(13).trim()}
      word end

    ╭ js
    │ ${LONG_CODE}
    ↳ sam · 3 hours ago
      Agreed.

General comments
  maya · 3 hours ago · ID
    Add tests.
`);
});

test('text has its Markdown and HTML laid out, only the lines that differ, and the severities on top', needsUnix, async (t) => {
  const rich = `## Why **this** matters
It is *slow*,
see [the docs](https://x.example/d), List<T> and ~~not~~ \`a**b\` &amp; so on.

<details><summary>More</summary>

1. one
   - inner
2. two

> quoted

<table><tr><th>Size</th><th>Time</th></tr><tr><td>1000000</td><td>9 s</td></tr></table>
<img alt="a chart" src="https://x.example/c.png">
</details>`;
  const world = await withPull(t, (r) => ({
    headRefOid: r.head, comments: [{ body: rich }],
    reviewThreads: [
      threadOn(r, 'a.js', [1, 40], suggest('nit: Rename.', numbered(40).trimEnd().replace('value20 ', 'twenty '))),
      threadOn(r, 'b.js', [1, 40], { author: COPILOT_REVIEWER, body: 'Too long.', copilotCodeReviewSeverity: 'HIGH' }),
    ],
  }), { files: { 'a.js': numbered(50), 'b.js': numbered(50) } });
  world.repository.edit('b.js', (text) => text.replace('compute(2)', 'two()'));
  const cli = await cliIn(t, world);
  const { stdout } = await cli(['list', '--text'], { env: { COLUMNS: '120' } });
  assert.equal(stdout.slice(stdout.indexOf('1 major')).replace(/^ {2}\S.*pr:\w+\n/gm, ''), `1 major · 1 nit · 1 with no severity

a.js
    nit: Rename.
    Suggestion:
      …
      const value18 = compute(18);
      const value19 = compute(19);
    - const value20 = compute(20);
    + const twenty = compute(20);
      const value21 = compute(21);
      const value22 = compute(22);
      …

b.js
    Too long.
    Changed since the review:
      const value1 = compute(1);
    - const value2 = compute(2);
    + const value2 = two();
      const value3 = compute(3);
      const value4 = compute(4);
      …

General comments
    Why this matters

    It is slow,
    see the docs (https://x.example/d), List<T> and ~~not~~ \`a**b\` & so on.

    More

    1. one
       • inner
    2. two

    > quoted

    Size     Time
    1000000  9 s

    Image: a chart (https://x.example/c.png)
`);
  assert.match((await cli(['list', '--text', '--raw'])).stdout, /│ ## Why \*\*this\*\*[^]*│ <details>/);
  const json = JSON.parse((await cli(['list'])).stdout);
  assert.deepEqual([json.at(-1).body, json.some(({ difference }) => difference)], [rich, false]);
});

test('what a check says of a line is not taken for Markdown', needsUnix, async (t) => {
  const world = await withPushedPull(t);
  const annotations = [{ path: 'a.js', line: 1, message: '__init__ takes *args* and <T>.' }, { path: 'a.js', line: 2, message: 'Expected:\n    - 1' }];
  world.github.setChecks(world.pull.headRefOid, [{ name: 'test', conclusion: 'FAILURE', annotations }]);
  const { stdout } = await (await cliIn(t, world))(['list', '--source', 'checks', '--text']);
  assert.match(stdout, / __init__ takes \*args\* and <T>\.\n[^]*│ Expected:\n {4}│ {5}- 1/);
});

test('a pull request can be named without --pr, and --since takes an age', needsUnix, async (t) => {
  const world = await withPushedPull(t);
  const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
  world.github.addPull({ number: 22, headRefName: 'other', comments: [{ body: 'Old.', createdAt: daysAgo(8) }, { body: 'New.', createdAt: daysAgo(6) }] });
  const cli = await cliIn(t, world);
  assert.equal(JSON.parse((await cli(['status', '22'])).stdout).pr.number, 22);
  assert.deepEqual(JSON.parse((await cli(['list', '22', '--since', '7d'])).stdout).map(({ body }) => body), ['New.']);
});

test('a terminal gets text in colour, unless it asks otherwise or names no command', needsUnix, async (t) => {
  const cli = await cliIn(t, await withPull(t, () => ({ comments: [{ body: 'Add tests.' }] })));
  const sample = (args, start) => cli([...args, '--sample'], { columns: 80, ...start }).then(({ stdout }) => stdout);
  const [coloured, plain, json, bare, piped] = await Promise.all([
    sample(['list']), sample(['list'], { env: { NO_COLOR: '1' } }), sample(['list', '--json']), sample([]), sample(['list'], { columns: undefined }),
  ]);
  assert.notEqual(coloured, plain);
  assert.equal(stripVTControlCharacters(coloured), plain);
  assert.deepEqual([json, bare, piped], Array(3).fill(`${JSON.stringify(JSON.parse(bare), undefined, 2)}\n`));
});

test('a listing says so when the state cannot be read, and does not wait long for it', needsUnix, async (t) => {
  const world = await withPushedPull(t, () => ({ comments: [{ body: 'Add tests.' }] }));
  const cli = await cliIn(t, world);
  world.github.intercept = (request) => isStatusQuery(request) ? { status: 401, body: { message: 'Bad credentials' } } : undefined;
  assert.match((await cli(['list', '--text'])).stdout, /^Unknown\n.*gh auth login.*Add tests\./ms);
  const late = {};
  world.github.intercept = (request) => isStatusQuery(request) ? new Promise((resolve) => { late.resolve = resolve; }) : undefined;
  const { status, stdout } = await cli(['list', '--text']);
  late.resolve?.();
  assert.equal(status, 0);
  assert.match(stdout, /^The pull request's state could not be read \(it took too long\).*Add tests\./s);
});

test('no control character gets through, and JSON still holds the same text', needsUnix, async (t) => {
  const nasty = 'x\u001b[2J\u009b\u0007\u007f\u202e\u2066\ry';
  const file = 'b\u001b[31m\u009b\u202e.js';
  const world = await withPull(t, (r) => ({
    title: nasty, headRefOid: r.head, reviewThreads: [threadOn(r, 'a.js', 1, suggest(nasty, nasty), { replies: [{ body: nasty }] })],
  }), { files: { 'a.js': `old('${nasty.replace('\r', '')}');\n` } });
  world.github.setChecks(world.pull.headRefOid, [{ context: nasty, state: 'FAILURE', description: nasty }]);
  // gh spells out some controls itself, but a dump does not pass through it.
  world.repository.write({ [file]: 'a\n', '.review-comments.json': JSON.stringify([{ file, line: 1, body: `${nasty} &#x202e; [a](b&#x2066;)`, author: nasty }]) });
  const cli = await cliIn(t, world);
  // Code, paths and input must stay what they are, so they are escaped. Titles and checks are filtered.
  const filtered = [['list', '--source', 'checks', '--text'], ['status', '--text']];
  const commands = [[], ['list', '--text'], ['apply', nasty, '--text'], ['list', '--ids', nasty], [nasty], ...filtered];
  const runs = await Promise.all(commands.map((args) => cli(args)));
  for (const [i, { stdout, stderr }] of runs.entries()) {
    assert.doesNotMatch((stdout + stderr).replaceAll('\n', ''), /[\p{Cc}\p{Bidi_Control}]/u, commands[i].join(' '));
    assert.equal((stdout + stderr).includes('\\u202e'), !filtered.includes(commands[i]), commands[i].join(' '));
    if (filtered.includes(commands[i])) assert.match(stdout, /\bx\S* y\b/);
  }
  assert.equal(JSON.parse(runs[0].stdout).find(({ source }) => source === 'local').file, file);
});

test('a large output arrives whole, with no paging', needsUnix, async (t) => {
  const cli = await cliIn(t, await withPull(t, () => ({ comments: Array.from({ length: 120 }, (_, i) => ({ body: `${i} ${'long '.repeat(1000)}` })) })));
  assert.equal(JSON.parse((await cli(['list'])).stdout).length, 120);
});

test('the advice about the dump is only for one who names the local source', needsUnix, async (t) => {
  const cli = await cliIn(t, await withPull(t));
  assert.deepEqual(await cli([]), { status: 0, stdout: '[]\n', stderr: '' });
  assert.match((await cli(['--source', 'local'])).stderr, /Dump Comments to File/);
});

test('status exits by the state, and names commands and flags', needsUnix, async (t) => {
  const world = await withPushedPull(t);
  const { github, pull } = world;
  const cli = await cliIn(t, world);
  const look = async (...checks) => {
    github.setChecks(pull.headRefOid, checks);
    const { status, stdout } = await cli(['status', '--wait', '0']);
    const { state, reasons } = JSON.parse(stdout);
    return [status, state, reasons[0]?.detail];
  };
  assert.deepEqual(await look({ name: 'test', conclusion: 'SUCCESS' }), [0, 'ready', undefined]);
  assert.deepEqual(await look(runningNow('test')), [8, 'waiting', '1 check is running. Wait with `review-reader status --wait SECONDS`.']);
  assert.deepEqual(await look({ name: 'test', conclusion: 'FAILURE' }), [3, 'needsWork', '1 check failed. Read why with `review-reader list --source checks`.']);
  github.intercept = () => ({ status: 401, body: { message: 'Bad credentials' } });
  assert.deepEqual((await look()).slice(0, 2), [1, 'unknown']);
});

test('a wait shows progress only on a terminal, and wipes it', needsUnix, async (t) => {
  const world = await withPushedPull(t);
  world.github.setChecks(world.pull.headRefOid, [runningNow('test')]);
  const cli = await cliIn(t, world);
  const [terminal, piped] = await Promise.all([cli(['status', '--wait', '4'], { columns: 80, env: { NO_COLOR: '1' } }), cli(['status', '--wait', '4'])]);
  assert.deepEqual([terminal.status, piped.status, piped.stderr], [8, 8, '']);
  assert.match(terminal.stderr, /\r0:\d\d [^\n]+\r +\r$/);
  assert.match(terminal.stdout, /^Waiting\n.*^Checks +running: test$/ms);
});
