// The table of tools, package.json, the agent and the core must agree.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { withTools } from '../../toolbox/manifest.ts';
import { ALL_TOOLS, TOOLS } from '../../toolbox/tools.ts';
import { Headless } from '../support/headless.ts';

const manifest = JSON.parse(fs.readFileSync('package.json'));
const { publisher, name, contributes } = manifest;
const agent = fs.readFileSync('example-agent.md', 'utf8');

test('every tool that the agent names exists, and the installed agent is example-agent.md', () => {
  const ours = contributes.languageModelTools.map((tool) => `${publisher}.${name}/${tool.toolReferenceName}`);
  const listed = [...agent.split('---')[1].matchAll(/^ {2}- (.+)$/gm)].map(([, tool]) => tool);
  assert.deepEqual(listed, [...ours, 'read', 'edit', 'search', 'execute', 'todo', 'grep', 'rg', 'glob', 'listComments', 'viewUnreviewedComments', 'resolveComments']);
  assert.deepEqual([...new Set([...agent.matchAll(/#tool:([\w./-]*\w)/g)].map(([, tool]) => tool))].sort(), ours.toSorted());
  assert.equal(fs.readFileSync(contributes.chatAgents[0].path, 'utf8'), agent);
});

test('no tool has the name of one that the Copilot harness brings, which would run in its place', () => {
  const theirs = ['listComments', 'addComment', 'replyToComment', 'resolveComments', 'deleteComments', 'viewUnreviewedComments'];
  assert.deepEqual(contributes.languageModelTools.filter(({ toolReferenceName }) => theirs.includes(toolReferenceName)), []);
});

test('package.json has the table of tools; `npm run manifest` writes it', () => {
  assert.deepEqual(manifest, withTools(manifest));
});

test('each schema lists exactly the fields that the core takes', async (t) => {
  const host = new Headless(t, []);
  for (const [, { operation, inputs }] of ALL_TOOLS) {
    await assert.rejects(host.run(operation, { typo: 1 }), { message: `\`typo\` is not a field; the fields are ${Object.keys(inputs).join(', ')}.` });
  }
  const fields = Object.keys(TOOLS.resolveComments.inputs.items.items.properties).join(', ');
  await assert.rejects(host.run('resolve', { items: [{ typo: 1 }] }), { message: `\`items[0].typo\` is not a field; the fields are ${fields}.` });
});
