// Reads source files for the core.
import { lstat, readFile, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { Failure, type Source } from '../core/protocol';
import { Queue } from '../core/waiting';
import { errorCode, toBytes, utf16Encoding } from './bytes';

const MAX_SOURCE_BYTES = 8 << 20;
const openFiles = new Queue(32);

/** Gives the text of a file's unsaved buffer, if it has one. */
export type UnsavedText = (realPath: string) => Promise<string | undefined>;

export function asMissing(error: unknown): never {
  throw errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR' ? new Failure('missing', 'no such file') : error;
}

export function checkSize(size: number, limit: number): void {
  if (size > limit) throw new Failure('tooLarge', `it is larger than ${limit >> 20} MiB`);
}

/** The core tells a binary file by its start, and a folder of images would not fit into its memory. UTF-16 has NULs too. */
function withoutBinaryBulk(bytes: Buffer): Buffer {
  const start = bytes.subarray(0, 8000);
  return start.includes(0) && !utf16Encoding(start) ? start : bytes;
}

function isInside(root: string, file: string): boolean {
  const way = path.relative(root, file);
  return way.split(path.sep)[0] !== '..' && !path.isAbsolute(way);
}

/** Spells a real path as `root` is spelled. On a mapped drive, `Z:\repo\a.js` is really `\\server\share\repo\a.js`. */
async function spellUnder(root: string, realPath: string): Promise<string> {
  if (isInside(root, realPath)) return realPath;
  const realRoot = await realpath(root).catch(() => root);
  if (!isInside(realRoot, realPath)) throw new Failure('outside', 'it leads out of the repository');
  return path.join(root, path.relative(realRoot, realPath));
}

export function readSource(root: string, file: string, unsavedText?: UnsavedText, limit = MAX_SOURCE_BYTES): Promise<Source> {
  return openFiles.run(async () => {
    const resolved = await realpath(file).catch(asMissing);
    const realPath = await spellUnder(root, resolved);
    const isLink = realPath !== file && (await lstat(file)).isSymbolicLink() || undefined;

    const unsaved = await unsavedText?.(resolved);
    if (unsaved !== undefined) {
      checkSize(unsaved.length, limit);
      return { content: unsaved, realPath, isLink };
    }
    const stats = await stat(realPath).catch(asMissing);
    if (!stats.isFile()) throw new Failure('missing', 'it is not a file');
    checkSize(stats.size, limit);
    return { content: toBytes(withoutBinaryBulk(await readFile(realPath).catch(asMissing))), realPath, isLink };
  });
}
