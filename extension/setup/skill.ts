// Links the skill into a client's folder. A copy would grow old with the next upgrade.
import { existsSync } from 'node:fs';
import { lstat, mkdir, readlink, symlink, unlink } from 'node:fs/promises';
import path from 'node:path';
import { SKILL } from '../toolbox/skill';
import { removeIfEmpty } from './file';

export interface SkillLink { link: string; hasChanged: boolean; isUsersOwn: boolean }

/** A link is ours if it leads to the skill of some installation, or of one that is gone. */
function isOurs(target: string): boolean {
  const root = path.resolve(target, '../..');
  return path.resolve(target) === path.join(root, path.dirname(SKILL.path)) && (!existsSync(target) || existsSync(path.join(root, 'dist', 'core.wasm')));
}

export async function linkSkill(folder: string, { dist, removes }: { dist: string; removes: boolean }): Promise<SkillLink> {
  const link = path.join(folder, 'skills', SKILL.name);
  const wanted = removes ? undefined : path.resolve(dist, '..', path.dirname(SKILL.path));
  const found = await lstat(link).catch(() => undefined);
  const target = found?.isSymbolicLink() ? path.resolve(path.dirname(link), await readlink(link)) : undefined;
  if (found && !(target && isOurs(target))) return { link, hasChanged: false, isUsersOwn: true };
  if (target === wanted) return { link, hasChanged: false, isUsersOwn: false };

  if (found) await unlink(link);
  if (wanted) {
    await mkdir(path.dirname(link), { recursive: true });
    await symlink(wanted, link, 'junction'); // the kind that Windows allows everyone
  } else {
    await removeIfEmpty(path.dirname(link));
  }
  return { link, hasChanged: true, isUsersOwn: false };
}
