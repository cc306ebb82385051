// The report, and accepting, as each kind of caller gets them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Headless } from '../support/headless.ts';
import { connect } from '../support/mcp.ts';
import { Repository, temporaryFolder } from '../support/repository.ts';
import { afterANight } from '../support/night.ts';
import { cliIn, needsUnix } from '../support/terminal.ts';

const journalOf = ({ repository }) => {
  const folder = repository.path('.git/review-reader-journal');
  return fs.readdirSync(folder).map((name) => fs.readFileSync(path.join(folder, name), 'utf8'));
};

test('the report puts first what needs a look, changes nothing, and works in another clone', async (t) => {
  const { scene, ids } = await afterANight(t);
  const before = [journalOf(scene), scene.github.writes.length];
  const { value: report } = await (await connect(t, scene.host)).call('reviewReport', {});
  assert.deepEqual([journalOf(scene), scene.github.writes.length], before);
  assert.deepEqual([report.pr.number, report.state, report.ended.why, report.waivers.map(({ kind }) => kind)], [7, 'needsPerson', 'signOff', ['closedUnchanged', 'testsWeakened']]);
  assert.deepEqual(report.items.map(({ id, outcome, resolved }) => [id, outcome, resolved]), [
    [ids.closed, undefined, true], [ids.asked, undefined, false], [ids.declined, 'declined', true], [ids.deferred, 'deferred', true], [ids.fixed, 'fixed', true],
    [ids.noted, 'noted', true],
  ]);
  const { author, file, line, summary, reply, change } = report.items[4];
  assert.deepEqual([author, file, line, summary, reply, change.where], ['maya', 'src/split.js', 4, 'The remainder is dropped.', 'The first shares get it now.', 'atLines']);
  assert.match(change.diff, /^- {3}return Array\(people\).*\n\+ {3}return Array\.from/);
  assert.deepEqual((await scene.run('report', { since: '1m' })).items, []);

  const clone = new Repository(path.join(temporaryFolder(), 'other'));
  scene.git('clone', '-q', '--template=', '.', clone.root);
  clone.git('remote', 'set-url', 'origin', 'https://github.com/acme/widgets.git');
  const { value: elsewhere } = await new Headless(t, [clone.root], { env: scene.github.env }).run('report');
  assert.deepEqual(elsewhere.items.flatMap(({ outcome, change }) => outcome ? [[outcome, change.where]] : []), [['declined', 'inFile'], ['deferred', 'inFile'], ['fixed', 'atLines']]);
});

test('a terminal shows it, and Markdown keeps strangers\' words inert', needsUnix, async (t) => {
  const { scene } = await afterANight(t);
  const cli = await cliIn(t, scene);
  const { status, stdout } = await cli(['report', '--text'], { env: { COLUMNS: '120' } });
assert.deepEqual([status, stdout.replace(/\w+ \d+, \d\d:\d\d/, 'TIME').split('\n').filter(Boolean)], [0, [
    '#7 Split a bill · needs a sign-off · 1 commit, 1 merge · the agent stopped TIME: sign-off',
    'To sign off  • src/split.js:20 maya: "Blocking: this rate is stale" was closed with no change at its lines. The reply',
    '               was "Fixed in deadbee."',
    '             • test/split.test.js:6 The test "rounds down" is now skipped.',
    'Left open 1  • src/split.js:24 maya: Should this be public? → "Who would call it?"',
    'Declined 1   • src/split.js:10 lint: ![x](https://x.example/a.png) `map` mutates the array @maya → "map returns a new',
    '               array."',
    'Deferred 1   • src/split.js:14 maya (nit): nit: add a comment → "Later."',
    'Fixed 1      • 1 with a change at its lines',
    'Noted 1      • 1 remark by bots',
  ]]);
  const markdown = (await cli(['report', '--markdown'])).stdout;
  assert.match(markdown, /\*\*Declined 1\*\*\n\n- \[`src\/split\.js:10`\]\(https:\/\/github\.com\/acme\/widgets\/pull\/7#discussion_r\d+\) `lint: /);
  assert.doesNotMatch(markdown.replaceAll(/`[^`\n]*`/g, ''), /x\.example|@maya|deadbee|rounds down/);
  assert.ok(!(stdout + markdown).includes('\u001b'));
});

test('accept asks on a terminal, and refuses anywhere else', needsUnix, async (t) => {
  const { scene, ids } = await afterANight(t);
  const cli = await cliIn(t, scene);
  const left = async () => (await scene.status()).waivers?.length ?? 0;
  const piped = await cli(['accept'], { stdin: 'y\n' });
  assert.deepEqual([piped.status, /Only a person/.test(piped.stderr)], [1, true]);
  const refused = await cli(['accept'], { stdin: '\n', columns: 120, env: { NO_COLOR: '1' } });
assert.match(refused.stderr, /this rate is stale.*src\/split\.js:20[^]*"rounds down" is now skipped[^]*\[y\/N\]/);
  assert.deepEqual([refused.status, await left()], [1, 2]);
  assert.deepEqual([(await cli(['accept', ids.closed], { stdin: 'y\n', columns: 120 })).status, await left()], [0, 1]);
});
