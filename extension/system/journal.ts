// The tables that guard writes. Unlike the cache's, they are never begun again in silence.
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import type { Entries, TablePlace } from '../core/protocol';
import { carryOver } from './carry-over';
import { recentIn } from './followed-list';
import { addEntries, readEntries } from './journal-files';
import { withLock } from './lock';
import { commonDirOf, journalFile, realDir } from './places';
import { replaceFile } from './replace';

/** Without a repository there is nowhere to keep a journal. */
export function isInJournal({ gitDir, isJournal = false }: TablePlace): boolean {
  return gitDir !== '' && isJournal;
}

export class Journal {
  /** For each repository that this process has met, the older version's entries that could not be saved, by file. */
  private readonly carried = new Map<string, Promise<Map<string, Entries>>>();
  /** The entries that could not be saved, by file. They still guard this process's writes. */
  private readonly unsaved = new Map<string, Entries>();

  constructor(private readonly followedList: string) {}

  async recall(place: TablePlace): Promise<string> {
    const { file, older } = await this.open(place);
    return JSON.stringify({ ...older, ...await readEntries(file), ...this.unsaved.get(file) });
  }

  async remember(place: TablePlace, entries: Entries): Promise<true> {
    const { file, older } = await this.open(place);
    const newer = { ...this.unsaved.get(file), ...entries };
    try {
      await addEntries(file, { older, newer }, place.isStrict);
      this.unsaved.delete(file);
      // Without the list, as in a sandbox, the hook still finds what is followed around its own folder.
      if (place.table === 'following') await this.listAsFollowed(commonDirOf(place.gitDir)).catch(() => undefined);
      return true;
    } catch (error) {
      // The caller is told that a mark was not made, so it must not hide the comment.
      if (!place.isStrict) this.unsaved.set(file, { ...this.unsaved.get(file), ...entries });
      throw error;
    }
  }

  private async listAsFollowed(commonDir: string): Promise<void> {
    const list = this.followedList;
    await mkdir(path.dirname(list), { recursive: true, mode: 0o700 });
    await withLock(list, () => replaceFile(list, JSON.stringify({ ...recentIn(list), [commonDir]: Date.now() }), { isPrecious: false }));
  }

  private async open({ gitDir, table, isShared }: TablePlace): Promise<{ file: string; older?: Entries }> {
    const commonDir = commonDirOf(gitDir);
    const carried = this.carried.get(commonDir) ?? carryOver(commonDir);
    this.carried.set(commonDir, carried);
    const file = journalFile(isShared ? commonDir : realDir(gitDir), table);
    return { file, older: (await carried).get(file) };
  }
}
