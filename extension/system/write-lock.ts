// The lock of the one process that may reply, resolve or edit in a repository, in any of its worktrees.
import path from 'node:path';
import type { Failure } from '../core/protocol';
import { journalFailure, journalFolder } from './journal-files';
import { lock, type Unlock } from './lock';
import { makeFolder } from './table';
import { commonDirOf } from './worktrees';

/** Serves one operation. */
export class WriteLock {
  private readonly held: Unlock[] = [];

  /** Takes each lock that can be had, and then fails if one could not. */
  async take(gitDirs: string[], signal: AbortSignal): Promise<true> {
    const commonDirs = new Set(await Promise.all(gitDirs.map(commonDirOf)));
    let failure: Failure | undefined;
    // One order for everyone, or two windows could wait for each other.
    for (const folder of [...commonDirs].sort().map(journalFolder)) {
      try {
        await makeFolder(folder);
        this.held.push(await lock(path.join(folder, 'writing.lock'), signal));
      } catch (error) {
        signal.throwIfAborted();
        failure ??= journalFailure(error, folder);
      }
    }
    if (failure) throw failure;
    return true;
  }

  async release(): Promise<void> {
    await Promise.allSettled(this.held.splice(0).map((unlock) => unlock()));
  }
}
