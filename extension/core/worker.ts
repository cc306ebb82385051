// The worker thread's entry point. JSON is written and parsed here, off the extension host's thread.
import { readFileSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { tuneForOneCommand } from './engine';
import { Instance } from './instance';
import type { Message, Reply } from './protocol';
import type { ThreadOptions } from './thread';

export interface WorkerReply { reply: Reply; memoryBytes: number }

/** WASM memory never shrinks, so an instance that has grown past this is let go once it is idle. */
const KEEP_BELOW_BYTES = 96 << 20;
const IDLE_MS = 30_000;

const { wasmPath, isForOneCommand } = workerData as ThreadOptions;
if (isForOneCommand) tuneForOneCommand();
const compiled = new WebAssembly.Module(readFileSync(wasmPath));
let instance: Instance | undefined = new Instance(compiled);
let letGo: NodeJS.Timeout | undefined;

// An exception ends the worker, and with it the instance.
parentPort?.on('message', (message: Message) => {
  clearTimeout(letGo);
  instance ??= new Instance(compiled);
  const reply = JSON.parse(instance.handle(JSON.stringify(message))) as Reply;
  const { memoryBytes } = instance;
  if (reply.result && memoryBytes > KEEP_BELOW_BYTES) letGo = setTimeout(() => { instance = undefined; }, IDLE_MS);
  parentPort?.postMessage({ reply, memoryBytes } satisfies WorkerReply);
});
