// Takes review requests one at a time, so that their results never mix, and knows how the last one went.
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, type Result } from '../core/protocol';
import type { ReviewResult } from '../core/results';
import { Queue } from '../core/waiting';

export interface ReviewInput { scope?: string | null; waitForComments?: boolean | null }

interface Request {
  input: ReviewInput;
  /** The worktree to review, if it is not the client's own. */
  folder?: string;
  signal: AbortSignal;
  /** What the caller calls the tool that reads comments. */
  readTool: string;
}

/** Runs one review, calling onSent when Copilot has been asked. */
export type RunReview = (onSent: () => void, isAwaited: boolean) => Promise<Result<ReviewResult>>;

/** An account that cannot review a branch says so at once, and the caller should hear it even if it does not wait. */
const REFUSAL_GRACE_MS = 500;

function plain(value: ReviewResult): Result<ReviewResult> {
  return { value, notes: [], failed: false };
}

export class Reviews {
  private readonly queue = new Queue(1);
  /** Each with its folder. */
  private readonly unfinished = new Map<ReviewResult, string | undefined>();
  /** By folder. */
  private readonly unheard = new Map<string | undefined, ReviewResult>();

  /** The folder's review that is running, or else its last one if nobody waited for the end. */
  newsOf(folder?: string): ReviewResult | undefined {
    return [...this.unfinished].find(([, reviewed]) => reviewed === folder)?.[0] ?? this.unheard.get(folder);
  }

  async start({ input, folder, signal, readTool }: Request, run: RunReview): Promise<Result<ReviewResult>> {
    const scope = input.scope || 'all';
    const isQueued = this.unfinished.size > 0;
    const started: ReviewResult = {
      success: true, status: 'started', scope, commentsFound: 0, comments: [],
      message: `The review ${isQueued ? 'will start when the running one ends' : 'has started'}. ${readTool} says how it is going.`,
    };
    if (input.waitForComments !== false) return this.enqueue(started, folder, () => run(() => undefined, true), signal);

    let onSent = (): void => undefined;
    const sent = new Promise<void>((resolve) => { onSent = resolve; });
    const ended = this.enqueue(started, folder, () => run(onSent, false)).then((result) => {
      this.unheard.set(folder, { ...result.value, comments: undefined });
      return result;
    });
    if (isQueued) return plain(started);
    const early = await Promise.race([ended, scope === 'branch' ? sent.then(() => sleep(REFUSAL_GRACE_MS)) : sent]);
    return early && early.value.status !== 'completed' ? early : plain(started);
  }

  private async enqueue(started: ReviewResult, folder: string | undefined, run: () => Promise<Result<ReviewResult>>, signal?: AbortSignal): Promise<Result<ReviewResult>> {
    const { scope } = started;
    this.unfinished.set(started, folder);
    try {
      const result = await this.queue.run(run, signal);
      this.unheard.delete(folder);
      return result;
    } catch (error) {
      return plain(signal?.aborted
        ? { success: false, status: 'cancelled', scope, error: 'The review was cancelled.' }
        : { success: false, status: 'failed', scope, error: messageOf(error) });
    } finally {
      this.unfinished.delete(started);
    }
  }
}
