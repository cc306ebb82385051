// Puts the MCP server into a client's settings. What the user has added to its entry stays.
import { execFile } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import type { SettingsFile } from './file';
import { Json } from './json';
import { find, isPlainStart, type Launch, onPath, withFolders } from './launch';
import { TomlTable } from './toml';

export const SERVER_NAME = 'review-reader';

export type Entry = Record<string, unknown>;

/** Where a client keeps the server's entry. */
export interface Registry {
  entryIn(file: SettingsFile): Entry | undefined;
  /** Without `launch` it removes the server. It edits the file's text, or returns the step that has the client change the file. */
  edit(file: SettingsFile, launch?: Launch): (() => Promise<void>) | undefined;
}

/** A script of the user's may have our name, too. */
function isOurCommand(command: string): boolean {
  const found = onPath(command);
  return path.basename(command) === SERVER_NAME && (!found || path.basename(realpathSync(found)) === 'cli.cjs');
}

/** Gives the program and the flags of an entry that starts this one with nothing of the user's around it. */
export function partsOfEntry({ command, args }: Entry, launch?: Launch): { start: string[]; flags: string[] } | undefined {
  const words = [command, args].flat().map(String);
  const start = words.slice(0, Math.max(words.indexOf('mcp'), 0));
  return start.length === 1 && isOurCommand(String(command)) || isPlainStart(start, launch) ? { start, flags: words.slice(start.length + 1) } : undefined;
}

/** Flags such as --trust are the user's. */
function startOf(launch: Launch, entry?: Entry): { command: string; args: string[] } {
  return { command: launch.node, args: [launch.script, 'mcp', ...withFolders((entry && partsOfEntry(entry, launch)?.flags) ?? [], launch)] };
}

const IN_JSON = ['mcpServers', SERVER_NAME];
const entryInJson = (file: SettingsFile): Entry | undefined => new Json(file).get(IN_JSON) as Entry | undefined;

/** `defaults` and `env` are for the keys that the entry does not have yet. */
export const inJson = (defaults: Entry, env: Entry = {}): Registry => ({
  entryIn: entryInJson,
  edit(file, launch) {
    const [json, entry] = [new Json(file), entryInJson(file)];
    if (!launch) return void json.remove(IN_JSON);
    if (entry) for (const [key, value] of Object.entries(startOf(launch, entry))) json.set([...IN_JSON, key], value);
    else json.set(IN_JSON, startOf(launch));
    json.fill(IN_JSON, defaults);
    json.fill([...IN_JSON, 'env'], env);
    return undefined;
  },
});

const tableIn = (file: SettingsFile): TomlTable => new TomlTable(file, ['mcp_servers', SERVER_NAME]);

export const inToml = (defaults: Record<string, string[]>): Registry => ({
  entryIn: (file) => tableIn(file).get(),
  edit(file, launch) {
    const table = tableIn(file);
    const entry = table.get() ?? {};
    const lacking = Object.entries(defaults).filter(([key]) => !(key in entry));
    if (!launch) table.remove();
    else for (const [key, value] of [...Object.entries(startOf(launch, entry)), ...lacking]) table.set(key, value);
    return undefined;
  },
});

/** A running Claude Code writes this file all the time, under a lock of its own. */
export const byClaudesCommand: Registry = { entryIn: entryInJson, edit: editByClaude };

function editByClaude(file: SettingsFile, launch?: Launch): (() => Promise<void>) | undefined {
  const entry = entryInJson(file);
  const wanted = launch && { type: 'stdio', ...entry, ...startOf(launch, entry) };
  const start = (of?: Entry): string => JSON.stringify([of?.command, of?.args]);
  if (start(wanted) === start(entry)) return undefined;
  return async () => {
    const claude = await find('claude');
    if (!claude) { // as with its extension for an editor, or npm's .cmd on Windows
      inJson({ type: 'stdio' }).edit(file, launch);
      return;
    }
    const run = (...args: string[]): Promise<unknown> => promisify(execFile)(claude, ['mcp', ...args], { cwd: homedir(), timeout: 60_000 })
      .catch((error: unknown) => { throw new Error(`\`claude mcp ${args[0] ?? ''}\` failed: ${(error as { stderr?: string }).stderr?.trim() || 'it gave no reason'}`); });
    if (entry) await run('remove', '--scope', 'user', SERVER_NAME);
    const add = (added: Entry): Promise<unknown> => run('add-json', '--scope', 'user', SERVER_NAME, JSON.stringify(added));
    if (!wanted) return;
    await add(wanted).catch(async (error: unknown) => {
      if (entry) await add(entry); // or the user would be left with none
      throw error;
    });
  };
}
