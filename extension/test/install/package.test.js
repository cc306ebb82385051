// The command line as npm installs it, away from this checkout and its node_modules.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { temporaryFolder } from '../support/repository.ts';
import { withPushedPull } from '../support/scenarios.ts';
import { cliIn } from '../support/terminal.ts';

/** An install from a git URL builds the package, which needs the registry. So it is tested only when one is given. */
const gitUrl = process.env.REVIEW_READER_GIT_URL;

function npm(cwd, ...args) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_(config_(local_)?prefix|package_)/i.test(name)));
  execFileSync('npm', [...args, '--no-audit', '--no-fund', '--no-update-notifier'], { cwd, env, stdio: 'pipe' });
}

function tarball() {
  const folder = temporaryFolder();
  npm('.', 'pack', '--pack-destination', folder);
  return path.join(folder, fs.readdirSync(folder)[0]);
}

test(`installed from ${gitUrl ?? 'the tarball'}, list, status and mcp run`, async (t) => {
  const prefix = temporaryFolder();
  npm(prefix, 'install', '--global', '--prefix', prefix, gitUrl ?? tarball());
  const cli = await cliIn(t, await withPushedPull(t, () => ({ comments: [{ body: 'Add tests.' }] })), path.join(prefix, 'bin/review-reader'));

  assert.match((await cli(['list', '--text'])).stdout, /Needs work.*Add tests\./s);
  assert.equal(JSON.parse((await cli(['status'])).stdout).state, 'needsWork');

  const server = cli(['mcp'], { stdin: null });
  const ask = (id, method, params) => {
    server.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
    return Promise.race([once(server.child.stdout, 'data'), server]);
  };
  await ask(1, 'initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } });
  await ask(2, 'tools/call', { name: 'reviewComments', arguments: {} });
  server.child.stdin.end();
  const { status, stdout } = await server;
  assert.equal(status, 0);
  assert.match(stdout, /Add tests\./);

  const licences = fs.readFileSync(path.join(prefix, 'lib/node_modules/copilot-review-reader/dist/third-party-licenses.txt'), 'utf8');
  for (const name of ['commander', 'wrap-ansi', 'string-width', 'picocolors']) assert.ok(licences.includes(`==== ${name} ====`), name);
});
