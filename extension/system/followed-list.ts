// The user's list of repositories in which something was followed lately. By it the hook finds a following from any folder, such
// as the first of a workspace's several. The hook loads this at the end of every turn, so it imports little.
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

/** Longer than a following lasts, with the time in which the hook still tells of its end. */
const LISTED_MS = 48 * 3600_000;

/** Not by XDG_CACHE_HOME, which a client may give its hooks and withhold from its servers. */
export function usersFolderIn(env: NodeJS.ProcessEnv): string {
  return path.join(env[process.platform === 'win32' ? 'USERPROFILE' : 'HOME'] || homedir(), '.cache', 'review-reader');
}

export function followedListIn(env: NodeJS.ProcessEnv): string {
  return path.join(usersFolderIn(env), 'followed.json');
}

/** A table that cannot be read is empty. */
export function tableIn<Entry>(file: string): Record<string, Entry> {
  try {
    return { ...JSON.parse(readFileSync(file, 'utf8')) as Record<string, Entry> };
  } catch {
    return {};
  }
}

/** Gives each common git directory with the time when it was listed. */
export function recentIn(list: string): Record<string, number> {
  return Object.fromEntries(Object.entries(tableIn<number>(list)).filter(([, at]) => at > Date.now() - LISTED_MS));
}
