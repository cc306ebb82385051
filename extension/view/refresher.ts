// Decides when the editor asks GitHub again.
const MINUTE_MS = 60_000;
const LONGEST_PAUSE_MS = 30 * MINUTE_MS;
/** After a fault on this machine, such as a missing gh. No event says that it is cured, and a try costs no request. */
const LOCAL_FAULT_MS = 10_000;
/** Lets a burst of events, such as the steps of a checkout, end first. */
const SETTLE_MS = 400;

/** How a refresh went. Undefined if there is nothing to watch, so that only an event brings the next. */
export type Refreshed = { failed: boolean; retryAfter?: number; isLocalFault?: boolean } | undefined;

export class Refresher {
  /** Before this time GitHub wants no request at all. */
  allowedAt = 0;

  private timer?: NodeJS.Timeout;
  private isRunning = false;
  private isWanted = false;
  private isDisposed = false;
  private failingSince?: number;
  /** When the next regular refresh is due. */
  private dueAt = Infinity;
  private readonly awaiting: (() => void)[] = [];

  /** Regular refreshes are made only while `isWatched`. */
  constructor(private readonly refresh: () => Promise<Refreshed>, private readonly isWatched: () => boolean) {}

  /** After something that changes the pull request: a write, a push or another branch. */
  soon(): void {
    this.isWanted = true;
    this.plan();
  }

  /** Resolves when a refresh that begins after this call has ended. */
  asked(): Promise<void> {
    this.soon();
    return new Promise((resolve) => this.awaiting.push(resolve));
  }

  /** To be called when `isWatched` may have changed too. */
  plan(): void {
    clearTimeout(this.timer);
    const at = Math.max(this.isWanted ? Date.now() + SETTLE_MS : this.isWatched() ? this.dueAt : Infinity, this.allowedAt);
    if (at !== Infinity && !this.isRunning && !this.isDisposed) this.timer = setTimeout(() => void this.run(), Math.max(at - Date.now(), 0));
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
  }

  private async run(): Promise<void> {
    [this.isRunning, this.isWanted] = [true, false];
    const awaiting = this.awaiting.splice(0);
    const outcome = await this.refresh().catch((): Refreshed => ({ failed: true }));
    for (const resolve of awaiting) resolve();
    const now = Date.now();
    this.failingSince = outcome?.failed && !outcome.isLocalFault ? this.failingSince ?? now : undefined;
    // The pause is as long as the outage has been. So it doubles, and a click on Refresh does not add to it.
    const pause = Math.min(Math.max(now - (this.failingSince ?? now), MINUTE_MS), LONGEST_PAUSE_MS);
    this.dueAt = outcome ? now + (outcome.isLocalFault ? LOCAL_FAULT_MS : pause) : Infinity;
    this.allowedAt = now + (outcome?.retryAfter ?? 0) * 1000;
    this.isRunning = false;
    this.plan();
  }
}
