// A client's file of settings, which is the user's and is changed as little as can be.
import { mkdir, readFile, realpath, rm, rmdir, stat } from 'node:fs/promises';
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

  /** A link stays one, as people keep these files in a repository of their own. */
  async save(): Promise<void> {
    if (!this.hasChanged) return;
    const real = await realpath(this.path).catch(() => this.path);
    if (this.text === '' && real === path.join(await realpath(path.dirname(this.path)), path.basename(this.path))) return rm(this.path);
    const text = this.text || (this.path.endsWith('.json') ? '{}\n' : '');
    const content = (this.stored.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '') + (this.hasCrlf ? text.replaceAll('\n', '\r\n') : text);
    await mkdir(path.dirname(real), { recursive: true });
    await replaceFile(real, content, { like: await stat(real).catch(() => undefined) });
  }
}

export async function removeIfEmpty(folder: string): Promise<void> {
  await rmdir(folder).catch(() => undefined);
}
