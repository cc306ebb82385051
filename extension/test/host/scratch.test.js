// The tests' own tidying up, which must not fail a test file whose tests have passed.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { temporaryFolder } from '../support/repository.ts';

const WRITER = `
  const fs = require('node:fs');
  for (let count = 0, end = Date.now() + 10000; Date.now() < end; count++) {
    fs.mkdirSync(process.env.HOME + '/' + count, { recursive: true });
    if (count === 500) console.log('writing');
  }`;

const LEAVES_A_WRITER = `
  import { spawn } from 'node:child_process';
  import { scratch, temporaryFolder } from './repository';
  spawn(process.execPath, ['-e', ${JSON.stringify(WRITER)}], { env: { HOME: temporaryFolder() }, detached: true }).stdout.once('data', () => {
    console.log(scratch);
    process.exit();
  });`;

test('the scratch folder is removed although a process in a group of its own still writes there', { skip: process.platform !== 'linux' && 'needs /proc' }, () => {
  const program = path.join(temporaryFolder(), 'test.cjs');
  buildSync({ stdin: { contents: LEAVES_A_WRITER, resolveDir: 'extension/test/support' }, outfile: program, bundle: true, platform: 'node' });
  const { status, stdout, stderr } = spawnSync(process.execPath, [program], { encoding: 'utf8' });
  assert.deepEqual([status, stderr], [0, '']);
  assert.match(stdout, /rr-/);
  assert.equal(fs.existsSync(stdout.trim()), false);
});
