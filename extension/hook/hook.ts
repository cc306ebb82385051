// `review-reader hook stop` and `hook asked`, which coding agents run. Whatever goes wrong, the agent must be let go:
// nothing is printed then, and the exit code is 0, as a client takes 2 for a block.
import { fstatSync, readFileSync } from 'node:fs';
import { valueOf } from '../setup/flags';
import { allFollowed, type Followed, type Judged } from './followed';
import type * as Holding from './holding';
import { copilotSessionOf, ticketsIn } from './transcript';

interface HookInput {
  cwd?: unknown;
  session_id?: unknown;
  transcript_path?: unknown;
  hook_event_name?: unknown;
  timestamp?: unknown;
  background_tasks?: unknown;
  tool_response?: unknown;
}

/** The least that any client gives a hook whose timeout is not set. */
const DEFAULT_TIMEOUT_SECONDS = 30;
/** Copilot writes a tool's result to its transcript some 0.3 seconds late, and a turn can end sooner. */
const COPILOT_LAG_MS = 750;
/** VS Code's Local harness does not wait for `hook asked`, which may still be starting when the turn ends. */
const ASKED_LAG_MS = 4000;
const POLL_MS = 100;

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
const isLive = ({ until }: Followed): boolean => Date.parse(until) > Date.now();
/** Codex and Claude Code send no `timestamp`, and Gemini CLI has another event. */
const isFromCopilot = ({ hook_event_name: event, timestamp }: HookInput): boolean => event === 'Stop' && timestamp !== undefined;

/** `holding` loads the rest, which is a bundle of its own. */
export async function runHook([event, ...flags]: string[], holding: () => typeof Holding): Promise<void> {
  if (fstatSync(0).isCharacterDevice()) return; // a person's terminal, on which no input will come
  const input = JSON.parse(new TextDecoder().decode(readFileSync(0))) as HookInput;
  const conversation = input.session_id;
  if (typeof conversation !== 'string' || conversation === '') return;
  const folder = typeof input.cwd === 'string' ? input.cwd : '.';

  if (event === 'asked') { // VS Code's Local harness writes no tool's result into its transcript
    const given = allFollowed(folder).filter(({ ticket, hold }) => !hold && JSON.stringify(input.tool_response ?? '').includes(ticket));
    for (const one of given) await holding().keepHold(one, conversation);
  }
  if (event === 'stop') {
    const stop: Judged = { at: input.timestamp, by: process.argv.slice(1).join(' ') };
    const isLocal = isFromCopilot(input) && !copilotSessionOf(String(input.transcript_path));
    const all = isLocal ? await onceNoted(folder) : allFollowed(folder);
    const followed = (await heldBy(conversation, input.transcript_path, all)).filter((one) => !wasJudged(one, stop));
    if (followed.length === 0) return;
    const verdict = await holding().judge(followed, {
      conversation, stop, isBusy: Array.isArray(input.background_tasks) && input.background_tasks.length > 0,
      seconds: Number(valueOf(flags, '--timeout')) || DEFAULT_TIMEOUT_SECONDS, morePath: valueOf(flags, '--path'), gh: valueOf(flags, '--gh'),
    });
    if (verdict.reason ?? verdict.message) process.stdout.write(`${JSON.stringify(answerTo(input, verdict))}\n`);
  }
}

/** Gives what is followed, as soon as each ticket's conversation is known. */
async function onceNoted(folder: string): Promise<Followed[]> {
  for (const end = Date.now() + ASKED_LAG_MS; ; await sleep(POLL_MS)) {
    const all = allFollowed(folder);
    if (Date.now() > end || all.every((one) => one.hold ?? !isLive(one))) return all;
  }
}

async function heldBy(conversation: string, transcript: unknown, all: Followed[]): Promise<Followed[]> {
  const copilotSession = typeof transcript === 'string' ? copilotSessionOf(transcript) : undefined;
  if (copilotSession && copilotSession !== conversation) return []; // Copilot runs the hook for a subagent too, with its parent's transcript
  const known = all.filter(({ hold }) => hold?.conversation === conversation);
  const sought = all.filter((one) => !known.includes(one));
  if (sought.length === 0 || typeof transcript !== 'string') return known;
  const look = (): string[] => ticketsIn(transcript, conversation, [...new Set(sought.map(({ ticket }) => ticket))]);
  let found = look();
  if (copilotSession && sought.some((one) => !one.hold?.stop && !found.includes(one.ticket) && isLive(one))) {
    await sleep(COPILOT_LAG_MS);
    found = look();
  }
  return all.filter((one) => known.includes(one) || found.includes(one.ticket));
}

/** Copilot runs VS Code's hook and that of `setup copilot` one after the other, with the same input. */
function wasJudged({ hold }: Followed, { at, by }: Judged): boolean {
  return at !== undefined && hold?.stop?.at === at && hold.stop.by !== by;
}

/** VS Code's Local harness reads a block only from `hookSpecificOutput`. Codex refuses that key. */
function answerTo(input: HookInput, { reason, message }: Holding.Verdict): object {
  const block = reason && { decision: 'block', reason };
  return { ...block, ...block && isFromCopilot(input) && { hookSpecificOutput: { hookEventName: 'Stop', ...block } }, systemMessage: message };
}
