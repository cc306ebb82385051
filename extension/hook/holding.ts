// The part of the hook that is needed only while something is followed.
import { builtFiles, Core } from '../core/core';
import type { StopVerdict } from '../core/results';
import { untilAborted } from '../core/waiting';
import { addEntries } from '../system/journal-files';
import { withMorePath } from '../system/locate';
import { journalFile, type Worktree } from '../system/places';
import { Programs } from '../system/programs';
import { folderClient } from '../toolbox/folder-client';
import { CHORES } from '../toolbox/job';
import { Toolbox } from '../toolbox/toolbox';
import type { Followed, Hold } from './followed';

interface Stop { here: Worktree; followed: Followed[]; conversation: string; seconds: number; morePath?: string }

/** The last look of a wait must end before the client's timeout does. */
const LONGEST_LOOK_SECONDS = 90;
const SHARE_OF_TIME = 0.97;

export async function claim({ commonDir }: Worktree, { link, until }: Followed, conversation: string): Promise<void> {
  const hold: Hold = { conversation, until };
  await addEntries(journalFile(commonDir, 'holds'), { newer: { [link]: hold } });
}

export async function reasonToBlock({ here, followed, conversation, seconds, morePath }: Stop): Promise<string | undefined> {
  const waitEnd = Date.now() + 1000 * (seconds - Math.min(seconds / 3, LONGEST_LOOK_SECONDS));
  const ending = new AbortController();
  const end = (): void => { ending.abort(); };
  const lastResort = setTimeout(end, Math.min(1000 * seconds * SHARE_OF_TIME, 2 ** 30));
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, end);
  const core = new Core({ ...builtFiles(__dirname), isForOneCommand: true });
  const programs = new Programs({ env: withMorePath(process.env, morePath) });
  try {
    for (const one of followed) {
      if (one.holder === undefined) await claim(here, one, conversation);
      const input = { pr: one.link, until: one.until, waitSeconds: Math.max(Math.floor((waitEnd - Date.now()) / 1000), 0) };
      const toolbox = new Toolbox(core, folderClient('hook', one.worktree, [], programs));
      const judging = toolbox.run<StopVerdict>(CHORES.stop, input, { signal: ending.signal });
      const { reason } = (await untilAborted(judging, ending.signal)).value;
      if (reason) return reason;
    }
    return undefined;
  } finally {
    clearTimeout(lastResort);
    await core.dispose();
  }
}
