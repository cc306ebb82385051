// How a table of the journal is read and changed. core/host/store says what they mean.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { type Entries, Failure, type FailureCode, messageOf } from '../core/protocol';
import { errorCode } from './bytes';
import { withLock } from './lock';
import { replaceFile } from './replace';
import { makeFolder, parseTable, USUAL_LIMITS, withEntries } from './table';

/** A mark that gave way would bring a comment back as work. */
const STRICT_LIMITS = { ...USUAL_LIMITS, entries: Infinity };

const CAUSES: Record<string, FailureCode> = { EACCES: 'denied', EPERM: 'denied', EROFS: 'denied', ENOSPC: 'diskFull', EDQUOT: 'diskFull' };

/** The core tells the user of a failure with one of these codes. */
export function journalFailure(error: unknown, folder: string): Failure {
  if (error instanceof Failure) return error;
  const cause = CAUSES[errorCode(error) ?? ''];
  return cause ? new Failure(cause, folder) : new Failure('unusable', messageOf(error));
}

export async function readEntries(file: string): Promise<Entries> {
  const table = await readFile(file, 'utf8').catch((error: unknown) => {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return '{}';
    throw journalFailure(error, path.dirname(file));
  });
  const entries = parseTable(table);
  if (!entries) throw new Failure('damaged', file);
  return entries;
}

/** The file's entries overrule `older`, and `newer` overrules them. A damaged file is left as it is. */
export async function addEntries(file: string, { older = {}, newer = {} }: { older?: Entries; newer?: Entries }, isStrict = false): Promise<void> {
  const limits = isStrict ? STRICT_LIMITS : USUAL_LIMITS;
  try {
    await makeFolder(path.dirname(file));
    await withLock(file, async (lock) => {
      const table = withEntries({ ...older, ...await readEntries(file) }, newer, limits);
      await lock.confirm();
      await replaceFile(file, table);
    });
  } catch (error) {
    throw journalFailure(error, path.dirname(file));
  }
}
