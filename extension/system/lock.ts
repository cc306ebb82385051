// A lock that separate processes respect: a file that only one of them can create.
import { lstat, rm, utimes, writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { whileBusy } from './busy';
import { errorCode } from './bytes';

/** A holder touches its lock all the while, so one this old belongs to a process that died. */
const STALE_MS = 10_000;
const TOUCH_MS = 2000;
const RETRY_MS = 15;

export type Unlock = () => Promise<void>;

export async function lock(file: string, signal?: AbortSignal): Promise<Unlock> {
  const remove = (): Promise<void> => whileBusy(() => rm(file, { force: true }));
  while (!await create(file)) {
    const age = await lstat(file).then(({ mtimeMs }) => Math.abs(Date.now() - mtimeMs), () => 0);
    await (age > STALE_MS ? remove() : sleep(RETRY_MS, undefined, { signal }));
  }
  const touching = setInterval(() => { utimes(file, new Date(), new Date()).catch(() => undefined); }, TOUCH_MS).unref();
  return () => {
    clearInterval(touching);
    return remove();
  };
}

async function create(file: string): Promise<boolean> {
  try {
    await whileBusy(() => writeFile(file, '', { flag: 'wx' }));
    return true;
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    throw error;
  }
}
