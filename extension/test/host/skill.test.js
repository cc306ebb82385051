// The agent, the skill and the MCP prompt are one text.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { SKILL, skillFile } from '../../toolbox/skill.ts';
import { ALL_TOOLS } from '../../toolbox/tools.ts';
import { Headless } from '../support/headless.ts';
import { connect } from '../support/mcp.ts';

const skill = fs.readFileSync(SKILL.path, 'utf8').replaceAll('\r\n', '\n');
const [, head, body] = /^---\n([^]*?)\n---\n\n([^]*)$/.exec(skill);

test('the skill is made from the agent, and is in the package; `npm run manifest` writes it', () => {
  assert.equal(skill, skillFile(fs.readFileSync('example-agent.md', 'utf8')));
  assert.ok(JSON.parse(fs.readFileSync('package.json')).files.includes(SKILL.path));
});

test('the skill is in the Agent Skills format, and names nothing that only VS Code has', () => {
  const lines = head.split('\n').map((line) => line.split(': '));
  assert.ok(lines.every((parts) => parts.length === 2), 'a second colon would need quotes in YAML');
  const { name, description } = Object.fromEntries(lines);
  assert.deepEqual([name, description.length <= 1024], [SKILL.path.split('/').at(-2), true]);
  assert.doesNotMatch(body, /#tool|"scope": "(?!pr")/);
  for (const [tool] of ALL_TOOLS) assert.ok(body.includes(`| \`${tool}\` | \`review-reader `), tool);
});

test('the MCP prompt is the skill\'s text, with the user\'s request', async (t) => {
  const { client } = await connect(t, new Headless(t, ['.']));
  assert.deepEqual((await client.listPrompts()).prompts.map(({ name }) => name), [SKILL.name]);
  assert.equal((await client.getPrompt({ name: SKILL.name })).messages[0].content.text, body);
  assert.match((await client.getPrompt({ name: SKILL.name, arguments: { request: 'You may push.' } })).messages[0].content.text, /\n\nYou may push\.\n$/);
});
