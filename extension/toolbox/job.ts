// What the toolbox needs to know about anything that it runs.
import type { Operation, Requests } from '../core/protocol';

/** The requests that change nothing, which every job may make. */
export const READING = ['git', 'gh', 'ghPiece', 'readSource', 'readStore', 'worktree', 'recall', 'remember', 'copilot', 'describe', 'threads'] as const;

export type Ability = Exclude<keyof Requests, typeof READING[number] | 'clock' | 'countTokens' | 'lock'>;

export interface Job {
  operation: Operation;
  /** What it may ask for besides reading. */
  abilities?: Ability[];
  /** Writes run one at a time, as each must see what the one before it did. Reviews have a queue of their own. */
  queue?: 'write' | 'review';
  /** What a cancelled call returns, if it is not to throw. */
  cancelled?: unknown;
}

/** Jobs that no agent is offered. */
export const CHORES = {
  checkSetup: { operation: 'checkSetup' },
  dump: { operation: 'dump', abilities: ['writeStore'], queue: 'write' },
  checkout: { operation: 'checkout' },
  stop: { operation: 'stop' },
  unfollow: { operation: 'unfollow' },
  previewAccept: { operation: 'previewAccept' },
  accept: { operation: 'accept', queue: 'write' },
  withdraw: { operation: 'withdraw', queue: 'write' },
  changes: { operation: 'changes' },
  changesSinceReview: { operation: 'changesSinceReview' },
  /** Its only write is the state's note of comments that were discarded in Copilot's panel. */
  view: { operation: 'view', abilities: ['writeStore'] },
  previewEdit: { operation: 'previewEdit' },
} satisfies Record<string, Job>;
