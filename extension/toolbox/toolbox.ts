// Runs the tools for any client: what each may do, in which order, and what a person must confirm.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Core } from '../core/core';
import type { Environment, Handlers, Options, Result, Wording } from '../core/protocol';
import type { Confirmation, EditPreview, ReviewResult } from '../core/results';
import { Queue } from '../core/waiting';
import { WriteLock } from '../system/write-lock';
import { type Job, READING } from './job';
import { type ReviewInput, Reviews } from './reviews';
import { type Tool, workFor } from './tool';
import { ALL_TOOLS, type ToolName } from './tools';

/** Where the tools are offered: the editor, the command line, MCP, the hook or a test. */
export interface Client {
  name: string;
  /** What a caller here types for a tool, for messages to say. */
  nameOf: (tool: ToolName) => string;
  wording?: Wording;
  /** `folder` is a caller's choice, in place of the client's own. */
  environment(folder?: string): Promise<Environment>;
  /** All that can be done here, for one operation. onSent is to be called when Copilot has been asked for a review. */
  handlers(onSent: () => void): Handlers;
  /** False where there is nobody to ask. */
  confirmsWrites(): boolean;
  /** Called, and awaited, after a job that may have changed the comments or their lines. */
  afterChange?(): Promise<void>;
  log?(line: string): void;
  /** What holds for every call here. */
  options?(): Options;
  /** Takes the place of the real clock, together with the environment's `now`. */
  sleepUntil?(time: number, signal?: AbortSignal): Promise<void>;
}

export interface Caller {
  signal?: AbortSignal;
  tokens?: { tokenBudget: number; countTokens(text: string): PromiseLike<number> | number };
  options?: Options;
  /** Another worktree to work in. */
  folder?: string;
  /** The time to go by, in place of the client's. */
  now?: number;
  /** Called with a sentence before each pause of a wait. */
  onProgress?(message: string): void;
  /** Stands between the operation and the client's handlers. */
  wrap?: (handlers: Handlers) => Handlers;
}

/** The Markdown quotes strangers, so it must be shown untrusted. */
export interface Question { title: string; markdown: string; fenced?: string }

/** These run after edits, and would push all else out of the log. */
const FREQUENT = ['view', 'checkout'];
const MAX_AWAITING_CONFIRMATION = 100;

const callKey = (operation: string, input: unknown, { folder }: Caller): string => JSON.stringify([operation, input, folder]);

export class Toolbox {
  private readonly reviews = new Reviews();
  private readonly writes = new Queue(1);
  /** What each call showed when it was put to a person. */
  private readonly shown = new Map<string, string[] | undefined>();

  constructor(private readonly core: Pick<Core, 'run'>, private readonly client: Client) {}

  /** What to ask a person before the tool runs with this input, if anything. It stores nothing, as the call may never be made. */
  async question(tool: Tool, input: unknown, caller: Caller = {}): Promise<Question | undefined> {
    const { operation, confirmation } = workFor(tool, input);
    const key = callKey(operation, input, caller);
    this.shown.delete(key);
    if (!confirmation || !this.client.confirmsWrites() && !confirmation.mayInsist) return undefined;
    const wrap = (live: Handlers): Handlers => ({ ...caller.wrap?.(live) ?? live, remember: undefined });
    const { value: preview } = await this.run<Confirmation & Partial<EditPreview>>({ operation: confirmation.operation }, input, { ...caller, wrap });
    if (!this.client.confirmsWrites() && !preview.fromOutsider) return undefined;
    this.shown.set(key, preview.fingerprints);
    for (const old of [...this.shown.keys()].slice(0, -MAX_AWAITING_CONFIRMATION)) this.shown.delete(old);
    return preview.markdown ? { title: confirmation.title, markdown: preview.markdown, fenced: preview.fenced } : undefined;
  }

