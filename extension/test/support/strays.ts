// Ends what a test's programs leave running. A terminal's shell and gh each have a process group of their own, and outlive their parent's.
import fs from 'node:fs';

/** Returns once no process names the folder in its environment. Only Linux tells, and only there do editors and agents run. */
export function endProcessesUsing(folder: string): void {
  if (process.platform !== 'linux') return;
  let found = true;
  while (found) found = fs.readdirSync('/proc').filter((pid) => killIfUsing(Number(pid), folder)).length > 0;
}

function killIfUsing(pid: number, folder: string): boolean {
  try {
    return fs.readFileSync(`/proc/${pid}/environ`).includes(folder) && process.kill(pid, 'SIGKILL');
  } catch {
    return false; // it has ended, is another user's, or is no process
  }
}
