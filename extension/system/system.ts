// What the editor and the command line have in common.
import { realpath } from 'node:fs/promises';
import type { Environment, Handlers } from '../core/protocol';
import { readSource, type UnsavedText } from './files';
import type { Programs } from './programs';
import { readStore } from './store';

/** The handlers that change nothing. */
export function readingHandlers(programs: Programs, unsavedText?: UnsavedText): Handlers {
  return { git: programs.git, gh: programs.gh, readStore, readSource: ({ root, path }) => readSource(root, path, unsavedText) };
}

export async function environmentOf(folders: { name: string; path: string }[], nested: string[], env: NodeJS.ProcessEnv): Promise<Environment> {
  return {
    folders: await Promise.all(folders.map(async (folder) => ({ ...folder, realPath: await realpath(folder.path).catch(() => folder.path) }))),
    nested,
    ghHost: env.GH_HOST ?? '',
    now: Date.now(),
  };
}
