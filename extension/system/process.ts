// Runs a program within limits of time and output. No shell reads its arguments.
import { spawn } from 'node:child_process';
import type { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Command, Failure, type Output } from '../core/protocol';
import { Queue } from '../core/waiting';
import { toBytes } from './bytes';

const MAX_OUTPUT_BYTES = 48 << 20;

export interface RunOptions {
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  maxOutputBytes?: number;
  signal?: AbortSignal;
  /** Takes the standard output as it comes. `timeoutMs` then limits a silence, and a whole run may take ten times that. */
  sink?: Writable;
  /** Called before the program is given its input. */
  onStart?: (pid: number) => void;
  /** Keeps the time limit even if this process is killed first. Windows ends a child with its parent anyway. */
  hasWatchdog?: boolean;
}

/** Leaves a sleeper in the process group, which ends the group, and then becomes the program. */
const WATCHDOG = '(command -p sleep "$0" && kill -9 0) </dev/null >/dev/null 2>&1 & exec "$@"';

/** Starting a process blocks a large parent for many milliseconds, so only one starts in each pass of the event loop. */
const starts = new Queue(1);

/** Settles only once the process is gone. */
export function runProgram(program: string, command: Command, options: RunOptions): Promise<Output> {
  return new Promise((resolve, reject) => {
    starts.run(async () => {
      resolve(start(program, command, options));
      await sleep(0);
    }, options.signal).catch(reject);
  });
}

function start(program: string, { dir, args, stdin }: Command, options: RunOptions): Promise<Output> {
  const { env, timeoutMs, signal, sink, onStart, maxOutputBytes = MAX_OUTPUT_BYTES } = options;
  return new Promise((resolve, reject) => {
    // In a process group of its own, so that the children of a wrapper script end with it.
    const ownGroup = process.platform !== 'win32';
    const watchdog = ownGroup && options.hasWatchdog && ['-c', WATCHDOG, String(Math.ceil(timeoutMs / 1000) + 1), program];
    const child = spawn(watchdog ? '/bin/sh' : program, [...watchdog || [], ...args], { cwd: dir, env, detached: ownGroup, windowsHide: true });
    let failure: Error | undefined;
    const kill = (): void => {
      try {
        if (ownGroup && child.pid !== undefined) process.kill(-child.pid, 'SIGKILL');
        else child.kill();
      } catch {
        // It has ended already.
      }
    };
    const end = (why: Error): void => {
      failure ??= why;
      kill();
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const cancel = (): void => { end(new Error('cancelled')); };
    const lastRefresh = performance.now() + 9 * timeoutMs;
    const timer = setTimeout(() => { end(new Failure('timeout', `no answer in ${timeoutMs / 1000} seconds`)); }, timeoutMs);
    signal?.addEventListener('abort', cancel);

    let size = 0;
    const collect = (chunks?: Buffer[]) => (chunk: Buffer): void => {
      size += chunk.length;
      if (size > maxOutputBytes) end(new Failure('tooLarge', `more than ${maxOutputBytes >> 20} MiB of output`));
      else chunks?.push(chunk);
    };
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.on('error', (error) => { failure ??= error; });
    child.on('close', (exitCode) => {
      clearTimeout(timer);
      if (watchdog) kill();
      signal?.removeEventListener('abort', cancel);
      if (failure) reject(failure);
      else resolve({ exitCode: exitCode ?? -1, stdout: toBytes(Buffer.concat(stdout)), stderr: toBytes(Buffer.concat(stderr)) });
    });
    child.stdout.on('data', collect(sink ? undefined : stdout));
    if (sink) child.stdout.on('data', () => { if (performance.now() < lastRefresh) timer.refresh(); }).pipe(sink, { end: false });
    child.stderr.on('data', collect(stderr));
    child.stdin.on('error', () => undefined); // a program may exit without reading; its exit code tells the rest
    if (child.pid !== undefined) onStart?.(child.pid);
    child.stdin.end(stdin);
  });
}
