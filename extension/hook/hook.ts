// `review-reader hook stop` and `hook asked`, which coding agents run. Whatever goes wrong, the agent must be let go:
// nothing is printed then, and the exit code is 0, as a client takes 2 for a block.
import { fstatSync, readFileSync } from 'node:fs';
import { allFollowed, type Followed, type Judged } from './followed';
import type * as Holding from './holding';
import { ticketsIn } from './transcript';

interface HookInput {
  cwd?: unknown;
  session_id?: unknown;
  transcript_path?: unknown;
  hook_event_name?: unknown;
  timestamp?: unknown;
  /** Copilot runs the stop hook for a subagent too, with its parent's transcript. */
  parent_agent_id?: unknown;
  background_tasks?: unknown;
  tool_response?: unknown;
}

/** The least that any client gives a hook whose timeout is not set. */
const DEFAULT_TIMEOUT_SECONDS = 30;

/** `holding` loads the rest, which is a bundle of its own. */
export async function runHook([event, ...flags]: string[], holding: () => typeof Holding): Promise<void> {
  if (fstatSync(0).isCharacterDevice()) return; // a person's terminal, on which no input will come
  const input = JSON.parse(new TextDecoder().decode(readFileSync(0))) as HookInput;
  const conversation = input.session_id;
  if (typeof conversation !== 'string' || conversation === '' || input.parent_agent_id) return;
  const all = allFollowed(typeof input.cwd === 'string' ? input.cwd : '.');

  if (event === 'asked') { // VS Code's Local harness writes no tool's result into its transcript
    const given = all.filter(({ ticket, hold }) => !hold && JSON.stringify(input.tool_response ?? '').includes(ticket));
    for (const one of given) await holding().keepHold(one, conversation);
  }
  if (event === 'stop') {
    const stop: Judged = { at: input.timestamp, by: process.argv.slice(1).join(' ') };
    const followed = heldBy(conversation, input.transcript_path, all).filter((one) => !wasJudged(one, stop));
    if (followed.length === 0) return;
    const valueOf = (flag: string): string | undefined => flags.includes(flag) ? flags[flags.indexOf(flag) + 1] : undefined;
    const verdict = await holding().judge(followed, {
      conversation, stop, isBusy: Array.isArray(input.background_tasks) && input.background_tasks.length > 0,
      seconds: Number(valueOf('--timeout')) || DEFAULT_TIMEOUT_SECONDS, morePath: valueOf('--path'), gh: valueOf('--gh'),
    });
    if (verdict.reason ?? verdict.message) process.stdout.write(`${JSON.stringify(answerTo(input, verdict))}\n`);
  }
}

function heldBy(conversation: string, transcript: unknown, all: Followed[]): Followed[] {
  const isKnown = ({ hold }: Followed): boolean => hold?.conversation === conversation;
  const sought = all.filter((one) => !isKnown(one)).map(({ ticket }) => ticket);
  const found = sought.length > 0 && typeof transcript === 'string' ? ticketsIn(transcript, conversation, [...new Set(sought)]) : [];
  return all.filter((one) => isKnown(one) || found.includes(one.ticket));
}

/** Copilot runs VS Code's hook and that of `setup copilot` one after the other, with the same input. */
function wasJudged({ hold }: Followed, { at, by }: Judged): boolean {
  return at !== undefined && hold?.stop?.at === at && hold.stop.by !== by;
}

/** VS Code's Local harness reads a block only from `hookSpecificOutput`. Codex refuses that key, and sends no `timestamp`. */
function answerTo({ hook_event_name: event, timestamp }: HookInput, { reason, message }: Holding.Verdict): object {
  const block = reason && { decision: 'block', reason };
  const mayBeLocal = event === 'Stop' && timestamp !== undefined;
  return { ...block, ...block && mayBeLocal && { hookSpecificOutput: { hookEventName: event, ...block } }, systemMessage: message };
}
