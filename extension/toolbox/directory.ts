// The input `directory`. Agents move into linked worktrees, while a window or a server stays where it was started.
import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { BadInput } from '../core/protocol';
import { isWorktreeOf, type Worktree, worktreeAround } from '../system/places';

export interface Place {
  /** The client's own folders, and the repositories that lie in them. */
  folders: string[];
  /** Set unless the caller is known not to be a session of VS Code's Agent Host, which may have a worktree and does not say so. */
  mayBeSession: boolean;
}

/** The folder that a call works in, or nothing for the client's own. A comment could ask a model for any other repository, so those are refused. */
export function folderFor(directory: unknown, place: Place): string | undefined {
  const checkouts = place.folders.flatMap((folder) => worktreeAround(folder) ?? []);
  if (directory === undefined || directory === null || directory === '') {
    if (place.mayBeSession) refuseIfUnclear(checkouts);
    return undefined;
  }
  if (typeof directory !== 'string' || place.mayBeSession && !path.isAbsolute(directory)) throw new BadInput('`directory` must be an absolute path.');
  const folder = path.resolve(place.folders[0] ?? '', directory);
  const asked = worktreeAround(folder);
  if (!asked && place.folders.some((own) => path.relative(own, folder) === '')) return undefined;
  if (!asked || !checkouts.some((own) => isWorktreeOf(own, asked)) || !statSync(folder).isDirectory()) throw notAWorktree(folder, checkouts);
  return folder;
}

/** Whether a folder lies in one of these checkouts, and no other is of the same repository. */
export function isOnlyCheckout(folder: string, folders: string[]): boolean {
  const asked = worktreeAround(folder);
  return folders.map(worktreeAround).every((own) => own?.commonDir !== asked?.commonDir || own?.root === asked?.root);
}

function notAWorktree(folder: string, [own]: Worktree[]): BadInput {
  const cure = 'For another repository, start the agent in it, or run `review-reader` there.';
  if (!own) return new BadInput(`\`directory\` must be a worktree of the repository that the agent was started in, but that folder is in none. ${cure}`);
  return new BadInput(`\`directory\` must be a worktree of the repository at ${own.root}, and ${folder} is not. `
    + `Pass a folder that \`git worktree list\` shows there. ${cure}`);
}

function refuseIfUnclear(checkouts: Worktree[]): void {
  for (const own of checkouts) {
    if (sessionWorktrees(own).every(({ root }) => root === own.root)) continue;
    throw new BadInput(`Nothing was done, as it is not known which checkout you work in: ${own.root}, or a worktree in ${sessionsFolder(own)}. `
      + 'Call again with `directory`, the absolute path of your working directory, and pass it in every call.');
  }
}

/** VS Code makes the worktrees of its sessions beside the main checkout. */
function sessionsFolder({ commonDir }: Worktree): string {
  return `${path.basename(commonDir) === '.git' ? path.dirname(commonDir) : commonDir}.worktrees`;
}

function sessionWorktrees(own: Worktree): Worktree[] {
  const folder = sessionsFolder(own);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder).flatMap((name) => worktreeAround(path.join(folder, name)) ?? []).filter((other) => isWorktreeOf(own, other));
}
