// `review-reader hook stop` and `hook asked`, which coding agents run. Whatever goes wrong, the agent must be let go:
// nothing is printed then, and the exit code is 0, as a client takes 2 for a block.
import { fstatSync, readFileSync } from 'node:fs';
import { conversationsIn } from '../system/conversations';
import { worktreeAround } from '../system/places';
import { followedIn, holds } from './followed';
import type * as Holding from './holding';

interface HookInput { cwd?: unknown; session_id?: unknown; tool_input?: { follow?: unknown }; tool_response?: unknown; tool_result?: unknown }

/** The least that any client gives a hook whose timeout is not set. */
const DEFAULT_TIMEOUT_SECONDS = 30;

/** `holding` loads the rest, which is a bundle of its own. */
export async function runHook([event, ...flags]: string[], holding: () => typeof Holding): Promise<void> {
  if (fstatSync(0).isCharacterDevice()) return; // a person's terminal, on which no input will come
  const input = JSON.parse(new TextDecoder().decode(readFileSync(0))) as HookInput;
  const here = worktreeAround(typeof input.cwd === 'string' ? input.cwd : '.');
  const conversation = input.session_id;
  if (!here || typeof conversation !== 'string' || conversation === '') return;

  if (event === 'asked' && input.tool_input?.follow === true) {
    const link = linkIn(input.tool_response ?? input.tool_result);
    const followed = followedIn(here).find((one) => one.link === link);
    if (followed) await holding().claim(here, followed, conversation);
  }
  if (event === 'stop') {
    const ids = [conversation, ...conversationsIn(process.env)];
    const followed = followedIn(here).filter((one) => holds(one, here, ids));
    if (followed.length === 0) return;
    const valueOf = (flag: string): string | undefined => flags.includes(flag) ? flags[flags.indexOf(flag) + 1] : undefined;
    const seconds = Number(valueOf('--timeout')) || DEFAULT_TIMEOUT_SECONDS;
    const reason = await holding().reasonToBlock({ here, followed, conversation, seconds, morePath: valueOf('--path') });
    if (reason) process.stdout.write(`${JSON.stringify({ decision: 'block', reason })}\n`);
  }
}

/** The first link in a status is the pull request's. Each client wraps and escapes the result in its own way. */
function linkIn(result: unknown): string | undefined {
  return /"link\\*":\\*"([^"\\]+)/.exec(JSON.stringify(result ?? ''))?.[1];
}
