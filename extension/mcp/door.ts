// One folder as a door onto the toolbox, for an MCP client.
import path from 'node:path';
import { Programs } from '../system/programs';
import { environmentOf, systemHandlers } from '../system/system';
import type { Door } from '../toolbox/toolbox';

export function mcpDoor(folder: string, trusted: string[] = [], programs = new Programs()): Door {
  const handlers = systemHandlers(programs);
  return {
    name: 'mcp',
    nameOf: (tool) => tool,
    environment: async () => ({ ...await environmentOf([{ name: path.basename(folder), path: folder }], [], programs.env), trusted }),
    handlers: () => handlers,
    confirmsWrites: () => false, // the client asks, going by the annotations
  };
}
