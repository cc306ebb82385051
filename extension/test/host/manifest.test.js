// package.json, the agent and the core must agree.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { Headless } from '../support/headless.ts';

const { publisher, name, contributes } = JSON.parse(fs.readFileSync('package.json'));
const agent = fs.readFileSync('example-agent.md', 'utf8');

test('every tool that the agent names exists, and the installed agent is example-agent.md', () => {
  const ours = contributes.languageModelTools.map((tool) => `${publisher}.${name}/${tool.toolReferenceName}`);
  const listed = [...agent.split('---')[1].matchAll(/^ {2}- (.+)$/gm)].map(([, tool]) => tool);
  assert.deepEqual(listed, [...ours, 'read', 'edit', 'search', 'execute', 'todo']);
  assert.deepEqual([...new Set([...agent.matchAll(/#tool:([\w./-]*\w)/g)].map(([, tool]) => tool))].sort(), ours.toSorted());
  assert.equal(fs.readFileSync(contributes.chatAgents[0].path, 'utf8'), agent);
});

test('each schema lists exactly the fields that the core takes', async (t) => {
  const host = new Headless(t, []);
  const operations = { reviewComments: 'read', startReview: 'review', applySuggestions: 'apply', resolveComments: 'resolve' };
  for (const { toolReferenceName, inputSchema } of contributes.languageModelTools) {
    const message = `\`typo\` is not a field; the fields are ${Object.keys(inputSchema.properties).join(', ')}.`;
    await assert.rejects(host.run(operations[toolReferenceName], { typo: 1 }), { message });
  }
});
