// Keeps one view of the window's review true.
//
// A *refresh* asks GitHub. A *placing* runs the same operation on GitHub's saved answers, to follow edits. A
// *look* checks that the checkout is still the one that was read. Neither of the last two waits for a refresh, which may hang.
import { messageOf, type Result } from '../core/protocol';
import type { Checkout, FileChange, View } from '../core/results';
import { Queue } from '../core/waiting';
import { CHORES } from '../toolbox/job';
import type { Caller, Toolbox } from '../toolbox/toolbox';
import { clockTime } from './clock';
import type { Draft } from './drafts';
import { type Refreshed, Refresher } from './refresher';
import { SavedAnswers } from './saved-answers';

/** How long typing must pause before the comments are placed again. */
const TYPING_MS = 600;
const WATCH_MS = 3000;
/** A window that has no review knows that sooner, and so never seems to be reading one. */
const SLOW_MS = 700;
/** For this long after a commit, a push or a write, checks and reviews are likely to come, so the view keeps up without focus. */
const BUSY_MS = 15 * 60_000;
/** What has missed two regular refreshes is marked with its time. */
export const OLD_MS = 150_000;
const MOST_UNSENT = 50;

/** How the pull requests stand. It is empty where GitHub is not asked. */
type Standing = Pick<View, 'bar' | 'outlines' | 'problem'>;

/** `asOf` is the time at which it was read, if that is long ago or a later read has failed. */
export type Shown = View & { asOf?: string };

export const EMPTY_VIEW: View = { following: [], waivers: [], items: [], isBlind: false, retryAfter: 0 };

export interface Viewer {
  /** False while the user wants no pull request on show. */
  asksGitHub(): boolean;
  hasFocus(): boolean;
  show(view: Shown): void;
  /** The replies that may have been posted although that seemed to fail. */
  unsent?(): Draft[];
  /** Called when the checkout is first known, and whenever it has changed. */
  onCheckout(checkout: Checkout): void;
  log(line: string): void;
}

const READING: Standing = {
  bar: { icon: 'loading~spin', text: 'Reading the review', tooltip: 'GitHub has not answered yet.', title: '', link: '', isFailure: false },
  outlines: [{ icon: 'loading~spin', label: 'Reading the review', rows: [], reviewers: [] }],
};

function unread(problem: string): Standing {
  return {
    bar: { icon: 'warning', text: 'Review could not be read', tooltip: problem, title: '', link: '', isFailure: true },
    outlines: [{ icon: 'warning', label: 'Could not be read', rows: [], reviewers: [] }],
    problem,
  };
}

export class Loop {
  view: Shown = EMPTY_VIEW;
  /** True until it is known whether the checkout has a review. */
  isReading = true;
  readonly refresher = new Refresher(() => this.refresh(), () => this.isWatched());

  private readonly looks = new Queue(1);
  private readonly placings = new Queue(1);
  private readonly refreshes = new Queue(1);
  /** The checkout, and whether GitHub is asked. `subject` is aborted when either changes. */
  private key?: string;
  private subject = new AbortController();
  private saved?: SavedAnswers;
  private readAt = 0;
  /** Set if the last refresh has failed, and what is on show is from before it. */
  private isOlder = false;
  private isInOutage = false;
  /** What the last refresh said, if a placing on older or mended answers must not overrule it. */
  private verdict?: Standing;
  private placingTimer?: NodeJS.Timeout;
  private watchTimer?: NodeJS.Timeout;
  private slowTimer?: NodeJS.Timeout;
  private oldTimer?: NodeJS.Timeout;
  private edits = 0;
  private busyUntil = 0;

  constructor(private readonly toolbox: Pick<Toolbox, 'run'>, private readonly viewer: Viewer) {}

  /** Says why no refresh can be made now, if GitHub has asked for a pause. */
  get delay(): string | undefined {
    const { allowedAt } = this.refresher;
    return allowedAt > Date.now() ? `GitHub's rate limit is reached. The next try is at ${clockTime(allowedAt)}.` : undefined;
  }

  /** After anything that may have changed the branch, the remotes or the setting. */
  async look(): Promise<void> {
    if (await this.noticeChange()) this.refresher.soon();
  }

  /** After a commit, a push or a write, by anyone. */
  keepUp(): void {
    this.busyUntil = Date.now() + BUSY_MS;
    this.refresher.plan();
  }

  /** After an edit. */
  placeSoon(inMs = TYPING_MS): void {
    this.edits++;
    clearTimeout(this.placingTimer);
    this.placingTimer = setTimeout(() => void this.place(), inMs);
  }

  /** Refreshes at once, and fetches the logs of the failed jobs. */
  async fetchLogs(): Promise<void> {
    if (this.delay) throw new Error(this.delay);
    await this.refresh(true);
  }

  /** Goes by the answers behind what is on show, and asks GitHub only for what they lack. */
  changesOf(id: string): Promise<Result<FileChange[]>> {
    return this.toolbox.run(CHORES.changes, { id }, { wrap: this.saved?.replayOrAsk, now: this.saved?.recordedAt, options: { byClick: true, unseen: true } });
  }

