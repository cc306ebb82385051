// The product's own files: replaced atomically, and only if nobody else has written since they were read.
import { createHash } from 'node:crypto';
import { lstat, mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { type Bytes, Failure } from '../core/protocol';
import { toBytes } from './bytes';
import { asMissing, checkSize } from './files';
import { withLock } from './lock';
import { replaceFile } from './replace';

const MAX_STORE_BYTES = 48 << 20;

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
  await withLock(file, async (lock) => {
    if (await versionOf(file) !== version) throw new Failure('conflict', 'it was changed meanwhile');
    await lock.confirm();
    await replaceFile(file, content);
  });
  return true;
}

async function versionOf(file: string): Promise<string> {
  try {
    return (await readStore({ path: file })).version;
  } catch (error) {
    if (error instanceof Failure && error.code === 'missing') return '';
    throw error;
  }
}
