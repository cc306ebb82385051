// The input `directory`. Agents move into linked worktrees, while the server stays where it was started.
import { statSync } from 'node:fs';
import path from 'node:path';
import { BadInput } from '../core/protocol';
import { isWorktreeOf, worktreeAround } from '../system/places';
import type { Schema } from '../toolbox/tool';

export const DIRECTORY: Schema = {
  type: 'string',
  description: 'If you work in another git worktree than the one you started in, its absolute path. Pass it in every call.',
};

/** The folder that a call works in. A comment could ask a model for any other repository, so those are refused. */
export function folderFor(own: string, directory: unknown): string {
  if (directory === undefined || directory === null || directory === '') return own;
  if (typeof directory !== 'string') throw new BadInput('`directory` must be a path.');
  const folder = path.resolve(own, directory);
  const [home, asked] = [worktreeAround(own), worktreeAround(folder)];
  if (!home) throw new BadInput(`\`directory\` must be a worktree of the server's repository, but ${own} is in none. Start the agent in the repository.`);
  if (!asked || !isWorktreeOf(home, asked) || !statSync(folder).isDirectory()) {
    throw new BadInput(`\`directory\` must be a worktree of the repository at ${home.root}, and ${folder} is not. Leave it out, or pass a folder `
      + 'that `git worktree list` shows there. For another repository, start the agent in it, or run `review-reader` there.');
  }
  return folder;
}