  dispose(): void {
    this.subject.abort();
    this.refresher.dispose();
    [this.placingTimer, this.watchTimer, this.slowTimer, this.oldTimer].forEach(clearTimeout);
  }

  /** A person often keeps an eye on this window from an agent's terminal. */
  private isWatched(): boolean {
    return this.viewer.hasFocus() || Date.now() < this.busyUntil || this.isInOutage || this.view.following.some(({ isFollowed }) => isFollowed);
  }

  /** Takes off the screen all that was read for another checkout, and reports whether the checkout is a new one. */
  private noticeChange(): Promise<boolean> {
    return this.looks.run(async () => {
      const { value: checkout } = await this.toolbox.run<Checkout>(CHORES.checkout, {});
      const asksGitHub = this.viewer.asksGitHub();
      const key = `${checkout.key} ${asksGitHub}`;
      if (key === this.key) return false;
      this.subject.abort();
      [this.key, this.subject, this.saved] = [key, new AbortController(), undefined];
      this.verdict = !asksGitHub ? {} : this.delay ? unread(this.delay) : this.view.bar ? READING : {};
      this.isReading = asksGitHub;
      clearTimeout(this.slowTimer);
      if (asksGitHub && !this.verdict.bar) this.slowTimer = setTimeout(() => { this.show({ ...this.view, ...this.verdict = READING }); }, SLOW_MS);
      this.viewer.onCheckout(checkout);
      this.show({ ...EMPTY_VIEW, ...this.verdict });
      void this.place();
      return true;
    }).catch((error: unknown) => {
      this.viewer.log(`The checkout could not be read: ${messageOf(error)}`);
      return false;
    });
  }

  private refresh(logs = false): Promise<Refreshed> {
    return this.refreshes.run(async () => {
      await this.noticeChange();
      if (!this.viewer.asksGitHub()) return undefined;
      const { subject: { signal }, edits } = this;
      const saved = new SavedAnswers();
      const { value, failed } = await this.read({ logs }, { wrap: saved.record, signal })
        .catch((error: unknown) => ({ value: { ...EMPTY_VIEW, ...unread(messageOf(error)), isBlind: true }, failed: true }));
      if (signal.aborted) return undefined; // whoever noticed the change has asked for the next refresh
      const view: View = value ?? EMPTY_VIEW;
      this.isReading = false;
      clearTimeout(this.slowTimer);

      // After a failure, what was last read for this checkout stays, and goes on following edits.
      const isOlder = view.isBlind || failed && this.saved !== undefined && saved.fillGapsFrom(this.saved);
      if (!view.isBlind) this.saved = view.bar && saved;
      if (!isOlder) this.readAt = Date.now();
      [this.isOlder, this.isInOutage] = [isOlder, failed && !view.isLocalFault];
      const age = isOlder && this.saved ? ` What could not be read is shown as it was at ${clockTime(this.readAt)}.` : '';
      this.verdict = isOlder || failed ? { bar: view.bar, outlines: view.outlines, problem: `${view.problem ?? ''}${age}` } : undefined;
      if (isOlder) await this.place();
      else this.show(view);
      if (this.edits !== edits) this.placeSoon();
      return view.bar && { failed, retryAfter: view.retryAfter, isLocalFault: view.isLocalFault };
    });
  }

  private place(): Promise<void> {
    return this.placings.run(async () => {
      const { saved, subject: { signal } } = this;
      const { value, failed } = await this.read({ github: saved !== undefined }, { wrap: saved?.replay, now: saved?.recordedAt, signal }).catch((error: unknown) => {
        if (!signal.aborted) this.viewer.log(`The comments were not placed: ${messageOf(error)}`);
        return { value: { ...this.view, isBlind: true }, failed: true };
      });
      if (signal.aborted) return;
      if (saved !== this.saved) return this.placeSoon(0);
      // A replay fails if it needs a request that the refresh did not make. That says nothing about the pull request.
      const { bar, outlines, problem } = this.verdict ?? (failed ? this.view : value ?? {});
      this.show({ ...value?.isBlind ? this.view : value ?? EMPTY_VIEW, bar, outlines, problem });
    });
  }

  private read(input: object, caller: Caller): Promise<Result<View | null>> {
    const unsent = this.viewer.unsent?.().slice(0, MOST_UNSENT).map(({ key, id, text, after }) => ({ key, id, text, after }));
    return this.toolbox.run(CHORES.view, { ...input, unsent }, caller);
  }

  private show(view: View): void {
    const freshMs = this.isOlder ? 0 : this.readAt + OLD_MS - Date.now();
    this.view = { ...view, asOf: this.saved && freshMs <= 0 ? clockTime(this.readAt) : undefined };
    this.viewer.show(this.view);
    this.refresher.plan();
    clearTimeout(this.oldTimer);
    if (this.saved && freshMs > 0) this.oldTimer = setTimeout(() => { this.show(this.view); }, freshMs);
    clearTimeout(this.watchTimer);
    if (view.isWatching) this.watchTimer = setTimeout(() => void this.place(), WATCH_MS);
  }
}
