// The form of a table of the cache or the journal: one JSON object, whose newest entries come last.
import { mkdir } from 'node:fs/promises';
import type { Entries } from '../core/protocol';
import { errorCode } from './bytes';

export interface Limits { entries: number; characters: number }

export const USUAL_LIMITS: Limits = { entries: 5000, characters: 4 << 20 };

/** Gives undefined for a damaged table. */
export function parseTable(table: string): Entries | undefined {
  try {
    const parsed: unknown = JSON.parse(table);
    return typeof parsed === 'object' && parsed !== null && !Array.isArray(parsed) ? parsed as Entries : undefined;
  } catch {
    return undefined;
  }
}

/** An entry that is null is removed, and the oldest give way. */
export function withEntries(older: Entries, newer: Entries, limits: Limits): string {
  const members = [...Object.entries(older).filter(([key]) => !Object.hasOwn(newer, key)), ...Object.entries(newer)]
    .flatMap(([key, value]) => value === null ? [] : `${JSON.stringify(key)}:${JSON.stringify(value)}`)
    .filter(({ length }) => length <= limits.characters)
    .slice(-limits.entries);
  let size = 0;
  const lastDropped = members.findLastIndex(({ length }) => (size += length) > limits.characters);
  return `{${members.slice(lastDropped + 1).join(',')}}`;
}

/** Not recursive, so that a git directory that has been removed is not made again. */
export async function makeFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder);
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  }
}
