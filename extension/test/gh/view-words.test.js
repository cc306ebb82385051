// What a person is told after a click names no tool or input, and does not speak to an agent.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { journalFile } from '../../system/places.ts';
import { runningNow } from '../support/github-checks.ts';
import { threadOn, withPull, withPushedPull } from '../support/scenarios.ts';
import { suggest } from '../support/text.ts';

const FOR_AGENTS = /#(review|start|apply|resolve)[A-Z]|`[\w.[\]]+`|\bcalls?\b|instruction|\bids?\b|\bscope\b|the user/i;

/** Runs each case as an agent and by a click. Only the agent's words may be an agent's, which shows that the case is a real one. */
async function compare(host, cases) {
  for (const [operation, input, prepare] of cases) {
    const said = async (options) => {
      prepare?.();
      const { value, notes } = await host.run(operation, input, { options }).catch((error) => ({ value: [error], notes: [] }));
      return [...[value].flat().flatMap(({ message, error }) => message ?? error ?? []), ...notes].join(' ');
    };
    assert.match(await said({}), FOR_AGENTS);
    const forPerson = await said({ byClick: true, unseen: true, seen: {} });
    assert.doesNotMatch(forPerson, FOR_AGENTS);
    assert.match(forPerson, /\w+ \w+/);
  }
}

test('reads and writes that go wrong', async (t) => {
  const { host, github, pull, repository } = await withPushedPull(t, (r) => ({
    reviewThreads: [threadOn(r, 'a.js', 3, { author: 'drifter', authorAssociation: 'NONE', body: suggest('Mine.', 'mine();') })],
    comments: [{ body: '@codex help' }, { body: 'Add docs.' }],
  }));
  const [id, general] = [`pr:${pull.reviewThreads[0].comments[0].fullDatabaseId}`, `pr:c${pull.comments[1].fullDatabaseId}`];
  const failWrites = () => { github.intercept = ({ url, query }) => url.endsWith('/replies') || query.startsWith('mutation') ? { status: 502, body: 'Bad gateway' } : undefined; };
  await compare(host, [
    ['read', {}],
    ['resolve', { items: [{ id: 'pr:1' }] }],
    ['apply', { ids: ['pr:1'] }],
    ['resolve', { items: [{ id, reply: 'x'.repeat(70_000) }] }],
    ['resolve', { items: [{ id, reply: 'No.' }] }, failWrites],
    ['resolve', { items: [{ id }] }],
    ['resolve', { items: [{ id: general, reply: 'No.' }] }],
    ['resolve', { items: [{ id: general }] }, () => fs.writeFileSync(journalFile(repository.path('.git'), 'twins'), '{')],
  ]);
});

test('a review with nothing to review, and a branch with no pull request', async (t) => {
  const { host, repository } = await withPull(t);
  await compare(host, [['review', { scope: 'staged' }], ['read', {}, () => repository.git('checkout', '-q', 'main')]]);
});

test('all that the view says of checks', async (t) => {
  const { host, github, repository } = await withPushedPull(t);
  github.setChecks(repository.head, [runningNow('slow'), { name: 'gone', conclusion: 'FAILURE' }, { context: 'mute', state: 'FAILURE' }, { name: 'broken', conclusion: 'STARTUP_FAILURE' }]);
  const { value: { bar, outlines, items }, notes } = await host.run('view', { logs: true });
  assert.equal(items.length, 3);
  assert.doesNotMatch(JSON.stringify([bar.tooltip, outlines[0].rows, items.map(({ posts }) => posts), notes]), FOR_AGENTS);
});
