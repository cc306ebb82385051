// The tables of what can be read again, in a folder of the git directory that is safe to delete.
import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Entries, TablePlace } from '../core/protocol';
import { withLock } from './lock';
import { replaceFile } from './replace';
import { makeFolder, parseTable, USUAL_LIMITS, withEntries } from './table';

const LARGE_LIMITS = { ...USUAL_LIMITS, characters: 32 << 20 };

export function cacheFile({ gitDir, table }: TablePlace): string {
  return path.join(gitDir, 'review-reader-cache', `${table}.json`);
}

/** Stands in the place of a git directory, for a table that belongs to no clone. */
const USERS_CACHE = 'user';

export class Cache {
  /** The tables that have no repository, or one that cannot be written. They last as long as the process. */
  private readonly unsaved = new Map<string, string>();

  constructor(private readonly usersFolder: string) {}

  async recall(place: TablePlace): Promise<string> {
    const file = this.fileOf(place);
    return this.unsaved.get(file) ?? (place.gitDir ? readFile(file, 'utf8').catch(() => '{}') : '{}');
  }

  async remember(place: TablePlace, entries: Entries): Promise<true> {
    const file = this.fileOf(place);
    const limits = place.isLarge ? LARGE_LIMITS : USUAL_LIMITS;
    const changed = async (): Promise<string> => withEntries(parseTable(await this.recall(place)) ?? {}, entries, limits);
    try {
      if (!place.gitDir) throw new Error('there is no repository');
      // The user's is for their eyes only, as it holds comments of private repositories.
      await (place.gitDir === USERS_CACHE ? mkdir(path.dirname(file), { recursive: true, mode: 0o700 }) : makeFolder(path.dirname(file)));
      await withLock(file, async () => replaceFile(file, await changed(), { isPrecious: false }));
      this.unsaved.delete(file);
      return true;
    } catch (error) {
      this.unsaved.set(file, await changed());
      throw error;
    }
  }

  private fileOf(place: TablePlace): string {
    return cacheFile(place.gitDir === USERS_CACHE ? { ...place, gitDir: this.usersFolder } : place);
  }
}
