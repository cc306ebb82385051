// What is followed on this machine. It is found here and not by the core, because the answer is nearly always "nothing", and
// starting the core would cost every turn of every agent.
import path from 'node:path';
import { followedListIn, recentIn, tableIn } from '../system/followed-list';
import { journalFile, worktreeAround } from '../system/places';

/** As core/model/following.go writes it. */
interface Following { ticket: string; worktree: string; branch: string; refs?: string[]; until: string }

/** The conversation that was given a ticket, and its last stop that a hook has judged. */
export interface Hold { ticket: string; conversation: string; stop?: Judged }

/** `at` is the client's time of the stop, and `by` the hook's arguments. */
export interface Judged { at: unknown; by: string }

export interface Followed extends Following {
  link: string;
  commonDir: string;
  hold?: Hold;
}

/** For so long after its end, a following is kept for the user to be told why it ended. */
const TELLING_MS = 24 * 3600_000;

/** There are several in a submodule. */
function repositoriesAround(folder: string): string[] {
  const worktree = worktreeAround(folder);
  if (!worktree) return [];
  const above = path.dirname(worktree.root);
  return [worktree.commonDir, ...above === worktree.root ? [] : repositoriesAround(above)];
}

function followedIn(commonDir: string): Followed[] {
  const all = Object.entries(tableIn<Partial<Following> | null>(journalFile(commonDir, 'following')));
  const recent = all.filter((entry): entry is [string, Following] => !!entry[1]?.ticket && Date.parse(entry[1].until ?? '') > Date.now() - TELLING_MS);
  const holds = recent.length > 0 ? tableIn<Hold | null>(journalFile(commonDir, 'holds')) : {};
  return recent.reverse().map(([link, following]) => ({ ...following, link, commonDir, hold: holds[link]?.ticket === following.ticket ? holds[link] : undefined }));
}

/** Those of the folder's own repository come first, and in each repository the newest. */
export function allFollowed(folder: string): Followed[] {
  return [...new Set([...repositoriesAround(folder), ...Object.keys(recentIn(followedListIn(process.env)))])].flatMap(followedIn);
}
