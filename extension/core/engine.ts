// V8's settings for a process that ends after one command. They hold for the whole process, so they are never
// for the extension host. They halve the processor time of a read.

/** The flags were tried up to this version. An unknown flag makes V8 complain on standard error. */
const NEWEST_NODE = 24;

const FLAGS = [
  // A read runs a third of the module. Node 18 would compile all of it, and later versions would validate all of it.
  '--wasm-lazy-compilation', '--wasm-lazy-validation',
  // Optimising takes more time than a usual read has left. A function that is busy for long is still optimised.
  '--wasm-tiering-budget=500000000',
];

/** Call this once the worker is up: with changed flags, V8 rejects the compiled code that Node's own modules come with. */
export function tuneForOneCommand(): void {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- other workers need not spend the time to load it
  const { setFlagsFromString } = require('node:v8') as typeof import('node:v8');
  if (parseInt(process.versions.node) <= NEWEST_NODE) for (const flag of FLAGS) setFlagsFromString(flag);
}
