// The lock of the one process that may reply, resolve or edit in a repository, in any of its worktrees.
import path from 'node:path';
import type { Failure, Handlers, WriteGuard } from '../core/protocol';
import { journalFailure } from './journal-files';
import { commonDirOf, journalFolder } from './places';
import { Lock, LockedOut } from './lock';
import { makeFolder } from './table';

const WRITES = ['ghWrite', 'edit', 'writeStore', 'remember', 'discard'] as const;

type Handler = (params: unknown, signal: AbortSignal, guard: WriteGuard) => unknown;

/** Serves one operation. */
export class WriteLock implements WriteGuard {
  private readonly held: Lock[] = [];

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
    await Promise.all(this.held.splice(0).map((lock) => lock.release()));
  }
}
