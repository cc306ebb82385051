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
