// The tables in which the core remembers things, in a folder of the git directory that is safe to delete.
import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Entries, TablePlace } from '../core/protocol';
import { errorCode } from './bytes';
import { lock, type Unlock } from './lock';
import { replaceFile } from './replace';

const FOLDER = 'review-reader-cache';
const MAX_ENTRIES = 5000;
const MAX_CHARACTERS = 4 << 20;
/** The table `pages` holds most of a large pull request. */
const MAX_CHARACTERS_OF_PAGES = 32 << 20;

function entriesOf(table: string): [string, unknown][] {
  try {
    return Object.entries(JSON.parse(table) as Entries);
  } catch {
    return []; // damaged, so begun again
  }
}

/** The newest entries come last, and the oldest give way. */
function withEntries(table: string, entries: Entries, most: number): string {
  const members = [...entriesOf(table).filter(([key]) => !Object.hasOwn(entries, key)), ...Object.entries(entries)]
    .flatMap(([key, value]) => value === null ? [] : `${JSON.stringify(key)}:${JSON.stringify(value)}`)
    .filter(({ length }) => length <= most)
    .slice(-MAX_ENTRIES);
  let size = 0;
  const lastDropped = members.findLastIndex(({ length }) => (size += length) > most);
  return `{${members.slice(lastDropped + 1).join(',')}}`;
}

export function tableFile({ gitDir, table }: TablePlace): string {
  return path.join(gitDir, FOLDER, `${table}.json`);
}

async function lockIn(gitDir: string, name: string, signal?: AbortSignal): Promise<Unlock> {
  await mkdir(path.join(gitDir, FOLDER)).catch((error: unknown) => { if (errorCode(error) !== 'EEXIST') throw error; });
  return lock(path.join(gitDir, FOLDER, `${name}.lock`), signal);
}

/** Held by the one process that may reply, resolve or edit in a repository. */
export function lockForWriting(gitDir: string, signal: AbortSignal): Promise<Unlock> {
  return lockIn(gitDir, 'writing', signal);
}

export class Cache {
  /** The tables that have no repository, or one that cannot be written. They last as long as the process. */
  private readonly unsaved = new Map<string, string>();

  readonly recall = async (place: TablePlace): Promise<string> =>
    this.unsaved.get(tableFile(place)) ?? (place.gitDir ? readFile(tableFile(place), 'utf8').catch(() => '{}') : '{}');

  readonly remember = async ({ entries, ...place }: TablePlace & { entries: Entries }): Promise<true> => {
    const file = tableFile(place);
    const most = place.table === 'pages' ? MAX_CHARACTERS_OF_PAGES : MAX_CHARACTERS;
    let unlock: Unlock | undefined;
    try {
      if (!place.gitDir) throw new Error('there is no repository');
      unlock = await lockIn(place.gitDir, place.table);
      await replaceFile(file, withEntries(await this.recall(place), entries, most), { isPrecious: false });
      this.unsaved.delete(file);
      return true;
    } catch (error) {
      this.unsaved.set(file, withEntries(await this.recall(place), entries, most));
      throw error;
    } finally {
      await unlock?.();
    }
  };
}
