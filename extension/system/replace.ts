import { randomUUID } from 'node:crypto';
import { open, rename, rm } from 'node:fs/promises';
import { whileBusy } from './busy';

export interface ReplaceOptions {
  /** The file whose mode and owner the new one takes. */
  like?: { mode: number; uid: number; gid: number };
  /** False spares the wait for the disk, where a power cut may lose the file. */
  isPrecious?: boolean;
}

/** Replaces a file in one step, so that a reader or an interruption finds the old content or the new, never a part. */
export async function replaceFile(file: string, content: string | Buffer, { like, isPrecious = true }: ReplaceOptions = {}): Promise<void> {
  const temporary = `${file}.${randomUUID().slice(0, 8)}.tmp`;
  const handle = await open(temporary, 'wx', like?.mode);
  try {
    try {
      await handle.writeFile(content);
      if (like) {
        await handle.chown(like.uid, like.gid).catch(() => undefined); // only root may give a file away
        await handle.chmod(like.mode); // the umask has narrowed it
      }
      if (isPrecious) await handle.sync();
    } finally {
      await handle.close();
    }
    await whileBusy(() => rename(temporary, file));
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}
