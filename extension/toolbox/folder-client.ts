// One folder as a client of the toolbox, where there is no editor and nobody to ask.
import path from 'node:path';
import { Programs } from '../system/programs';
import { environmentOf, systemHandlers } from '../system/system';
import type { Client } from './toolbox';

export function folderClient(name: string, own: string, trusted: string[] = [], programs = new Programs()): Client {
  const handlers = systemHandlers(programs);
  return {
    name,
    nameOf: (tool) => tool,
    environment: async (folder = own) => ({ ...await environmentOf([{ name: path.basename(folder), path: folder }], [], programs.env), trusted }),
    handlers: () => handlers,
    confirmsWrites: () => false,
  };
}
