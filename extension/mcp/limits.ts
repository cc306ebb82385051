// How much each MCP client takes before it cuts an answer or gives up on a call. docs/agents.md lists what follows from it.
import type { Options } from '../core/protocol';
import { CHAT_BYTES } from '../toolbox/chat';

export interface Limits {
  /** Of an answer's texts, written as JSON strings. */
  bytes: number;
  seconds: number;
  /**
   * Set for a client that fails a result whose first text is a JSON array, unless it has `structuredContent`.
   * No other may get that field, as they give it to the model in place of the texts, or besides them.
   */
  needsObject?: true;
}

/** The size is that of VS Code's chat, whose Copilot harness calls itself `copilot-cli`. Older versions of Codex give up after 60 seconds. */
const SMALLEST: Limits = { bytes: CHAT_BYTES, seconds: 60 };

/** By the name that a client gives for itself. Claude Code counts 25,000 tokens, and dense text has two bytes to a token. */
const LARGER = new Map<string, Limits>([
  ['claude-code', { bytes: 40_000, seconds: 600 }],
  ['codex-mcp-client', { ...SMALLEST, bytes: 11_500 }], // it cuts at 12,000 for a model that it does not know
  ['gemini-cli-mcp-client', { bytes: 38_000, seconds: 600, needsObject: true }], // it cuts at 40,000 characters, and gives up after ten minutes
]);

export function limitsOf(client = ''): Limits {
  return LARGER.get(client) ?? SMALLEST;
}

/** No look at GitHub and no item of a write begins in the last third of the time, which is left for ending it. */
export function optionsWithin({ bytes, seconds }: Limits, now: number): Options {
  const working = Math.floor(seconds * 2 / 3);
  return { mostBytes: bytes, mostWaitSeconds: working, stopAt: now + working * 1000 };
}
