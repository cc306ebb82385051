// What every client has in common.
import { realpath } from 'node:fs/promises';
import type { Environment, Handlers, TablePlace } from '../core/protocol';
import { Cache } from './cache';
import { editOnDisk } from './edit';
import { readSource, type UnsavedText } from './files';
import { followedListIn, usersFolderIn } from './followed-list';
import { isInJournal, Journal } from './journal';
import { branchOf, worktreeAround } from './places';
import type { Programs } from './programs';
import { readStore, writeStore } from './store';

const TOKEN_VARIABLES = ['GH_TOKEN', 'GITHUB_TOKEN', 'GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'];

/** All that can be done without an editor. The toolbox hands each operation only its share. */
export function systemHandlers(programs: Programs, unsavedText?: UnsavedText): Handlers {
  const { git, gh, ghPiece, ghWrite } = programs;
  const cache = new Cache(usersFolderIn(programs.env));
  const journal = new Journal(followedListIn(programs.env));
  const keeperOf = (place: TablePlace): Cache | Journal => isInJournal(place) ? journal : cache;
  return {
    git, gh, ghPiece, ghWrite, readStore, writeStore,
    worktree: ({ dir }) => {
      const worktree = worktreeAround(dir);
      return worktree ? { ...worktree, branch: branchOf(worktree) } : {};
    },
    recall: (place) => keeperOf(place).recall(place),
    remember: ({ entries, ...place }) => keeperOf(place).remember(place, entries),
    edit: editOnDisk,
    readSource: ({ root, path, limit }) => readSource(root, path, unsavedText, limit),
  };
}

export async function environmentOf(folders: { name: string; path: string }[], nested: string[], env: NodeJS.ProcessEnv): Promise<Environment> {
  return {
    folders: await Promise.all(folders.map(async (folder) => ({ ...folder, realPath: await realpath(folder.path).catch(() => folder.path) }))),
    nested,
    ghHost: env.GH_HOST ?? '',
    tokenVariables: TOKEN_VARIABLES.filter((name) => env[name]),
    ownJob: env.GITHUB_RUN_ID ? { run: env.GITHUB_RUN_ID, key: env.GITHUB_JOB ?? '' } : undefined,
    now: Date.now(),
  };
}
