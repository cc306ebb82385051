// Puts the MCP server into a client's settings. What the user has added to its entry stays.
import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import { promisify } from 'node:util';
import { locate } from '../system/locate';
import type { SettingsFile } from './file';
import { Json } from './json';
import type { Launch } from './launch';
import { TomlTable } from './toml';

const NAME = 'review-reader';

type Entry = Record<string, unknown>;

/** Without `launch` it removes the server. It edits the file's text, or returns the step that has the client change the file. */
export type Registry = (file: SettingsFile, launch?: Launch) => (() => Promise<void>) | undefined;

/** Flags such as --trust are the user's. */
function startOf({ node, script, pathFlag }: Launch, { args }: Entry = {}): { command: string; args: string[] } {
  const before = Array.isArray(args) && args.includes('mcp') ? args.slice(args.indexOf('mcp') + 1).map(String) : [];
  const own = before.filter((arg, i) => arg !== '--path' && before[i - 1] !== '--path');
  return { command: node, args: [script, 'mcp', ...pathFlag, ...own] };
}

/** `defaults` are for the keys that the entry does not have yet. */
export const inJson = (defaults: Entry): Registry => (file, launch) => {
  const json = new Json(file);
  const path = ['mcpServers', NAME];
  const entry = json.get(path) as Entry | undefined;
  if (!launch) json.remove(path);
  else if (entry === undefined) json.set(path, { ...startOf(launch), ...defaults });
  else for (const [key, value] of Object.entries({ ...defaults, ...entry, ...startOf(launch, entry) })) json.set([...path, key], value);
  return undefined;
};

export const inToml = (defaults: Record<string, string[]>): Registry => (file, launch) => {
  const table = new TomlTable(file, ['mcp_servers', NAME]);
  const entry = table.get() ?? {};
  const lacking = Object.entries(defaults).filter(([key]) => !(key in entry));
  if (!launch) table.remove();
  else for (const [key, value] of [...Object.entries(startOf(launch, entry)), ...lacking]) table.set(key, value);
  return undefined;
};

/** A running Claude Code writes this file all the time, under a lock of its own. */
export const byClaudesCommand: Registry = (file, launch) => {
  const entry = new Json(file).get(['mcpServers', NAME]) as Entry | undefined;
  const wanted = launch && { type: 'stdio', ...entry, ...startOf(launch, entry) };
  const start = (of?: Entry): string => JSON.stringify([of?.command, of?.args]);
  if (start(wanted) === start(entry)) return undefined;
  return async () => {
    const claude = await locate('claude', process.env).catch(() => undefined);
    if (!claude) { // as with its extension for an editor, or npm's .cmd on Windows
      inJson({ type: 'stdio' })(file, launch);
      return;
    }
    const run = (...args: string[]): Promise<unknown> => promisify(execFile)(claude, ['mcp', ...args], { cwd: homedir(), timeout: 60_000 })
      .catch((error: unknown) => { throw new Error(`\`claude mcp ${args[0] ?? ''}\` failed: ${(error as { stderr?: string }).stderr?.trim() || 'it gave no reason'}`); });
    if (entry) await run('remove', '--scope', 'user', NAME);
    const add = (added: Entry): Promise<unknown> => run('add-json', '--scope', 'user', NAME, JSON.stringify(added));
    if (!wanted) return;
    await add(wanted).catch(async (error: unknown) => {
      if (entry) await add(entry); // or the user would be left with none
      throw error;
    });
  };
};