  /** A wait is a run for each look. Between them it holds no worker, no place in a queue and no lock. */
  async run<Value>(tool: Job & Pick<Tool, 'variant'>, input: unknown, caller: Caller = {}): Promise<Result<Value>> {
    const job = workFor(tool, input);
    const { signal } = caller;
    try {
      let result = await this.runOnce<Value>(job, input, caller);
      while (result.again) {
        const { operation, at, progress, carry } = result.again;
        caller.onProgress?.(progress);
        await (this.client.sleepUntil?.(at, signal) ?? sleep(Math.max(at - Date.now(), 0) + 1, undefined, { signal }));
        result = await this.runOnce({ operation }, input, { ...caller, options: { ...caller.options, carry } });
      }
      return result;
    } catch (error) {
      if (!signal?.aborted) throw error;
      if (job.cancelled === undefined) throw signal.reason;
      return { value: job.cancelled as Value, notes: [], failed: false };
    }
  }

  private runOnce<Value>(job: Job, input: unknown, caller: Caller): Promise<Result<Value>> {
    if (job.queue === 'review') return this.review(job, input as ReviewInput, caller) as Promise<Result<Value>>;
    if (job.queue === 'write') return this.write(job, input, caller);
    return this.operate(job, input, { ...caller, options: { review: this.reviews.newsOf(caller.folder), ...caller.options } });
  }

  /** Waits for this process's other writes, and then, when the core says in which repositories, for those of all processes. */
  private write<Value>(job: Job, input: unknown, caller: Caller): Promise<Result<Value>> {
    const options = { shown: this.shown.get(callKey(job.operation, input, caller)), ...caller.options };
    return this.writes.run(() => this.operateLocked<Value>(job, input, { ...caller, options }), caller.signal)
      .finally(() => this.client.afterChange?.());
  }

  private async operateLocked<Value>(job: Job, input: unknown, caller: Caller): Promise<Result<Value>> {
    const ending = new AbortController();
    const cancel = (): void => { ending.abort(caller.signal?.reason); };
    caller.signal?.addEventListener('abort', cancel);
    const writeLock = new WriteLock((why) => { ending.abort(why); });
    const lock: Handlers['lock'] = ({ gitDirs }, signal) => writeLock.take(gitDirs ?? [], signal);
    const wrap = (live: Handlers): Handlers => writeLock.guard(caller.wrap?.(live) ?? live);
    try {
      return await this.operate<Value>(job, input, { ...caller, signal: ending.signal, wrap }, { lock });
    } finally {
      caller.signal?.removeEventListener('abort', cancel);
      await writeLock.release();
    }
  }

  private async review(job: Job, input: ReviewInput, caller: Caller): Promise<Result<ReviewResult>> {
    await this.operate({ operation: 'checkReview' }, input, {}); // bad input must not wait in the queue, or fail with nobody listening
    const { folder, signal = new AbortController().signal } = caller;
    const outlasting = { folder, options: { mostBytes: caller.options?.mostBytes } };
    const run = (onSent: () => void, isAwaited: boolean): Promise<Result<ReviewResult>> =>
      this.operate<ReviewResult>(job, input, isAwaited ? caller : outlasting, {}, onSent).finally(() => this.client.afterChange?.());
    return this.reviews.start({ input, folder, signal, readTool: this.client.nameOf('reviewComments') }, run);
  }

  private async operate<Value>(
    { operation, abilities = [] }: Job, input: unknown, { signal, tokens, options, folder, now, wrap = (live) => live }: Caller, own: Handlers = {}, onSent = (): void => undefined,
  ): Promise<Result<Value>> {
    const started = performance.now();
    const { client } = this;
    const offered = wrap(client.handlers(onSent));
    const handlers: Handlers = { ...Object.fromEntries([...READING, ...abilities].flatMap((kind) => offered[kind] ? [[kind, offered[kind]]] : [])), ...own };
    handlers.clock = async () => (await client.environment()).now;
    if (tokens) handlers.countTokens = ({ text }) => tokens.countTokens(text);
    const tokenBudget = tokens && Number.isFinite(tokens.tokenBudget) ? Math.floor(tokens.tokenBudget) : undefined;
    const tools = Object.fromEntries(ALL_TOOLS.map(([name]) => [name, client.nameOf(name)]));
    const environment = { ...await client.environment(folder), ...now && { now }, client: { name: client.name, tools, ...client.wording } };
    return this.core.run<Value>({ operation, input, options: { ...client.options?.(), ...options, tokenBudget }, environment }, handlers, signal).finally(() => {
      if (!FREQUENT.includes(operation)) client.log?.(`${operation} took ${Math.round(performance.now() - started)} ms`);
    });
  }
}
