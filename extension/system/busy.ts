import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode } from './bytes';

const ATTEMPTS = 40;
const RETRY_MS = 25;

/**
 * Windows refuses to create, replace or remove a file for the moment that a reader or a virus scanner has it open, or
 * that its deletion is pending. Elsewhere these codes mean that the permission is lacking, which no wait cures.
 */
export async function whileBusy<T>(attempt: () => Promise<T>, platform = process.platform): Promise<T> {
  const passing = platform === 'win32' ? ['EPERM', 'EACCES', 'EBUSY'] : ['EBUSY'];
  for (let left = ATTEMPTS; ; left--) {
    try {
      return await attempt();
    } catch (error) {
      if (left === 1 || !passing.includes(errorCode(error) ?? '')) throw error;
    }
    await sleep(RETRY_MS);
  }
}
