// The tables that guard writes. Unlike the cache's, they are never begun again in silence.
import type { Entries, TablePlace } from '../core/protocol';
import { carryOver } from './carry-over';
import { addEntries, OWN_TABLES, readEntries, SHARED_TABLES } from './journal-files';
import { journalFile } from './places';
import { commonDirOf, realDir } from './worktrees';

/** Without a repository there is nowhere to keep a journal. */
export function isInJournal({ gitDir, table }: TablePlace): boolean {
  return gitDir !== '' && (OWN_TABLES.includes(table) || SHARED_TABLES.includes(table));
}

export class Journal {
  /** For each repository that this process has met, the older version's entries that could not be saved, by file. */
  private readonly carried = new Map<string, Promise<Map<string, Entries>>>();
  /** The entries that could not be saved, by file. They still guard this process's writes. */
  private readonly unsaved = new Map<string, Entries>();

  async recall(place: TablePlace): Promise<string> {
    const { file, older } = await this.open(place);
    return JSON.stringify({ ...older, ...await readEntries(file), ...this.unsaved.get(file) });
  }

  async remember(place: TablePlace, entries: Entries): Promise<true> {
    const { file, older } = await this.open(place);
    const newer = { ...this.unsaved.get(file), ...entries };
    try {
      await addEntries(file, { older, newer });
      this.unsaved.delete(file);
      return true;
    } catch (error) {
      // The caller is told that a mark was not made, so it must not hide the comment.
      if (place.table !== 'marks') this.unsaved.set(file, { ...this.unsaved.get(file), ...entries });
      throw error;
    }
  }

  private async open({ gitDir, table }: TablePlace): Promise<{ file: string; older?: Entries }> {
    const commonDir = await commonDirOf(gitDir);
    const carried = this.carried.get(commonDir) ?? carryOver(commonDir);
    this.carried.set(commonDir, carried);
    const file = journalFile(OWN_TABLES.includes(table) ? await realDir(gitDir) : commonDir, table);
    return { file, older: (await carried).get(file) };
  }
}
