// gh sends an Enterprise token to any host that it is given, so a host in the cache is not believed.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { threadOn, withPull } from '../support/scenarios.ts';

const CALLS = [['read', {}], ['read', { pr: 7 }], ['resolve', { items: [{ id: 'pr:999999' }] }]];

for (const [operation, input] of CALLS) {
  test(`${operation} ${JSON.stringify(input)} asks no host that only the cache names`, async (t) => {
    const { host, repository } = await withPull(t, (r) => ({ reviewThreads: [threadOn(r, 'a.js', 1, 'Bug.')] }), { env: { GH_ENTERPRISE_TOKEN: 'made-up' } });
    const started = [];
    const wrap = (live) => ({ ...live, gh: (command, signal) => {
      started.push(command.args.join(' '));
      if (started.at(-1).includes('--hostname other.invalid')) throw new Error('not sent');
      return live.gh(command, signal);
    } });
    await host.run('read', { pr: 7 }, { wrap });
    await host.run('read', {}, { wrap });
    assert.deepEqual(started.filter((command) => !command.startsWith('api ')), [], 'github.com needs no check');

    const table = repository.path('.git/review-reader-cache/github.json');
    fs.writeFileSync(table, fs.readFileSync(table, 'utf8').replaceAll('github.com', 'other.invalid'));
    const { value } = await host.run(operation, input, { wrap });
    assert.deepEqual([value.length, started.filter((command) => command.includes('--hostname other.invalid'))], [1, []]);
  });
}
