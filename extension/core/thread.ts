// A worker thread that runs the module, seen from the main thread.
import { Worker } from 'node:worker_threads';
import { assertRoomForThread, blameCap } from './address-space';
import { type Message, messageOf } from './protocol';
import type { WorkerReply } from './worker';

export interface ThreadOptions {
  workerPath: string;
  wasmPath: string;
  /** How long the module may compute before it next asks for something. */
  deadlineMs?: number;
  /** The process is ours and ends after one command, so a quick start matters more than top speed. */
  isForOneCommand?: boolean;
}

const DEFAULT_DEADLINE_MS = 20_000;

export class Thread {
  private readonly worker: Worker;
  private pending?: { resolve(reply: WorkerReply): void; reject(error: Error): void };
  private death?: Error;

  constructor(private readonly options: ThreadOptions) {
    const { wasmPath, isForOneCommand } = options;
    assertRoomForThread();
    // The host's own flags, such as --inspect, are not meant for this thread.
    this.worker = new Worker(options.workerPath, { workerData: { wasmPath, isForOneCommand }, execArgv: [], env: {} });
    this.worker.on('message', (reply: WorkerReply) => this.pending?.resolve(reply));
    this.worker.on('error', (error) => { this.die(messageOf(error)); });
    this.worker.on('exit', () => { this.die('its thread ended'); });
    this.worker.unref();
  }

  get isAlive(): boolean {
    return this.death === undefined;
  }

  async send(message: Message): Promise<WorkerReply> {
    if (this.death) throw this.death;
    const { deadlineMs = DEFAULT_DEADLINE_MS } = this.options;
    const timer = setTimeout(() => { this.die(`it computed for more than ${deadlineMs / 1000} seconds`); }, deadlineMs);
    try {
      return await new Promise((resolve, reject) => {
        this.pending = { resolve, reject };
        this.worker.postMessage(message);
      });
    } finally {
      clearTimeout(timer);
      this.pending = undefined;
    }
  }

  async stop(): Promise<void> {
    this.die('it was stopped');
    await this.worker.terminate();
  }

  private die(why: string): void {
    this.death ??= blameCap(why) ?? new Error(`Review Reader's core failed: ${why}. Nothing else is affected; try again, with less at once if it recurs.`);
    this.pending?.reject(this.death);
  }
}
