// How a client is to start this program, even if it starts with a short PATH.
import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { locate } from '../system/locate';
import { valueOf, withFlag } from './flags';

export interface Launch {
  node: string;
  script: string;
  /** The folders of git and gh. There are none on Windows, where every program gets the user's whole PATH. */
  folders: string[];
  /** Set if `node` is VS Code's own. `gh` is then the one that its setting names, if any. */
  editor?: { gh?: string };
}

/** A link such as /opt/homebrew/bin/node outlasts an upgrade, and what it leads to does not. Only fnm's are gone with the shell. */
async function lasting(link: string | undefined, real: string): Promise<string> {
  return link && !link.includes('fnm_multishells') && await realpath(link).catch(() => '') === await realpath(real) ? link : realpath(real);
}

export const find = (name: string): Promise<string | undefined> => locate(name, process.env).catch(() => undefined);

export async function foldersOf(...programs: string[]): Promise<string[]> {
  if (process.platform === 'win32') return [];
  return [...new Set((await Promise.all(programs.map(find))).flatMap((program) => program ? path.dirname(program) : []))];
}

export async function launchOf(dist: string): Promise<Launch> {
  if (dist.split(path.sep).includes('_npx')) {
    throw new Error('This copy is in the cache of npx, which npm may empty at any time, so nothing was set up. Install it with `npm install --global`, and run this again.');
  }
  return { node: await lasting(await find('node'), process.execPath), script: await lasting(process.argv[1], path.join(dist, 'cli.cjs')), folders: await foldersOf('gh', 'git') };
}

/** Reports whether a command's first words start this program as `setup` has it, with nothing of the user's around it. */
export function isPlainStart(words: string[], launch?: Launch): boolean {
  const [node = '', script = ''] = words;
  const isNode = /(^|[\\/])node(js)?[\d.-]*(\.exe)?$/i.test(node) || node === launch?.node;
  return isNode && words.length === 2 && /(^|[\\/])(cli\.cjs|review-reader)$/.test(script);
}

/** The folders that `--path` names already stay, as long as they are there. */
export function withFolders(flags: string[], { folders }: Launch): string[] {
  if (flags.some((flag) => flag.startsWith('--path='))) return flags;
  const before = valueOf(flags, '--path')?.split(path.delimiter).filter((folder) => existsSync(folder)) ?? [];
  return withFlag(flags, '--path', [...new Set([...before, ...folders])].join(path.delimiter));
}

/** Gives the first file of a name in the PATH's folders. Unlike `find`, it looks nowhere else, as a client would not. */
export function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.map((folder) => path.resolve(folder, name)).find((file) => existsSync(file));
}
