// Loaded before each test file in `npm test`. Every test starts a worker, and compiling the module there again costs
// far more than the test itself. The end-to-end tests do without this, and so run the module as users do.
import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';

// No test runs for long enough to repay the optimising compiler.
setFlagsFromString('--liftoff-only');

// V8 shares compiled code between threads for as long as one of them holds a module of the same bytes.
Object.assign(globalThis, { heldModule: new WebAssembly.Module(readFileSync('dist/core.wasm')) });
