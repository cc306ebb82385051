// Which followed pull request, if any, a conversation is held for. It is decided here and not in the core, because the
// answer is nearly always "none", and starting the core would cost every turn of every agent.
import { readFileSync } from 'node:fs';
import { branchOf, isWorktreeOf, journalFile, type Worktree, worktreeAround } from '../system/places';

/** As core/model/following.go writes it. */
interface Following { worktree: string; branch: string; askers?: string[]; until: string }

/** The conversation that is known to follow. It counts only for the asking that gave this `until`. */
export interface Hold { conversation: string; until: string }

export interface Followed extends Following {
  link: string;
  holder?: string;
}

function tableOf<Entry>({ commonDir }: Worktree, name: string): Record<string, Entry> {
  try {
    return JSON.parse(readFileSync(journalFile(commonDir, name), 'utf8')) as Record<string, Entry>;
  } catch {
    return {};
  }
}

/** All that is followed in the repository, newest first. */
export function followedIn(here: Worktree): Followed[] {
  const live = Object.entries(tableOf<Following>(here, 'following')).filter(([, { until }]) => Date.parse(until) > Date.now()).reverse();
  const holds = live.length > 0 ? tableOf<Hold>(here, 'holds') : {};
  return live.map(([link, following]) => ({ ...following, link, holder: holds[link]?.until === following.until ? holds[link].conversation : undefined }));
}

/** `ids` has the conversation's own id, and then those of any that it runs inside. */
export function holds(followed: Followed, here: Worktree, ids: string[]): boolean {
  const { holder, askers = [], branch } = followed;
  const there = worktreeAround(followed.worktree);
  if (!there || !isWorktreeOf(here, there) || branchOf(there) !== branch) return false; // the user has gone on to other work
  if (holder !== undefined) return holder === ids[0];
  return askers.length > 0 ? askers.some((asker) => ids.includes(asker)) : there.root === here.root;
}
