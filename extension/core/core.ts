// Runs operations on the Go core, and answers its requests.
import { setMaxListeners } from 'node:events';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import {
  type Answer, BadInput, type Call, Failure, type Handlers, type Memory, type Message, messageOf, PROTOCOL_VERSION, type Request, type Result,
} from './protocol';
import { Thread, type ThreadOptions } from './thread';
import { Queue, untilAborted } from './waiting';

const MAX_MESSAGE_CHARACTERS = 12 << 20;
const MAX_THREADS = 4;
const MAX_IDLE_THREADS = 2;

export interface CoreOptions extends ThreadOptions {
  log?: (line: string) => void;
}

/** Where the build puts the worker and the module. */
export function builtFiles(dist: string): ThreadOptions {
  return { workerPath: path.resolve(dist, 'worker.cjs'), wasmPath: path.resolve(dist, 'core.wasm') };
}

/** Each operation has a thread to itself, so that a fault costs that operation alone. Threads start on first use. */
export class Core {
  /** What the core asked to have kept for the life of this process. Opaque here. */
  memory: Memory = {};
  /** The size of the module's memory at the end of the last operation. */
  memoryBytes = 0;

  private readonly idle: Thread[] = [];
  private readonly queue = new Queue(MAX_THREADS);
  private readonly running = new Map<AbortController, Promise<unknown>>();

  constructor(private readonly options: CoreOptions) {}

  /** When this settles, so has every request that the operation made. */
  async run<Value>(call: Call, handlers: Handlers, signal?: AbortSignal): Promise<Result<Value>> {
    const ending = new AbortController();
    setMaxListeners(0, ending.signal);
    const cancel = (): void => { ending.abort(signal?.reason); };
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);
    const work = this.queue.run(() => this.runOnThread(call, handlers, ending), ending.signal);
    this.running.set(ending, work);
    try {
      return await work as Result<Value>;
    } finally {
      signal?.removeEventListener('abort', cancel);
      this.running.delete(ending);
    }
  }

  /** Cancels what is running and stops every thread. */
  async dispose(): Promise<void> {
    for (const ending of this.running.keys()) ending.abort();
    await Promise.allSettled(this.running.values());
    await Promise.all(this.idle.splice(0).map((thread) => thread.stop()));
  }

  private async runOnThread(call: Call, handlers: Handlers, ending: AbortController): Promise<Result> {
    const spare = this.idle.pop();
    const thread = spare?.isAlive ? spare : new Thread(this.options);
    const open = new Set<Promise<void>>();
    let reusable = false;
    try {
      const result = await this.converse(thread, call, handlers, open, ending.signal);
      reusable = true;
      return result;
    } catch (error) {
      reusable = error instanceof BadInput;
      ending.abort(error);
      await Promise.all(open);
      throw error;
    } finally {
      if (reusable && this.idle.length < MAX_IDLE_THREADS) this.idle.push(thread);
      else await thread.stop();
    }
  }

  private async converse(thread: Thread, call: Call, handlers: Handlers, open: Set<Promise<void>>, signal: AbortSignal): Promise<Result> {
    const answers: Answer[] = [];
    let wake = (): void => undefined;
    let message: Message = { start: { ...call, protocol: PROTOCOL_VERSION, memory: this.memory } };
    for (;;) {
      const { reply, memoryBytes } = await untilAborted(thread.send(message), signal);
      for (const line of reply.log ?? []) this.options.log?.(line);
      if (reply.error) throw new (reply.error.code === 'badInput' ? BadInput : Error)(reply.error.message);
      if (reply.result) {
        this.memory = { ...this.memory, ...reply.memory };
        this.memoryBytes = memoryBytes;
        return reply.result;
      }

      for (const request of reply.requests ?? []) {
        const answering = answer(request, handlers, signal).then((ready) => {
          open.delete(answering);
          answers.push(ready);
          wake();
        });
        open.add(answering);
      }
      if (answers.length === 0) await untilAborted(new Promise<void>((resolve) => { wake = resolve; }), signal);
      await setImmediate(); // lets answers that are ready together travel together
      signal.throwIfAborted();
      message = { answers: answers.splice(0, countThatFit(answers)) };
    }
  }
}

/** The core refuses a message beyond a size, and JSON can make a text six times as long. */
function countThatFit(answers: Answer[]): number {
  let room = MAX_MESSAGE_CHARACTERS;
  const firstLeft = answers.findIndex((ready) => (room -= charactersIn(ready, 3)) < 0);
  return firstLeft < 0 ? answers.length : Math.max(firstLeft, 1);
}

function charactersIn(value: unknown, depth: number): number {
  if (typeof value === 'string') return value.length;
  if (depth === 0 || typeof value !== 'object' || value === null) return 0;
  return Object.values(value).reduce((sum: number, inner) => sum + charactersIn(inner, depth - 1), 0);
}

async function answer({ id, kind, params }: Request, handlers: Handlers, signal: AbortSignal): Promise<Answer> {
  try {
    const handler = handlers[kind] as ((params: unknown, signal: AbortSignal) => unknown) | undefined;
    if (!handler) throw new Failure('unsupported', `${kind} is not available here`);
    return { id, value: await handler(params, signal) };
  } catch (error) {
    return { id, failure: { code: error instanceof Failure ? error.code : 'other', message: messageOf(error) } };
  }
}
