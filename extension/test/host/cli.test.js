import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { dist, testEnv } from '../support/headless.ts';
import { temporaryFolder } from '../support/repository.ts';

function cli(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [`${dist}/cli.cjs`, ...args], { cwd: temporaryFolder(), env: testEnv(), encoding: 'utf8' });
  return { status, stdout, stderr };
}

test('--sample prints merged comments from both sources, and says that it is an example', () => {
  const { status, stdout, stderr } = cli('--sample');
  assert.equal(status, 0);
  assert.deepEqual(JSON.parse(stdout), JSON.parse(fs.readFileSync('testdata/fixtures/sample/expected.json')).value);
  assert.match(stderr, /^This is an example[^\n]*\n$/);
});

test('the options apply to the sample too', () => {
  const sources = (...args) => JSON.parse(cli('--sample', ...args).stdout).map(({ source }) => source);
  assert.deepEqual(sources('--source', 'local'), ['local', 'local']);
  assert.deepEqual(sources('--source=pr', '--author', 'maya', '--file', 'src', '--include-resolved', '--raw'), ['pr', 'pr']);
});

test('bad usage exits with 2 and prints nothing to stdout', () => {
  for (const [args, message] of [[['--source', 'x'], /"all", "local", "pr"/], [['--pr', 'seven'], /`pr` must be/], [['--nope'], /--nope/], [['extra'], /extra/]]) {
    const { status, stdout, stderr } = cli(...args);
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, message);
  }
});

test('outside a repository it exits with 1 and says why', () => {
  const { status, stdout, stderr } = cli();
  assert.deepEqual([status, JSON.parse(stdout)], [1, []]);
  assert.match(stderr, /not in a git repository/);
});

test('bad usage of a command exits with 2, and names the cause', () => {
  const cases = [
    [['lst'], /'lst' is not a command/], [['--raw', 'list'], /after the command/], [['list', '--json', '--text'], /--json.*--text/],
    [['list', '--limit', '0'], /--limit must be 1 or more/], [['--file', '--raw'], /--file needs a value/],
    [['status', '--wait', '3601'], /`--wait` must be at most 3600/], [['status', '7', '8'], /too many arguments/], [['mcp', '--nope'], /--nope/],
    [['status', '--pr', '21', '--pr', '24'], /only once, and was '21'/], [['--pr=21', '--pr=24'], /only once/], [['list', '--file', 'a', '--file', 'b'], /only once/],
    [['status', '21', '--pr', '24'], /named twice/], [['status', 'seven'], /must be a pull request's number/], [['list', '--since', '7x'], /`--since` must be.*"7d"/],
    [['apply'], /missing required argument/], [['resolve'], /Give the ids/], [['resolve', '--reopen'], /needs the id/],
    [['resolve', 'pr:1', '--reply', '--keep-open'], /--reply needs a value/], [['resolve', 'pr:1', '--reply', ''], /--reply is empty/],
    [['resolve', '', '--reply', 'x'], /An id is empty/], [['resolve', 'pr:1', '--reply', 'x', 'pr:2', '--reply', 'y'], /only once/],
    [['resolve', 'pr:1', '--items', '-'], /cannot go with ids/], [['resolve', '--items', '-'], /standard input is not JSON/],
    [['resolve', '--items', 'none.json'], /none\.json could not be read/],
  ];
  for (const [args, message] of cases) {
    const { status, stdout, stderr } = cli(...args);
    assert.deepEqual([status, stdout], [2, ''], args.join(' '));
    assert.match(stderr, message);
  }
});

test('--help leads with the commands, and leaves the flags to each of them', () => {
  const { stdout } = cli('--help');
  assert.match(stdout, /^Usage: review-reader <command>[^]*Commands:\n {2}list[^]*\n {2}status[^]*--version/);
  assert.doesNotMatch(stdout, /--include-resolved/);
  assert.match(cli('list', '--help').stdout, /--include-resolved/);
});

test('each command has help with an example, and --version is the package\'s', () => {
  for (const command of ['list', 'status', 'review', 'apply', 'resolve', 'mcp']) {
    const { status, stdout } = cli(command, '--help');
    assert.equal(status, 0);
    assert.match(stdout, new RegExp(`--trust.*Examples?:\n  review-reader ${command}`, 's'));
  }
  assert.equal(cli('--version').stdout, `${JSON.parse(fs.readFileSync('package.json')).version}\n`);
});
