// The agent, the skill and the MCP prompt are one text.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { SKILL, skillFile } from '../../toolbox/skill.ts';
import { ALL_TOOLS } from '../../toolbox/tools.ts';
import { Headless } from '../support/headless.ts';
import { connect } from '../support/mcp.ts';
import { Repository } from '../support/repository.ts';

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
  assert.doesNotMatch(body, /#tool|listComments|resolveReviewComments|"scope": "(?!pr")/);
  for (const [tool] of ALL_TOOLS) assert.ok(body.includes(`| \`${tool}\` | \`review-reader `), tool);
});

test('every input that the agent passes is one that a tool has', () => {
  const known = ALL_TOOLS.flatMap(([, tool]) => Object.keys({ ...tool.inputs, ...tool.inputs.items?.items.properties }));
  const passed = [...body.matchAll(/`(\{".*?\})`/g)].flatMap(([, input]) => Object.keys(JSON.parse(input.replace('...', ''))));
  assert.deepEqual([passed.includes('settle'), passed.filter((name) => !known.includes(name))], [true, []]);
});

test('its commands commit a fix and end a merge, and leave the user\'s changes alone', () => {
  const commands = [...body.replace(/\s+/g, ' ').matchAll(/`git ((?:add|commit) .*?)`/g)].map(([, command]) => command.replace('<files>', 'a.js').split(' '));
  const [forFix, forMerge] = [commands.slice(0, 2), commands.slice(2)];
  const repository = Repository.create({ 'a.js': 'old\n', 'b.js': 'old\n', 'staged.js': 'old\n', 'edited.js': 'old\n' });
  const run = (steps) => { for (const args of steps) repository.git(...args); };
  const usersWork = () => repository.git('diff', '--name-only', 'HEAD').split('\n');
  repository.git('checkout', '-q', 'main');
  repository.commit({ 'a.js': 'base\n', 'b.js': 'base\n' });
  repository.git('checkout', '-q', 'topic');

  repository.write({ 'a.js': 'fixed\n', 'staged.js': 'mine\n', 'edited.js': 'mine\n' });
  repository.git('add', 'staged.js');
  run(forFix);
  assert.deepEqual(usersWork(), ['edited.js', 'staged.js']);

  // A commit without paths takes all that is staged, which is safe because git starts no merge while anything is.
  assert.throws(() => repository.git('merge', 'main'));
  assert.equal(fs.existsSync(repository.path('.git/MERGE_HEAD')), false);
  repository.git('restore', '--staged', 'staged.js');
  assert.throws(() => repository.git('merge', 'main'));
  repository.write({ 'a.js': 'both\n' });
  assert.throws(() => run(forFix), /partial commit/);
  run(forMerge);
  assert.deepEqual([repository.git('rev-parse', 'HEAD^2'), repository.git('show', 'HEAD:a.js', 'HEAD:b.js')], [repository.git('rev-parse', 'main'), 'both\nbase']);
  assert.deepEqual(usersWork(), ['edited.js', 'staged.js']);
});

test('the MCP prompt is the skill\'s text, with the user\'s request', async (t) => {
  const { client } = await connect(t, new Headless(t, ['.']));
  assert.deepEqual((await client.listPrompts()).prompts.map(({ name }) => name), [SKILL.name]);
  assert.equal((await client.getPrompt({ name: SKILL.name })).messages[0].content.text, body);
  assert.match((await client.getPrompt({ name: SKILL.name, arguments: { request: 'You may push.' } })).messages[0].content.text, /\n\nYou may push\.\n$/);
});
