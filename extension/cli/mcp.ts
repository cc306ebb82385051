// Starts the MCP server, which is a bundle of its own so that no other command pays for loading it.
import { createRequire } from 'node:module';
import path from 'node:path';

export interface ServeOptions { dist: string; directory?: string; isReadOnly: boolean; trusted: string[] }

export function serveMcp(options: ServeOptions, signal: AbortSignal): Promise<void> {
  const bundle = path.resolve(options.dist, 'mcp.cjs');
  const { serve } = createRequire(bundle)(bundle) as { serve: typeof serveMcp };
  return serve(options, signal);
}
