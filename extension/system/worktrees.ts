// Finds a repository's worktrees from git's own files, which is faster than starting git.
import { readdir, readFile, realpath } from 'node:fs/promises';
import path from 'node:path';

/** Gives a folder one spelling, by whichever link or drive it was reached. */
export function realDir(folder: string): Promise<string> {
  return realpath(folder).catch(() => folder);
}

/** The git directory that all worktrees share. */
export async function commonDirOf(gitDir: string): Promise<string> {
  const way = await readFile(path.join(gitDir, 'commondir'), 'utf8').catch(() => '.');
  return realDir(path.resolve(gitDir, way.trim()));
}

/** The git directory of each worktree. */
export async function gitDirsOf(commonDir: string): Promise<string[]> {
  const linked = await readdir(path.join(commonDir, 'worktrees')).catch(() => []);
  return [commonDir, ...linked.map((name) => path.join(commonDir, 'worktrees', name))];
}
