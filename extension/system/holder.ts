// Names the process that holds a lock, and tells another process whether it still lives.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, readlinkSync } from 'node:fs';
import { hostname } from 'node:os';
import { promisify } from 'node:util';
import { errorCode } from './bytes';

export interface Holder {
  /** A process id means something only on one machine, and in one container or sandbox. */
  place: string;
  pid: number;
  /** Tells it from a later process with the same id. Only Linux gives this cheaply, and elsewhere it is empty. */
  birth: string;
}

export type Fate = 'alive' | 'dead' | 'unknown';

function orEmpty(read: () => string): string {
  try {
    return read();
  } catch {
    return '';
  }
}

let place: string | undefined;

function here(): string {
  if (place === undefined) {
    const boot = orEmpty(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'));
    const namespace = orEmpty(() => readlinkSync('/proc/self/ns/pid'));
    place = createHash('sha256').update([process.platform, hostname(), boot, namespace].join('\n')).digest('hex').slice(0, 12);
  }
  return place;
}

function statusOnLinux(pid: number): { isZombie: boolean; birth: string } {
  const isOwnProc = orEmpty(() => readlinkSync('/proc/self')) === String(process.pid); // a sandbox may show its parent's
  const stat = isOwnProc ? orEmpty(() => readFileSync(`/proc/${pid}/stat`, 'utf8')) : '';
  const afterName = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { isZombie: afterName[0] === 'Z', birth: afterName[19] ?? '' };
}

export function holderOf(pid: number): Holder {
  return { place: here(), pid, birth: statusOnLinux(pid).birth };
}

/** Starts no program, so it can be asked often. */
export function fateOf({ place: itsPlace, pid, birth }: Holder): Fate {
  if (itsPlace !== here()) return 'unknown';
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errorCode(error) === 'ESRCH') return 'dead';
  }
  const now = statusOnLinux(pid);
  if (now.isZombie) return 'dead';
  if (!birth || !now.birth) return 'unknown';
  return now.birth === birth ? 'alive' : 'dead';
}

/** Settles an unknown fate: a process that has the holder's id, and had begun by its last sign of life, is the holder. */
export async function hasLivedSince({ place: itsPlace, pid }: Holder, lastSign: number): Promise<boolean> {
  if (itsPlace !== here()) return false;
  const powershell = `${process.env.SystemRoot ?? 'C:\\Windows'}\\System32\\WindowsPowerShell\\v1.0\\powershell.exe`;
  const options = { env: { ...process.env, LC_ALL: 'C' }, timeout: 10_000, windowsHide: true };
  const run = promisify(execFile);
  try {
    const { stdout } = process.platform === 'win32'
      ? await run(powershell, ['-NoProfile', '-Command', `(Get-Process -Id ${pid}).StartTime.ToString('o')`], options)
      : await run('/bin/ps', ['-o', 'lstart=', '-p', String(pid)], options);
    return Date.parse(stdout.trim()) <= lastSign;
  } catch {
    return false;
  }
}
