// `review-reader setup` on files as users keep them. extension/test/clients runs it with the real agents.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { lineOf, SHELLS, wordsOf } from '../../setup/shell.ts';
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
    assert.match(read('.gemini/settings.json'), /Mine[^]*"review-reader"[^]*all of it[^]*so far[^]*say done[^]*hook stop[^]*é/);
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
    ['.codex/hooks.json', '{"hooks": {},\n"hooks": {}}', /key "hooks" stands twice, the second time on line 2/],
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
  assert.match(read('.codex/config.toml'), /# by hand\ncommand = ".*node"\nargs = \[".*cli\.cjs", "mcp", "--trust", "maya", "--path", "[^"]*"\]\nenv_vars = \["MINE"\]\n\n.*\nA = "b"/);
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

const MARK = '--from-review-reader-setup';
const commandsOf = (text, event) => JSON.parse(text).hooks[event]?.flatMap((group) => group.hooks ?? group).map(({ command }) => command);

/** Puts the files that version 0.3.0 wrote beside a user's own hooks into a new home folder. */
function homeOfOldSetup() {
  const home = homeWith();
  fs.cpSync('testdata/formats/setup-0.3.0', home.at(''), { recursive: true });
  return home;
}

test('it mends what 0.3.0 wrote, and can remove that', needsUnix, () => {
  const { setup, read, all } = homeOfOldSetup();
  assert.match(setup(['--check', 'gemini']).stdout, /server would not work\. \/opt\/old\/bin\/node is gone\. Run `review-reader setup gemini`/);
  const { status, stdout } = setup([]);
  assert.deepEqual([status, JSON.stringify(all()).includes('/opt/old')], [0, false], stdout);
  assert.match(stdout, /In Codex, type \/hooks and trust Review Reader's hook, anew/);
  for (const [file, stop, asked] of [['.claude/settings.json', 'Stop', 'PostToolUse'], ['.codex/hooks.json', 'Stop', 'PostToolUse'], ['.gemini/settings.json', 'AfterAgent', 'AfterTool']]) {
    assert.match(commandsOf(read(file), stop).join('\n'), /^say done\n.* hook stop --timeout 3600 .* 2>\/dev\/null \|\| true$/);
    assert.equal(commandsOf(read(file), asked), undefined);
  }
  assert.match(commandsOf(read('.copilot/hooks/review-reader.json'), 'PostToolUse').join('\n'), /^.* hook asked .* \|\| true$/);
  const gemini = JSON.parse(read('.gemini/settings.json'));
  assert.deepEqual([gemini.hooks.AfterAgent[1].hooks[0].env.GH_TOKEN, gemini.mcpServers['review-reader'].env.GITHUB_JOB], ['${GH_TOKEN:-}', '${GITHUB_JOB:-}']);

  const other = homeOfOldSetup();
  other.setup(['--remove']);
  assert.doesNotMatch(JSON.stringify(other.all()), /review-reader/);
});

test('the hook\'s line ends with 0 and prints nothing if its program or its Node is gone or broken', needsUnix, () => {
  const { setup, read } = homeWith();
  setup(['gemini']);
  const [line] = commandsOf(read('.gemini/settings.json'), 'AfterAgent');
  for (const shell of ['sh', 'bash']) {
    for (const changed of [line.replace(/^\S+/, '/gone/node'), line.replace(/^\S+/, '/etc/passwd'), line.replace('cli.cjs', 'gone.cjs')]) {
      const { status, stdout, stderr } = spawnSync(shell, ['-c', changed], { input: '{}', encoding: 'utf8' });
      assert.deepEqual([status, stdout + stderr], [0, ''], changed);
    }
  }
});

test('a line reads back as its words in each shell, and one that does more does not', () => {
  const words = ['node', "C:/It's (x86)/cli.cjs", 'hook', 'stop'];
  for (const shell of Object.values(SHELLS)) {
    assert.deepEqual([wordsOf(lineOf(words, shell), shell), wordsOf(lineOf(words, shell, true), shell)], [words, words]);
    assert.equal(wordsOf(`cd x && ${lineOf(words, shell)}`, shell), undefined);
  }
});

test('wrappers, flags and timeouts that the user chose stay', needsUnix, () => {
  const wrapped = { command: 'sh', args: ['-c', 'GH_TOKEN=$(pass bot) review-reader mcp --read-only'] };
  const files = {
    '.copilot/mcp-config.json': JSON.stringify({ mcpServers: { 'review-reader': wrapped } }),
    '.codex/config.toml': '[mcp_servers.review-reader]\ncommand = "op"\nargs = ["run", "--", "review-reader", "mcp"]\n',
    '.codex/hooks.json': JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: 'command', command: `GH_HOST=x node /old/cli.cjs hook stop ${MARK}` }] }] } }),
    '.claude/settings.json': JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: 'command', command: 'review-reader hook stop' }] }] } }),
  };
  const shortened = { type: 'command', command: `node /old/cli.cjs hook stop --timeout 3600 --path /usr --gh /my/gh ${MARK}`, timeout: 600_000, env: { GH_TOKEN: '$BOT' } };
  const { setup, read } = homeWith({ ...files, '.gemini/settings.json': JSON.stringify({ hooks: { AfterAgent: [{ hooks: [shortened] }] } }) });
  const isKept = ({ status, stdout }) => {
    assert.deepEqual([status, stdout.match(/is your own, and was kept/g).length, Object.keys(files).map(read)], [0, 4, Object.values(files)]);
    assert.match(stdout, /The server "review-reader" in \S+mcp-config\.json is your own/);
  };
  isKept(setup(['claude', ...CLIENTS]));
  const [{ command, timeout, env }] = JSON.parse(read('.gemini/settings.json')).hooks.AfterAgent[0].hooks;
  assert.match(command, /dist\/cli\.cjs hook stop --timeout 600 --path '\/usr:.*' --gh \/my\/gh --from/);
  assert.deepEqual([timeout, env.GH_TOKEN], [600_000, '$BOT']);
  isKept(setup(['--remove']));

  const own = homeWith({ '.gemini/settings.json': JSON.stringify({ mcpServers: { 'review-reader': { command: 'review-reader', args: ['mcp'] } } }) });
  fs.writeFileSync(path.join(own.bin, 'review-reader'), '#!/bin/sh\n');
  assert.match(own.setup(['gemini']).stdout, /server "review-reader" in \S+ is your own/);
});

