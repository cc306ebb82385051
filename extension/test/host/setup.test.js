// `review-reader setup` on files as users keep them. extension/test/clients runs it with the real agents.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { dist } from '../support/headless.ts';
import { temporaryFolder } from '../support/repository.ts';
import { needsUnix } from '../support/terminal.ts';

/** A home folder with these files, whose gh is not logged in. */
function homeWith(files = {}) {
  const [home, bin] = [temporaryFolder(), path.join(temporaryFolder(), "it's a bin")];
  const at = (file) => path.join(home, file);
  const write = (file, content) => {
    fs.mkdirSync(path.dirname(at(file)), { recursive: true });
    fs.writeFileSync(at(file), content);
  };
  for (const [file, content] of Object.entries(files)) write(file, content);
  fs.mkdirSync(bin);
  fs.writeFileSync(path.join(bin, 'gh'), '#!/bin/sh\n[ "$1" = --version ] && echo "gh version 2.102.0 (2026-01-01)" || exit 4\n', { mode: 0o755 });
  const setup = (args, { program = path.join(dist, 'cli.cjs'), env } = {}) =>
    spawnSync(process.execPath, [program, 'setup', ...args], { cwd: home, env: { HOME: home, PATH: bin, ...env }, encoding: 'utf8' });
  const all = () => Object.fromEntries(fs.readdirSync(home, { recursive: true }).sort().map((file) => [file, fs.lstatSync(at(file)).isFile() && fs.readFileSync(at(file), 'latin1')]));
  return { at, bin, write, setup, all, read: (file) => fs.readFileSync(at(file), 'utf8') };
}

const CLIENTS = ['codex', 'gemini', 'copilot'];
const usersHook = '{ "hooks": [{ "type": "command", "command": "say done" }] }';

test('in an empty home it sets up what is on the PATH, says what is left to do, and leaves nothing behind', needsUnix, () => {
  const { bin, setup, all, read } = homeWith();
  assert.match(setup([]).stderr, /None of claude, codex, gemini, copilot is on the PATH/);
  assert.deepEqual([setup(['cursor']).status, all()], [2, {}]);
  for (const name of CLIENTS) fs.writeFileSync(path.join(bin, name), '');
  const { status, stdout } = setup([]);
  assert.equal(status, 0);
  assert.match(stdout, /^Codex\n {2}Put the MCP server in .*config\.toml\.\n[^]*Still to do\n.*gh auth login.*\n.*\/hooks/);
  assert.match(read('.copilot/skills/review-resolver/SKILL.md'), /^---\nname: review-resolver/);
  assert.doesNotMatch(Object.entries(all()).filter(([file]) => /json|toml/.test(file)).join(), /approv|trust|allow/i);

  const { command } = JSON.parse(read('.copilot/hooks/review-reader.json')).hooks.Stop[0];
  const words = execFileSync('sh', ['-c', `printf '%s\\n' ${command}`], { encoding: 'utf8' }).split('\n');
  assert.deepEqual([words.slice(2, 7), words[7].split(':')[0]], [['hook', 'stop', '--timeout', '3600', '--path'], bin]);

  const before = all();
  assert.deepEqual([setup([]).stdout.match(/set up already/g).length, all()], [3, before]);
  assert.deepEqual([setup(['--remove']).status, all()], [0, {}]);
});

test('the user\'s settings, hooks and comments stay, and removing gives back every byte', needsUnix, () => {
  const saved = {
    'as written': (text) => text,
    'with CRLF and a byte order mark': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    'with no final line end': (text) => text.trimEnd(),
  };
  for (const [how, save] of Object.entries(saved)) {
    const files = {
      '.gemini/settings.json': `// Mine.\n{ // all of it\n\t"theme": "dusk", /* so far */\n\t"hooks": { "AfterAgent": [${usersHook}] } // é\n}\n`,
      '.codex/config.toml': '# Mine.\nmodel = "x" # for now\n\n[mcp_servers.other]\ncommand = "other"\n',
      '.codex/hooks.json': `{"hooks":{"Stop":[${usersHook}]}}\n`,
      '.copilot/mcp-config.json': '{\n  "mcpServers": {\n    "other": { "command": "other" },\n  },\n}\n',
    };
    const { setup, all, read } = homeWith(Object.fromEntries(Object.entries(files).map(([file, text]) => [file, save(text)])));
    const before = all();
    assert.equal(setup(CLIENTS).status, 0, how);
    assert.match(read('.gemini/settings.json'), /Mine[^]*"review-reader"[^]*all of it[^]*so far[^]*hook stop[^]*say done[^]*é/);
    assert.equal(JSON.parse(read('.codex/hooks.json').replace('\uFEFF', '')).hooks.Stop.length, 2);
    assert.equal(/(?<!\r)\n/.test(read('.codex/config.toml') + read('.gemini/settings.json')), !how.includes('CRLF'));
    assert.deepEqual([setup(['--remove']).status, all()], [0, before], how);
  }
});

