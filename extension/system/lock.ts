// A lock that separate processes respect. Each makes a claim, a file whose name says who it is, and then looks for
// others: it holds the lock if there are none. No name is used twice, so anyone can safely remove a dead holder's claim.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { lstat, readdir, rm, utimes, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { whileBusy } from './busy';
import { errorCode } from './bytes';
import { fateOf, hasLivedSince, type Holder, holderOf } from './holder';

const TOUCH_MS = 2000;
/** A holder touches its claim all the while, so one that is silent for this long is suspended or dead. A child does not, but its time is up by then. */
const SILENCE_MS = 35_000;
const MAX_RETRY_MS = 40;
/** Not empty, so that a full disk is noticed. */
const CLAIM_TEXT = 'Review Reader holds a lock.\n';
const CLAIM_NAME = /^(?<place>\w+)-(?<pid>\d+)-(?<birth>\d*)-\w+$/;

/** Another process has the lock, so nothing may be written. */
export class LockedOut extends Error {}

export class Lock {
  private readonly claim: string;
  private childClaim?: string;
  private touching?: NodeJS.Timeout;

  private constructor(private readonly file: string) {
    this.claim = claimFor(file, process.pid);
  }

  /** Waits for a holder that is at work, but not for one that is suspended. */
  static async take(file: string, signal?: AbortSignal): Promise<Lock> {
    const lock = new Lock(file);
    while (!await lock.tryToTake()) {
      do await sleep(Math.random() * MAX_RETRY_MS, undefined, { signal }); // at random, or two could keep yielding to each other
      while (await lock.hasRival());
    }
    lock.touching = setInterval(() => { lock.confirm().catch(() => undefined); }, TOUCH_MS).unref();
    return lock;
  }

  /** To be called just before a write. A process in another container can take the lock of a silent holder. */
  async confirm(): Promise<void> {
    try {
      await utimes(this.claim, new Date(), new Date());
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') return;
      throw new LockedOut('The write lost its lock, perhaps while it was suspended, and went no further. Repeating it is safe.');
    }
  }

  /** Makes the lock last as long as a child, which goes on writing if this process is killed. */
  shareWith(pid: number): void {
    if (this.childClaim) void remove(this.childClaim);
    this.childClaim = claimFor(this.file, pid);
    try {
      writeFileSync(this.childClaim, CLAIM_TEXT, { flag: 'wx' });
    } catch {
      // This process's own claim still stands.
    }
  }

  async release(): Promise<void> {
    clearInterval(this.touching);
    if (this.childClaim) await remove(this.childClaim);
    await remove(this.claim);
  }

  private async tryToTake(): Promise<boolean> {
    let isTaken = false;
    try {
      await whileBusy(() => writeFile(this.claim, CLAIM_TEXT));
      isTaken = !await this.hasRival();
      return isTaken;
    } finally {
      if (!isTaken) await whileBusy(() => rm(this.claim, { force: true }));
    }
  }

  private async hasRival(): Promise<boolean> {
    const folder = path.dirname(this.file);
    const prefix = `${path.basename(this.file)}.lock-`;
    const others = (await readdir(folder)).filter((name) => name.startsWith(prefix) && name !== path.basename(this.claim));
    let wasAnyRemoved = false;
    for (const name of others) {
      const { place, pid, birth = '' } = CLAIM_NAME.exec(name.slice(prefix.length))?.groups ?? {};
      if (!place) continue;
      if (await stands(path.join(folder, name), { place, pid: Number(pid), birth })) return true;
      await whileBusy(() => rm(path.join(folder, name), { force: true }));
      wasAnyRemoved = true;
    }
    return wasAnyRemoved && this.hasRival(); // a holder may have shared the lock just before it died
  }
}

/** Runs a short change of a file under that file's lock. */
export async function withLock(file: string, change: (lock: Lock) => Promise<void>): Promise<void> {
  const lock = await Lock.take(file);
  try {
    await change(lock);
  } finally {
    await lock.release();
  }
}

function claimFor(file: string, pid: number): string {
  const { place, birth } = holderOf(pid);
  return `${file}.lock-${place}-${pid}-${birth}-${randomUUID().slice(0, 8)}`;
}

async function stands(claim: string, holder: Holder): Promise<boolean> {
  const fate = fateOf(holder);
  if (fate === 'dead') return false;
  // A claim that has just gone may be made again under its name, so it counts until the next look.
  const lastSign = await lstat(claim).then(({ mtimeMs }) => mtimeMs, () => Date.now());
  if (Math.abs(Date.now() - lastSign) < SILENCE_MS) return true;
  if (fate === 'unknown' && !await hasLivedSince(holder, lastSign)) return false;
  throw new LockedOut(`Process ${holder.pid} holds Review Reader's lock, but is suspended or stuck. Resume or end it, and try again.`);
}

/** Keeps trying, as the claim of a live process would keep all others out. */
async function remove(claim: string): Promise<void> {
  try {
    await rm(claim, { force: true });
  } catch {
    setTimeout(() => void remove(claim), TOUCH_MS).unref();
  }
}
