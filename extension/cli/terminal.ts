// The current folder as a door onto the toolbox.
import path from 'node:path';
import sample from '../../testdata/fixtures/sample/input.json';
import { type Recording, replay } from '../core/replay';
import { Programs } from '../system/programs';
import { environmentOf, systemHandlers } from '../system/system';
import type { Door } from '../toolbox/toolbox';

export function terminalDoor(trusted: string[] = []): Door {
  const handlers = systemHandlers(new Programs());
  return {
    name: 'terminal',
    nameOf: (tool) => tool === 'reviewComments' ? '`review-reader`' : `#${tool} in VS Code`,
    environment: async () => ({ ...await environmentOf([{ name: path.basename(process.cwd()), path: process.cwd() }], [], process.env), trusted }),
    handlers: () => handlers,
    confirmsWrites: () => false,
  };
}

/** Answers from a recording, and touches nothing on this machine. */
export function sampleDoor(): Door {
  const recording = sample as Recording;
  return { ...terminalDoor(), environment: () => Promise.resolve(recording.call.environment), handlers: () => replay(recording).handlers };
}
