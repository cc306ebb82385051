// The one place that knows how git lays out a repository's worktrees. Reading its files is faster than starting it. The hook
// loads this at the end of every turn of an agent, so it is synchronous and imports little.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';

/** All three are real paths. `commonDir` is the git directory that the repository's worktrees share. */
export interface Worktree { root: string; gitDir: string; commonDir: string }

export function journalFolder(gitDir: string): string {
  return path.join(gitDir, 'review-reader-journal');
}

export function journalFile(gitDir: string, table: string): string {
  return path.join(journalFolder(gitDir), `${table}.json`);
}

/** Follows a file of git's that holds a path, which may be relative to the file. */
function target(pointer: string): string {
  return realpathSync.native(path.resolve(path.dirname(pointer), readFileSync(pointer, 'utf8').replace(/^gitdir:/, '').trim()));
}

/** Gives a folder one spelling, by whichever link or drive it was reached. */
export function realDir(folder: string): string {
  return existsSync(folder) ? realpathSync.native(folder) : folder;
}

/** The git directory that all of a repository's worktrees share. */
export function commonDirOf(gitDir: string): string {
  const pointer = path.join(gitDir, 'commondir');
  return existsSync(pointer) ? target(pointer) : realDir(gitDir);
}

/** The git directory of each worktree that can be listed. */
export function gitDirsOf(commonDir: string): string[] {
  const linked = path.join(commonDir, 'worktrees');
  try {
    return [commonDir, ...readdirSync(linked).map((name) => path.join(linked, name))];
  } catch {
    return [commonDir];
  }
}

/** The worktree that holds a folder, if there is one. In a linked worktree or a submodule, .git is a file that names the git directory. */
export function worktreeAround(folder: string): Worktree | undefined {
  try {
    let root = realpathSync.native(folder);
    while (!existsSync(path.join(root, '.git')) && path.dirname(root) !== root) root = path.dirname(root);
    const dotGit = path.join(root, '.git');
    const gitDir = statSync(dotGit).isFile() ? target(dotGit) : realpathSync.native(dotGit);
    return { root, gitDir, commonDir: commonDirOf(gitDir) };
  } catch {
    return undefined;
  }
}

/** Any folder can claim a git directory, so the repository must know it too. */
export function isWorktreeOf(own: Worktree, other: Worktree): boolean {
  if (other.commonDir !== own.commonDir) return false;
  const dotGit = path.join(other.root, '.git');
  const wayBack = path.join(other.gitDir, 'gitdir');
  try {
    return other.root === own.root || other.gitDir === dotGit || target(wayBack) === dotGit;
  } catch {
    return false;
  }
}

/** It is "" on a detached HEAD, and with a reftable, whose HEAD file only holds a placeholder. */
export function branchOf({ gitDir }: Worktree): string {
  return /^ref: refs\/heads\/(?!\.invalid\s*$)(.*)/.exec(readFileSync(path.join(gitDir, 'HEAD'), 'utf8'))?.[1]?.trim() ?? '';
}