test('a file that it cannot parse is named, and only that client is left as it was', needsUnix, () => {
  const cases = [
    ['.codex/hooks.json', '{"hooks": ', /not valid JSON .* line 1/], ['.codex/hooks.json', '{"hooks": []}', /"hooks" is not an object/],
    ['.codex/hooks.json', '[]', /not an object/], ['.codex/hooks.json', Buffer.from('\uFEFF{}', 'utf16le'), /not in UTF-8/],
    ['.codex/config.toml', 'model = \n', /not valid TOML/], ['.codex/config.toml', 'mcp_servers = { other = { command = "x" } }\n', /cannot be added/],
    ['.codex/config.toml', '[mcp_servers]\nreview-reader = { command = "x" }\n', /table of its own/],
  ];
  for (const [file, content, why] of cases) {
    const { at, setup, all } = homeWith({ [file]: content });
    const before = all();
    const { status, stdout } = setup(['codex', 'gemini']);
    assert.deepEqual([status, stdout.includes(`Failed: ${at(file)} was left as it is`), fs.existsSync(at('.gemini/settings.json'))], [1, true, true], stdout);
    assert.match(stdout, why);
    assert.deepEqual(Object.entries(all()).filter(([name]) => name.startsWith('.codex')), Object.entries(before));
  }
});

test('another installation takes the place of the first, and keeps what the user has added or moved', needsUnix, () => {
  const byHand = '[mcp_servers.review-reader] # by hand\ncommand = "review-reader"\nargs = [\n  "mcp", "--trust", "maya",\n]\nenv_vars = ["MINE"]\n\n[mcp_servers.review-reader.env]\nA = "b"\n\n[last]\n';
  const { at, write, setup, read, all } = homeWith({ '.codex/config.toml': byHand, '.gemini/skills/review-resolver/SKILL.md': 'Mine.', 'dotfiles/mcp.json': '{}\n' });
  fs.mkdirSync(at('.copilot'));
  fs.symlinkSync(at('dotfiles/mcp.json'), at('.copilot/mcp-config.json'));
  fs.chmodSync(at('dotfiles/mcp.json'), 0o600);
  const older = temporaryFolder();
  for (const folder of ['dist', 'skills']) fs.cpSync(folder, path.join(older, folder), { recursive: true });
  assert.match(setup(CLIENTS, { program: path.join(older, 'dist/cli.cjs') }).stdout, /review-resolver is your own, and was kept/);
  const { hooks } = JSON.parse(read('.codex/hooks.json'));
  hooks.Stop[0].hooks.unshift({ type: 'command', command: 'say done' });
  write('.codex/hooks.json', JSON.stringify({ hooks }, undefined, 2));
  fs.rmSync(older, { recursive: true });

  assert.equal(setup(CLIENTS).status, 0);
  assert.ok(!JSON.stringify(all()).includes(older) && fs.existsSync(at('.codex/skills/review-resolver/SKILL.md')));
  assert.match(read('.codex/config.toml'), /# by hand\ncommand = ".*node"\nargs = \[".*cli\.cjs", "mcp", "--path", "[^"]*", "--trust", "maya"\]\nenv_vars = \["MINE"\]\n\n.*\nA = "b"/);
  assert.equal(read('.codex/hooks.json').match(/hook stop/g).length, 1);
  assert.deepEqual([fs.lstatSync(at('.copilot/mcp-config.json')).isSymbolicLink(), fs.statSync(at('dotfiles/mcp.json')).mode & 0o777], [true, 0o600]);

  setup(['--remove']);
  assert.deepEqual(JSON.parse(read('.codex/hooks.json')), { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }] } });
  assert.deepEqual([read('.codex/config.toml').trim(), read('.gemini/skills/review-resolver/SKILL.md'), read('dotfiles/mcp.json')], ['[last]', 'Mine.', '{}\n']);
});

test('it goes by the variables that move a client\'s folder', needsUnix, () => {
  const { at, setup, all } = homeWith();
  setup(CLIENTS, { env: { CODEX_HOME: at('x/codex'), GEMINI_CLI_HOME: at('x'), COPILOT_HOME: at('x/copilot') } });
  assert.deepEqual(Object.keys(all()).filter((file) => file.split(path.sep).length <= 2), ['x', 'x/.gemini', 'x/codex', 'x/copilot']);
});
