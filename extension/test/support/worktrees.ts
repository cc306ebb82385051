// Linked worktrees of a scenario's repository.
import path from 'node:path';
import type { TestContext } from 'node:test';
import { Headless } from './headless';
import { Repository, temporaryFolder } from './repository';
import type { World } from './scenarios';

export interface Worktree { repository: Repository; gitDir: string; host: Headless; remove: () => void }

/** A worktree on a new branch, where VS Code makes one for an agent session. */
export function addSessionWorktree(repository: Repository, name = 'session'): Repository {
  const linked = new Repository(path.join(`${repository.root}.worktrees`, name));
  repository.git('worktree', 'add', '-q', '-b', `agents/${name}`, linked.root);
  return linked;
}

/** On the same branch, so that it has the same pull request. Its client stands for another process. */
export function addWorktree(t: TestContext, { repository, github }: World): Worktree {
  const linked = new Repository(path.join(temporaryFolder(), 'linked'));
  repository.git('worktree', 'add', '-q', '--force', linked.root, 'topic');
  return {
    repository: linked,
    gitDir: linked.git('rev-parse', '--absolute-git-dir'),
    host: new Headless(t, [linked.root], { env: github.env }),
    remove: () => { repository.git('worktree', 'remove', '--force', linked.root); },
  };
}
