// The tables of what can be read again, in a folder of the git directory that is safe to delete.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Entries, TablePlace } from '../core/protocol';
import { withLock } from './lock';
import { replaceFile } from './replace';
import { makeFolder, parseTable, USUAL_LIMITS, withEntries } from './table';

const LARGE_LIMITS = { ...USUAL_LIMITS, characters: 32 << 20 };

export function cacheFile({ gitDir, table }: TablePlace): string {
  return path.join(gitDir, 'review-reader-cache', `${table}.json`);
}

export class Cache {
  /** The tables that have no repository, or one that cannot be written. They last as long as the process. */
  private readonly unsaved = new Map<string, string>();

  async recall(place: TablePlace): Promise<string> {
    return this.unsaved.get(cacheFile(place)) ?? (place.gitDir ? readFile(cacheFile(place), 'utf8').catch(() => '{}') : '{}');
  }

  async remember(place: TablePlace, entries: Entries): Promise<true> {
    const file = cacheFile(place);
    const limits = place.isLarge ? LARGE_LIMITS : USUAL_LIMITS;
    const changed = async (): Promise<string> => withEntries(parseTable(await this.recall(place)) ?? {}, entries, limits);
    try {
      if (!place.gitDir) throw new Error('there is no repository');
      await makeFolder(path.dirname(file));
      await withLock(file, async () => replaceFile(file, await changed(), { isPrecious: false }));
      this.unsaved.delete(file);
      return true;
    } catch (error) {
      this.unsaved.set(file, await changed());
      throw error;
    }
  }
}
