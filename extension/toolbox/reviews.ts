// Takes review requests one at a time, so that their results never mix, and knows how the last one went.
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, type Result } from '../core/protocol';
import { Queue } from '../core/waiting';

export interface ReviewInput { scope?: string | null; waitForComments?: boolean | null }

export interface ReviewResult {
  success: boolean;
  status: 'completed' | 'started' | 'nothingToReview' | 'cancelled' | 'timedOut' | 'failed';
  scope: string;
  commentsFound?: number;
  comments?: unknown[];
  message?: string;
  error?: string;
}

/** Runs one review, calling onSent when Copilot has been asked. */
export type RunReview = (onSent: () => void, signal?: AbortSignal) => Promise<Result<ReviewResult>>;

/** An account that cannot review a branch says so at once, and the caller should hear it even if it does not wait. */
const REFUSAL_GRACE_MS = 500;

function plain(value: ReviewResult): Result<ReviewResult> {
  return { value, notes: [], failed: false };
}

export class Reviews {
  private readonly queue = new Queue(1);
  private readonly unfinished: ReviewResult[] = [];
  private unheard?: ReviewResult;

  /** The review that is running, or else the last one if nobody waited for its end. */
  get news(): ReviewResult | undefined {
    return this.unfinished[0] ?? this.unheard;
  }

  async start(input: ReviewInput, run: RunReview, signal: AbortSignal, readTool: string): Promise<Result<ReviewResult>> {
    const scope = input.scope || 'all';
    const isQueued = this.unfinished.length > 0;
    const started: ReviewResult = {
      success: true, status: 'started', scope, commentsFound: 0, comments: [],
      message: `The review ${isQueued ? 'will start when the running one ends' : 'has started'}. ${readTool} says how it is going.`,
    };
    if (input.waitForComments !== false) return this.enqueue(started, () => run(() => undefined, signal), signal);

    let onSent = (): void => undefined;
    const sent = new Promise<void>((resolve) => { onSent = resolve; });
    const ended = this.enqueue(started, () => run(onSent)).then((result) => {
      this.unheard = { ...result.value, comments: undefined };
      return result;
    });
    if (isQueued) return plain(started);
    const early = await Promise.race([ended, scope === 'branch' ? sent.then(() => sleep(REFUSAL_GRACE_MS)) : sent]);
    return early && early.value.status !== 'completed' ? early : plain(started);
  }

  private async enqueue(started: ReviewResult, run: () => Promise<Result<ReviewResult>>, signal?: AbortSignal): Promise<Result<ReviewResult>> {
    const { scope } = started;
    this.unfinished.push(started);
    try {
      const result = await this.queue.run(run, signal);
      this.unheard = undefined;
      return result;
    } catch (error) {
      return plain(signal?.aborted
        ? { success: false, status: 'cancelled', scope, error: 'The review was cancelled.' }
        : { success: false, status: 'failed', scope, error: messageOf(error) });
    } finally {
      this.unfinished.splice(this.unfinished.indexOf(started), 1);
    }
  }
}
