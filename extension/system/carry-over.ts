// Copies into the journal what version 0.2.0 kept in each worktree's cache and state file.
// Its files stay as they are, as it may still be in use, and are copied again if they change. The journal's own entries win.
import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Entries } from '../core/protocol';
import { cacheFile } from './cache';
import { addEntries, readEntries } from './journal-files';
import { gitDirsOf, journalFile } from './places';
import { parseTable } from './table';

/** The tables that version 0.2.0 had. These stay with their worktree, and the others are shared now. */
const OWN_TABLES = ['applied', 'seen-editor', 'seen-terminal', 'seen-mcp'];
const CACHED_TABLES = [...OWN_TABLES, 'twins', 'requests', 'commands'];

interface OldFile { file: string; gitDir: string; table: string; stamp: string; modified: number }
interface OldState { branches?: Record<string, { done?: Record<string, string>; posted?: string[] } | null> }

/** Returns the entries that could not be saved, by the journal's file. */
export async function carryOver(commonDir: string): Promise<Map<string, Entries>> {
  const stampsFile = journalFile(commonDir, 'carried');
  const stamps = await readEntries(stampsFile).catch((): Entries => ({}));
  const changed = gitDirsOf(commonDir).flatMap(oldFilesIn).filter(({ file, stamp }) => stamps[file] !== stamp);
  changed.sort((a, b) => a.modified - b.modified);

  const unsaved = new Map<string, Entries>();
  const newStamps: Entries = {};
  for (const old of changed) {
    const entries = await entriesOf(old);
    if (!entries) continue;
    for (const file of destinationsOf(old, commonDir)) unsaved.set(file, merged(unsaved.get(file) ?? {}, entries));
    newStamps[old.file] = old.stamp;
  }
  await Promise.allSettled([...unsaved].map(async ([file, older]) => {
    if (Object.keys(older).length > 0) await addEntries(file, { older }, file === journalFile(commonDir, 'marks'));
    unsaved.delete(file);
  }));
  const isDone = unsaved.size === 0 && Object.keys(newStamps).length > 0;
  if (isDone) await addEntries(stampsFile, { newer: newStamps }).catch(() => undefined); // the stamps only save time
  return unsaved;
}

function oldFilesIn(gitDir: string): OldFile[] {
  const tables = CACHED_TABLES.map((table) => ({ table, file: cacheFile({ gitDir, table }) }));
  return [...tables, { table: 'marks', file: path.join(gitDir, 'review-reader.json') }].flatMap(({ table, file }) => {
    try {
      const stats = statSync(file, { throwIfNoEntry: false });
      return stats?.isFile() ? { file, gitDir, table, stamp: `${stats.size} ${stats.mtimeMs}`, modified: stats.mtimeMs } : [];
    } catch {
      return [];
    }
  });
}

function destinationsOf({ gitDir, table }: OldFile, commonDir: string): string[] {
  if (table.startsWith('seen-')) return [journalFile(gitDir, table), journalFile(commonDir, 'seen')];
  return [journalFile(OWN_TABLES.includes(table) ? gitDir : commonDir, table)];
}

/** Gives undefined for a file that cannot be read, which is tried again by the next process. */
async function entriesOf({ file, table }: OldFile): Promise<Entries | undefined> {
  try {
    const content = parseTable((await readFile(file, 'utf8')).trimStart());
    return content && table === 'marks' ? marksIn(content) : content;
  } catch {
    return undefined;
  }
}

/** The marks on local comments stay in the state file, with the comments. */
function marksIn({ branches }: OldState): Entries {
  const marks: Entries = {};
  for (const branch of Object.values(branches ?? {})) {
    const done = Object.entries(branch?.done ?? {}).filter(([key]) => key.startsWith('pr:'));
    merged(marks, Object.fromEntries(done.map(([key, value]) => [key, [value]])));
    for (const digest of branch?.posted ?? []) marks[`posted ${digest}`] = true;
  }
  return marks;
}

/** Adds to `entries`. Lists, which are twins and marks, are joined. Otherwise the later entry wins. */
function merged(entries: Entries, later: Entries): Entries {
  for (const [key, value] of Object.entries(later)) {
    const earlier = entries[key];
    entries[key] = Array.isArray(earlier) && Array.isArray(value) ? [...new Set<unknown>(earlier.concat(value))] : value;
  }
  return entries;
}
