// Links the skill into a client's folder. A copy would grow old with the next upgrade.
import { existsSync } from 'node:fs';
import { lstat, mkdir, readlink, symlink, unlink } from 'node:fs/promises';
import path from 'node:path';
import { SKILL } from '../toolbox/skill';
import { isWritable, throughLinks } from './file';

/** A link is ours if it leads to the skill of some installation, or of one that is gone. */
function isOurs(target: string): boolean {
  const root = path.resolve(target, '../..');
  return path.resolve(target) === path.join(root, path.dirname(SKILL.path)) && (!existsSync(target) || existsSync(path.join(root, 'dist', 'core.wasm')));
}

export class SkillLink {
  /** `place` is the link's path with the links above it followed. Clients that share their skills have the same. */
  private constructor(readonly path: string, readonly place: string, private readonly target: string | undefined, readonly isUsersOwn: boolean) {}

  static async open(clientsFolder: string): Promise<SkillLink> {
    const folder = await throughLinks(path.join(clientsFolder, 'skills'));
    const place = path.join(folder, SKILL.name);
    const found = await lstat(place).catch(() => undefined);
    const target = found?.isSymbolicLink() ? path.resolve(folder, await readlink(place)) : undefined;
    return new SkillLink(path.join(clientsFolder, 'skills', SKILL.name), place, target, found !== undefined && !(target && isOurs(target)));
  }

  get works(): boolean {
    return existsSync(path.join(this.place, path.basename(SKILL.path)));
  }

  /** Reports whether this one would go with the other. */
  async dependsOn({ place }: SkillLink): Promise<boolean> {
    return this.place === place || this.target !== undefined && path.join(await throughLinks(path.dirname(this.target)), path.basename(this.target)) === place;
  }

  /** Returns the step that makes it lead to an installation's skill, if one is needed. Without `dist`, the step removes it. */
  async plan(dist?: string): Promise<(() => Promise<void>) | undefined> {
    const wanted = dist && path.resolve(dist, '..', path.dirname(SKILL.path));
    if (this.isUsersOwn || this.target === wanted) return undefined;
    const folder = path.dirname(this.place);
    if (!await isWritable(folder)) throw new Error(`${path.dirname(this.path)} is read-only, so nothing was changed. Mend that, and run this again.`);
    return async () => {
      if (this.target) await unlink(this.place);
      if (!wanted) return;
      await mkdir(folder, { recursive: true });
      await symlink(wanted, this.place, 'junction'); // the kind that Windows allows everyone
    };
  }
}