test('it writes through dangling links, and refuses what is read-only and a copy of npx', needsUnix, () => {
  const { at, write, setup, read, all } = homeWith({ '.gemini/mine': '' });
  fs.symlinkSync('../dotfiles/gemini.json', at('.gemini/settings.json'));
  fs.symlinkSync('dotfiles/copilot', at('.copilot'));
  assert.equal(setup(['gemini', 'copilot']).status, 0);
  assert.ok(['.gemini/settings.json', '.copilot'].every((link) => fs.lstatSync(at(link)).isSymbolicLink()));
  assert.match(read('dotfiles/gemini.json') + read('dotfiles/copilot/skills/review-resolver/SKILL.md'), /hook stop[^]*review-resolver/);

  write('.codex/hooks.json', '{}');
  fs.mkdirSync(at('.codex/skills'));
  const before = all();
  for (const locked of ['.codex/hooks.json', '.codex/skills', '.codex']) {
    fs.chmodSync(at(locked), 0o555);
    const { status, stdout } = setup(['codex']);
    fs.chmodSync(at(locked), 0o755);
    assert.deepEqual([status, /Failed: .*read-only/.test(stdout), all()], [1, true, before], stdout);
  }
  const cached = path.join(temporaryFolder(), '_npx/1a2b/dist');
  fs.cpSync('dist', cached, { recursive: true });
  const { status, stderr } = setup(['codex'], { program: path.join(cached, 'cli.cjs') });
  assert.deepEqual([status, /cache of npx.*npm install --global/.test(stderr), all()], [1, true, before]);
});

test('a skill that another client shares stays until that is removed too', needsUnix, () => {
  const { at, setup } = homeWith({ '.codex/config.toml': '', '.gemini/settings.json': '' });
  fs.symlinkSync('../.gemini/skills', at('.codex/skills'));
  const hasSkill = () => fs.existsSync(at('.codex/skills/review-resolver/SKILL.md'));
  setup(['codex', 'gemini']);
  assert.deepEqual([/skill stays, as Codex shares it/.test(setup(['gemini', '--remove']).stdout), hasSkill()], [true, true]);
  setup(['codex', '--remove']);
  assert.equal(hasSkill(), false);
});

test('--check changes nothing, and names each part that would not work, with the cure', needsUnix, () => {
  const { at, setup, all } = homeWith({
    '.claude/settings.json': '{ "disableAllHooks": true }', '.codex/config.toml': '[features]\nhooks = false\n', '.gemini/settings.json': '{ "hooksConfig": { "enabled": false } }',
  });
  const check = (...names) => {
    const before = all();
    const { status, stdout } = setup(['--check', ...names]);
    assert.deepEqual([status, all()], [1, before], 'gh is not logged in');
    return stdout;
  };
  assert.equal(check('copilot').match(/would not work.*Run `review-reader setup copilot`/g).length, 3);
  const off = /is told to run no hook, as \S+ sets (disableAllHooks to true|features\.hooks to false|hooksConfig\.enabled to false)/g;
  assert.deepEqual([setup(['claude', ...CLIENTS]).stdout.match(off).length, check().match(off).length], [3, 3]);
  assert.match(check('copilot'), /^Copilot CLI\n {2}The server would work\.\n {2}The skill would work\.\n {2}The hook would work\.\nGitHub\n[^]*gh auth login/);
  assert.match(check('codex'), /hook would not work\. In Codex, type \/hooks/);
  fs.writeFileSync(at('.copilot/mcp-config.json'), '{');
  assert.match(check('copilot'), /Failed: .*not valid JSON/);
});
