// What only one command needs is a bundle of its own, so that no other pays for loading it.
import { createRequire } from 'node:module';
import path from 'node:path';

export function loadBundle(name: 'commands' | 'holding' | 'mcp' | 'setup' | 'text'): unknown {
  const bundle = path.join(__dirname, `${name}.cjs`);
  return createRequire(bundle)(bundle);
}
