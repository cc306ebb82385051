// The in-process gh prints what the real one prints.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Programs } from '../../system/programs.ts';
import { ghInProcess, needsRealGh } from '../support/gh-in-process.ts';
import { withPull } from '../support/scenarios.ts';

const graphql = ['api', 'graphql', '--hostname', 'github.com', '--method', 'POST', '--include', '--input', '-'];
const repoView = ['repo', 'view', '--json', 'url'];

const cases = {
  'data and headers': { reply: { headers: { 'x-ratelimit-reset': '1', 'retry-after': '2' }, body: { data: {} } } },
  'control characters': { reply: { body: { data: '\u001b \\u001b \\\u001b \0 \u001c \b\t\r\n é' } } },
  'GraphQL errors': { reply: { body: { data: {}, errors: [{ message: 'One.' }, { message: 'Two.' }] } } },
  'a refusal': { reply: { status: 403, body: { message: 'No.' } } },
  'a 502 in HTML': { reply: { status: 502, headers: { 'content-type': 'text/html' }, body: '<html>' } },
  'a redirected write': { reply: { status: 307, headers: { location: 'https://api.github.com/repositories/1' }, body: { message: 'Moved Permanently' } } },
  'logged out': { env: { GH_TOKEN: '' } },
  'a known host': { args: ['config', 'get', 'user', '--host', 'git.example.com'], hosts: 'git.example.com:\n  user: viewer\n  oauth_token: made-up\n' },
  'an unknown host': { args: ['config', 'get', 'user', '--host', 'git.example.com'] },
  "a repository's address": { args: repoView, remote: 'git@github.com:acme/widgets.git' },
  'a repository that is gone': { args: repoView, remote: 'https://github.com/acme/gone.git' },
};
for (const [name, { args = graphql, reply, env, hosts, remote }] of Object.entries(cases)) {
  test(name, needsRealGh, async (t) => {
    const { host, github, repository } = await withPull(t, undefined, { env });
    github.intercept = () => reply;
    if (hosts) fs.writeFileSync(path.join(github.configDir, 'hosts.yml'), hosts);
    if (remote) repository.git('remote', 'set-url', 'origin', remote);
    const command = { dir: repository.root, args, stdin: '{"query":"{viewer{login}}"}' };
    assert.deepEqual(await new Programs({ env: host.programs.env, runGh: ghInProcess }).gh(command), await host.programs.gh(command));
  });
}
