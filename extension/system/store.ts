// The product's own files: replaced atomically, and only if nobody else has written since they were read.
import { createHash, randomUUID } from 'node:crypto';
import { lstat, mkdir, open, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Bytes, Failure } from '../core/protocol';
import { errorCode, toBytes } from './bytes';
import { asMissing, checkSize } from './files';

const MAX_STORE_BYTES = 48 << 20;
/** A lock is held for milliseconds, so one this old belongs to a process that died. */
const STALE_LOCK_MS = 10_000;
const RETRY_MS = 15;

export async function readStore({ path: file }: { path: string }): Promise<{ content: Bytes; version: string; modified: number }> {
  const stats = await lstat(file).catch(asMissing);
  if (!stats.isFile()) throw new Failure('outside', 'it is a link or a folder, not a plain file');
  checkSize(stats.size, MAX_STORE_BYTES);
  const content = await readFile(file).catch(asMissing);
  return { content: toBytes(content), version: createHash('sha256').update(content).digest('hex').slice(0, 16), modified: Math.round(stats.mtimeMs) };
}

export async function writeStore({ path: file, version, content }: { path: string; version: string; content: string }): Promise<true> {
  checkSize(Buffer.byteLength(content), MAX_STORE_BYTES); // or it could never be read again
  await mkdir(path.dirname(file), { recursive: true });
  const unlock = await lock(`${file}.lock`);
  const temporary = `${file}.${randomUUID()}.tmp`;
  try {
    if (await versionOf(file) !== version) throw new Failure('conflict', 'it was changed meanwhile');
    const handle = await open(temporary, 'wx');
    try {
      await handle.writeFile(content);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await replace(temporary, file);
    return true;
  } finally {
    await rm(temporary, { force: true });
    await unlock();
  }
}

async function versionOf(file: string): Promise<string> {
  try {
    return (await readStore({ path: file })).version;
  } catch (error) {
    if (error instanceof Failure && error.code === 'missing') return '';
    throw error;
  }
}

async function lock(file: string): Promise<() => Promise<void>> {
  const unlock = (): Promise<void> => rm(file, { force: true });
  for (;;) {
    try {
      await writeFile(file, '', { flag: 'wx' });
      return unlock;
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
    }
    const age = await lstat(file).then(({ mtimeMs }) => Math.abs(Date.now() - mtimeMs), () => 0);
    await (age > STALE_LOCK_MS ? unlock() : sleep(RETRY_MS));
  }
}

/** Windows refuses to replace a file for the moment that a reader or a virus scanner has it open. */
async function replace(from: string, to: string, attemptsLeft = 20): Promise<void> {
  try {
    await rename(from, to);
  } catch (error) {
    if (attemptsLeft === 0 || !['EPERM', 'EBUSY'].includes(errorCode(error) ?? '')) throw error;
    await sleep(RETRY_MS);
    await replace(from, to, attemptsLeft - 1);
  }
}
