// The lock of the one process that may reply, resolve or edit in a repository, in any of its worktrees.
import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Failure, Handlers, WriteGuard } from '../core/protocol';
import { journalFailure } from './journal-files';
import { commonDirOf, journalFolder } from './places';
import { Lock, LockedOut } from './lock';
import { makeFolder } from './table';

const WRITES = ['ghWrite', 'edit', 'writeStore', 'remember', 'discard'] as const;

type Handler = (params: unknown, signal: AbortSignal, guard: WriteGuard) => unknown;

/** A file in the journal that is written anew after each write to GitHub, so that an editor refreshes. It holds the writer's process id. */
const LAST_WRITE = 'last-write';

/** Reports whether a file that has changed tells of another process's write. */
export function isWriteOfOther(file: string): boolean {
  try {
    return path.basename(file) === LAST_WRITE && readFileSync(file, 'utf8') !== String(process.pid);
  } catch {
    return false; // it was deleted
  }
}

/** Serves one operation. */
export class WriteLock implements WriteGuard {
  private readonly held: Lock[] = [];
  private readonly folders: string[] = [];
  private hasPosted = false;

  /** `stop` ends the operation, which would otherwise go on to its next write. */
  constructor(private readonly stop: (why: LockedOut) => void) {}

  /** Takes each lock that can be had, and then fails if one could not. */
  async take(gitDirs: string[], signal: AbortSignal): Promise<true> {
    const commonDirs = new Set(gitDirs.map(commonDirOf));
    let failure: Failure | undefined;
    // One order for everyone, or two windows could wait for each other.
    for (const folder of [...commonDirs].sort().map(journalFolder)) {
      try {
        await makeFolder(folder);
        this.held.push(await Lock.take(path.join(folder, 'writing'), signal));
        this.folders.push(folder);
      } catch (error) {
        if (error instanceof LockedOut) this.stop(error);
        signal.throwIfAborted();
        failure ??= journalFailure(error, folder);
      }
    }
    if (failure) throw failure;
    return true;
  }

  /** Lets no write begin once a lock has been lost. */
  guard(handlers: Handlers): Handlers {
    const guarded = WRITES.filter((kind) => handlers[kind]).map((kind): [string, Handler] => [kind, async (params, signal) => {
      await this.confirm();
      this.hasPosted ||= kind === 'ghWrite';
      return (handlers[kind] as Handler)(params, signal, this);
    }]);
    return { ...handlers, ...Object.fromEntries(guarded) };
  }

  async confirm(): Promise<void> {
    try {
      for (const lock of this.held) await lock.confirm();
    } catch (error) {
      if (error instanceof LockedOut) this.stop(error);
      throw error;
    }
  }

  shareWith(pid: number): void {
    for (const lock of this.held) lock.shareWith(pid);
  }

  async release(): Promise<void> {
    if (this.hasPosted) await Promise.allSettled(this.folders.map((folder) => writeFile(path.join(folder, LAST_WRITE), String(process.pid))));
    await Promise.all(this.held.splice(0).map((lock) => lock.release()));
  }
}
