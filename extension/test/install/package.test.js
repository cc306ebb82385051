// The command line as npm installs it, away from this checkout and its node_modules.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { Repository, temporaryFolder } from '../support/repository.ts';
import { withPushedPull } from '../support/scenarios.ts';
import { cliIn } from '../support/terminal.ts';

/** The build of an install from git finds its packages in npm's cache, where `npm ci` has left them. */
function npm(cwd, ...args) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_(config_(local_)?prefix|package_)/i.test(name)));
  execFileSync('npm', [...args, '--no-audit', '--no-fund', '--no-update-notifier'], { cwd, env: { ...env, npm_config_offline: 'true' }, stdio: 'pipe' });
}

function tarball() {
  const folder = temporaryFolder();
  npm('.', 'pack', '--pack-destination', folder);
  return path.join(folder, fs.readdirSync(folder)[0]);
}

/** A repository of the files as they are here, committed or not. */
function gitUrl() {
  const files = new Repository('.').git('ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0').filter((file) => fs.existsSync(file));
  return `git+${pathToFileURL(Repository.create(Object.fromEntries(files.map((file) => [file, fs.readFileSync(file)]))).root)}`;
}

test('installed from the tarball, the commands run', (t) => installAndRun(t, tarball()));
test('installed from a git URL, the commands run', (t) => installAndRun(t, gitUrl()));

async function installAndRun(t, source) {
  const prefix = temporaryFolder();
  npm(prefix, 'install', '--global', '--prefix', prefix, source);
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

  const home = temporaryFolder();
  assert.equal((await cli(['setup', 'copilot'], { env: { HOME: home, COPILOT_HOME: undefined } })).status, 0);
  assert.match(fs.readFileSync(path.join(home, '.copilot/skills/review-resolver/SKILL.md'), 'utf8'), /name: review-resolver/);
  assert.equal(JSON.parse(fs.readFileSync(path.join(home, '.copilot/mcp-config.json'))).mcpServers['review-reader'].args[0], path.join(prefix, 'bin/review-reader'));
  const transcript = path.join(home, 'chat.jsonl');
  fs.writeFileSync(transcript, (await cli(['status', '--follow'])).stdout);
  assert.match((await cli(['hook', 'stop'], { stdin: JSON.stringify({ session_id: 'A', transcript_path: transcript }) })).stdout, /"block"/);

  const licences = fs.readFileSync(path.join(prefix, 'lib/node_modules/copilot-review-reader/dist/third-party-licenses.txt'), 'utf8');
  for (const name of ['commander', 'wrap-ansi', 'string-width', 'picocolors', 'jsonc-parser']) assert.ok(licences.includes(`==== ${name} ====`), name);
}
