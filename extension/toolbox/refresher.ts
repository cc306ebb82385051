// Decides when the editor asks GitHub again.
const MINUTE_MS = 60_000;
const LONGEST_PAUSE_MS = 30 * MINUTE_MS;
/** Lets a burst of events, such as the steps of a checkout, end first. */
const SETTLE_MS = 400;

/** How a refresh went. Undefined if there is nothing to watch, so that only an event brings the next. */
export type Refreshed = { failed: boolean; retryAfter: number } | undefined;

export class Refresher {
  private timer?: NodeJS.Timeout;
  private isRunning = false;
  private isWanted = false;
  private isDisposed = false;
  private failures = 0;
  /** When the next regular refresh is due, and before when GitHub wants none at all. */
  private dueAt = Infinity;
  private allowedAt = 0;

  constructor(private readonly refresh: () => Promise<Refreshed>, private readonly hasFocus: () => boolean) {}

  /** After something that changes the pull request: a write, a push or another branch. */
  soon(): void {
    this.isWanted = true;
    this.plan();
  }

  /** To be called when the focus changes too. */
  plan(): void {
    clearTimeout(this.timer);
    const at = Math.max(this.isWanted ? Date.now() + SETTLE_MS : this.hasFocus() ? this.dueAt : Infinity, this.allowedAt);
    if (at !== Infinity && !this.isRunning && !this.isDisposed) this.timer = setTimeout(() => void this.run(), Math.max(at - Date.now(), 0));
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
  }

  private async run(): Promise<void> {
    [this.isRunning, this.isWanted] = [true, false];
    const outcome = await this.refresh().catch(() => ({ failed: true, retryAfter: 0 }));
    this.failures = outcome?.failed ? this.failures + 1 : 0;
    this.dueAt = outcome ? Date.now() + Math.min(MINUTE_MS * 2 ** this.failures, LONGEST_PAUSE_MS) : Infinity;
    this.allowedAt = Date.now() + (outcome?.retryAfter ?? 0) * 1000;
    this.isRunning = false;
    this.plan();
  }
}
