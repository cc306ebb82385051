// A whole read of a generated history.
import path from 'node:path';
import type { Comment } from '../../extension/core/results';
import type { GitHub } from '../../extension/test/support/github';
import { Headless } from '../../extension/test/support/headless';
import { Repository, temporaryFolder } from '../../extension/test/support/repository';

/** A fresh clone lacks what a rebase has replaced. */
export async function readInFreshClone(repository: Repository, github: GitHub, ...cloneFlags: string[]): Promise<Comment[]> {
  const clone = new Repository(path.join(temporaryFolder(), 'clone'));
  repository.git('clone', '-q', '--no-local', ...cloneFlags, repository.root, clone.root);
  clone.git('remote', 'set-url', 'origin', 'https://github.com/acme/widgets.git');

  const cleanUps: (() => unknown)[] = [];
  const host = new Headless({ after: (work) => cleanUps.push(work as () => unknown) }, [clone.root], { env: github.env });
  const { value } = await host.run('read', { context: true }, { options: { unbounded: true } });
  for (const cleanUp of cleanUps) await cleanUp();
  return value as Comment[];
}
