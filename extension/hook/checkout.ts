// Finds the worktree in which a followed pull request is judged. It asks git, as a reftable's HEAD file names no branch.
import { existsSync } from 'node:fs';
import { worktreeAround } from '../system/places';
import type { Programs } from '../system/programs';
import type { Followed } from './followed';

const FORMAT = '--format=%(HEAD)%00%(refname)%00%(upstream:remoteref)%00%(worktreepath)';

/** It is the one that has the pull request's branch, or else the one that asked, unless that has gone on to other work. */
export async function checkoutOf({ commonDir, worktree, branch, refs = [] }: Followed, programs: Programs, signal: AbortSignal): Promise<string | undefined> {
  const asker = worktreeAround(worktree)?.commonDir === commonDir ? worktree : undefined;
  const { stdout, exitCode } = await programs.git({ dir: asker ?? commonDir, args: ['for-each-ref', FORMAT, 'refs/heads'] }, signal);
  if (exitCode !== 0 || typeof stdout !== 'string') throw new Error('git could not list the branches');
  const branches = stdout.split('\n').map((line) => line.split('\0')).flatMap(([mark, name, upstream, folder]) => {
    const root = mark === '*' && asker ? asker : folder; // for a submodule, git names its git directory
    return root && existsSync(root) ? { name, upstream, root } : [];
  });
  const found = refs.flatMap((ref) => branches.find(({ name }) => name === ref) ?? branches.find(({ upstream }) => upstream === ref) ?? []);
  const askersBranch = branches.find(({ root }) => root === asker)?.name ?? 'refs/heads/';
  return found[0]?.root ?? (askersBranch === `refs/heads/${branch}` ? asker : undefined);
}
