// Does a read just before it is called for. VS Code fixes a row's text before the tool runs, so only then can it say what was found.
import type { Handlers, Result } from '../core/protocol';
import { textsOf } from './texts';
import type { Tool } from './tool';
import type { Caller, Toolbox } from './toolbox';

/** The call follows within milliseconds, unless VS Code has asked a person in between. */
const FRESH_MS = 1000;

interface Early {
  outcome: Promise<Result>;
  /** Its writes to the cache. Comments count as seen only when the call has really returned them. */
  heldBack: (() => unknown)[];
  expiry: NodeJS.Timeout;
}

const keyOf = (tool: Tool, input: unknown): string => JSON.stringify([tool.operation, input]);

export class Foresight {
  private readonly early = new Map<string, Early>();

  constructor(private readonly toolbox: Pick<Toolbox, 'run'>, private readonly freshMs = FRESH_MS) {}

  /** Returns a line on what the call will return, or nothing if it will throw. */
  async look(tool: Tool, input: unknown, signal: AbortSignal): Promise<string | undefined> {
    const key = keyOf(tool, input);
    const heldBack: Early['heldBack'] = [];
    const wrap = (live: Handlers): Handlers => ({
      ...live,
      remember: (params, ended) => {
        heldBack.push(() => live.remember?.(params, ended));
        return true;
      },
    });
    const outcome = this.toolbox.run(tool, input, { signal, wrap, options: { summarise: true } });
    const result = await outcome.catch(() => undefined);
    signal.throwIfAborted();
    this.take(key);
    this.early.set(key, { outcome, heldBack, expiry: setTimeout(() => this.take(key), this.freshMs).unref() });
    return result?.summary;
  }

  /** Gives the result of the look, if there is a fresh one within the caller's budget. Otherwise it runs the tool. */
  async run(tool: Tool, input: unknown, caller: Caller): Promise<Result> {
    const early = this.take(keyOf(tool, input));
    const result = await early?.outcome;
    if (!early || !result || !await fits(result, caller)) return this.toolbox.run(tool, input, caller);
    await Promise.allSettled(early.heldBack.map((write) => Promise.resolve().then(write)));
    return result;
  }

  private take(key: string): Early | undefined {
    const early = this.early.get(key);
    clearTimeout(early?.expiry);
    this.early.delete(key);
    return early;
  }
}

async function fits(result: Result, { tokens }: Caller): Promise<boolean> {
  if (!tokens || !Number.isFinite(tokens.tokenBudget)) return true;
  try {
    return await tokens.countTokens(textsOf(result).join('')) <= tokens.tokenBudget;
  } catch {
    return true; // as in the core, a budget that cannot be counted is no limit
  }
}
