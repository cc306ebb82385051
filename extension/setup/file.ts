// A client's file of settings, which is the user's and is changed as little as can be.
import { access, constants, lstat, mkdir, readFile, readlink, realpath, rm, rmdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { errorCode } from '../system/bytes';
import { replaceFile } from '../system/replace';

const BYTE_ORDER_MARK = '\uFEFF';

export class SettingsFile {
  /** With LF line ends and no byte order mark. It is empty if there is no file, and the file goes if it becomes so. */
  text: string;
  private readonly before: string;

  private constructor(readonly path: string, private readonly stored: string) {
    this.text = stored.replace(BYTE_ORDER_MARK, '');
    if (this.hasCrlf) this.text = this.text.replaceAll('\r\n', '\n');
    this.before = this.text;
  }

  static async open(file: string): Promise<SettingsFile> {
    const bytes = await readFile(file).catch((error: unknown) => {
      if (errorCode(error) === 'ENOENT') return Buffer.alloc(0);
      throw error;
    });
    const opened = new SettingsFile(file, bytes.toString());
    if (!Buffer.from(opened.stored).equals(bytes)) throw opened.refusal('it is not in UTF-8');
    return opened;
  }

  get hasChanged(): boolean {
    return this.text !== this.before;
  }

  private get hasCrlf(): boolean {
    return this.stored.includes('\r\n') && !/(?<!\r)\n/.test(this.stored);
  }

  refusal(why: string): Error {
    return new Error(`${this.path} was left as it is, because ${why}. Mend it, and run this again.`);
  }

  /** Replacing a file would pass over its being read-only. */
  async refuseIfReadOnly(): Promise<void> {
    const real = await throughLinks(this.path);
    if (!await isWritable(path.dirname(real))) throw this.refusal('its folder is read-only');
    if (!await isWritable(real)) throw this.refusal('it is read-only');
  }

  /** A link stays one, as people keep these files in a repository of their own. */
  async save(): Promise<void> {
    if (!this.hasChanged) return;
    await this.refuseIfReadOnly();
    const real = await throughLinks(this.path);
    if (this.text === '' && !(await lstat(this.path)).isSymbolicLink()) return rm(this.path);
    const text = this.text || (this.path.endsWith('.json') ? '{}\n' : '');
    const content = (this.stored.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '') + (this.hasCrlf ? text.replaceAll('\n', '\r\n') : text);
    await mkdir(path.dirname(real), { recursive: true });
    await replaceFile(real, content, { like: await stat(real).catch(() => undefined) });
  }
}

/** The real path, also of what is not there yet. */
export async function throughLinks(file: string): Promise<string> {
  try {
    return await realpath(file);
  } catch (error) {
    if (errorCode(error) !== 'ENOENT' || path.dirname(file) === file) throw error;
  }
  const folder = await throughLinks(path.dirname(file));
  const here = path.join(folder, path.basename(file));
  return readlink(here).then((target) => throughLinks(path.resolve(folder, target)), () => here);
}

/** What is not there yet is writable if it can be made. The mode counts for root too. */
export async function isWritable(real: string): Promise<boolean> {
  const stats = await stat(real).catch(() => undefined);
  if (!stats) return path.dirname(real) !== real && isWritable(path.dirname(real));
  const isMarked = (stats.mode & 0o222) === 0 && !(process.platform === 'win32' && stats.isDirectory()); // there the mark means something else
  return !isMarked && access(real, constants.W_OK).then(() => true, () => false);
}

export async function removeIfEmpty(folder: string): Promise<void> {
  if ((await lstat(folder).catch(() => undefined))?.isDirectory()) await rmdir(folder).catch(() => undefined); // Windows would remove a link
}
