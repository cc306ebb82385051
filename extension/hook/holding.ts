// The part of the hook that is needed only for a conversation that follows something.
import { builtFiles, Core } from '../core/core';
import type { StopVerdict } from '../core/results';
import { untilAborted } from '../core/waiting';
import { fateOf, holderOf } from '../system/holder';
import { addEntries } from '../system/journal-files';
import { withMorePath } from '../system/locate';
import { journalFile } from '../system/places';
import { Programs } from '../system/programs';
import { folderClient } from '../toolbox/folder-client';
import { CHORES } from '../toolbox/job';
import { Toolbox } from '../toolbox/toolbox';
import { checkoutOf } from './checkout';
import type { Followed, Hold, Judged } from './followed';

interface Stop { conversation: string; stop: Judged; isBusy: boolean; seconds: number; morePath?: string; gh?: string }

/** `reason` sends the agent back, and `message` is for the user. */
export type Verdict = Pick<StopVerdict, 'reason' | 'message'>;

/** The last look of a wait must end before the client's timeout does. */
const LONGEST_LOOK_SECONDS = 90;
const SHARE_OF_TIME = 0.97;
const PARENT_CHECK_MS = 1000;

export async function keepHold({ commonDir, link, ticket }: Followed, conversation: string, stop?: Judged): Promise<void> {
  const hold: Hold = { ticket, conversation, stop };
  await addEntries(journalFile(commonDir, 'holds'), { newer: { [link]: hold } });
}

/** A client that gives up on a hook may end only the shell that started it. */
function endsWithClient(ending: AbortController): void {
  const parent = holderOf(process.ppid);
  setInterval(() => { if (parent.pid > 0 && fateOf(parent) === 'dead') ending.abort(); }, PARENT_CHECK_MS).unref();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => { ending.abort(); });
}

export async function judge(followed: Followed[], { conversation, stop, isBusy, seconds, morePath, gh }: Stop): Promise<Verdict> {
  const waitEnd = Date.now() + 1000 * (seconds - Math.min(seconds / 3, LONGEST_LOOK_SECONDS));
  const ending = new AbortController();
  const { signal } = ending;
  const lastResort = setTimeout(() => { ending.abort(); }, Math.min(1000 * seconds * SHARE_OF_TIME, 2 ** 30));
  endsWithClient(ending);
  const core = new Core({ ...builtFiles(__dirname), isForOneCommand: true });
  const programs = new Programs({ env: withMorePath(process.env, morePath), ghPath: () => gh });
  const verdicts = new Map<Followed, StopVerdict>();
  const hasWork = (verdict?: StopVerdict): boolean => verdict?.reason !== undefined && !verdict.isUnsettled;

  /** A failure costs only its own pull request. */
  const look = async (one: Followed, until: number): Promise<void> => {
    try {
      const hasEnded = Date.parse(one.until) <= Date.now();
      const folder = await checkoutOf(one, programs, signal) ?? (hasEnded ? one.worktree : undefined);
      if (!folder) return;
      const input = { pr: one.link, ticket: one.ticket, isBusy, waitSeconds: Math.max(Math.floor((until - Date.now()) / 1000), 0) };
      const judging = new Toolbox(core, folderClient('hook', folder, [], programs)).run<StopVerdict>(CHORES.stop, input, { signal });
      verdicts.set(one, (await untilAborted(judging, signal)).value);
      if (hasWork(verdicts.get(one))) ending.abort();
    } catch {
      // An earlier look's verdict stands, if there was one.
    }
  };

  try {
    await Promise.allSettled(followed.map((one) => keepHold(one, conversation, stop)));
    // One at a time at first, as a block is counted, and the agent hears of only one.
    if (followed.length > 1) for (const one of followed) if (!signal.aborted) await look(one, 0);
    const unsettled = followed.filter((one) => followed.length === 1 || verdicts.get(one)?.isUnsettled);
    if (!signal.aborted) await Promise.all(unsettled.map((one) => look(one, waitEnd)));
  } finally {
    clearTimeout(lastResort);
    await core.dispose();
  }
  const all = [...verdicts.values()];
  const { reason } = all.find(hasWork) ?? all.find((verdict) => verdict.reason) ?? {};
  const messages = all.flatMap(({ message, isUnsettled }) => message && !(reason && isUnsettled) ? message : []);
  return { reason, message: messages.join('\n') || undefined };
}
