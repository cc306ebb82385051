// The current folder as a door onto the toolbox.
import sample from '../../testdata/fixtures/sample/input.json';
import { type Recording, replay } from '../core/replay';
import { folderDoor } from '../toolbox/folder-door';
import type { Door } from '../toolbox/toolbox';
import type { ToolName } from '../toolbox/tools';
import { FLAG_OF } from './flags';

const COMMAND_OF: Record<ToolName, string> = {
  reviewComments: 'review-reader list',
  reviewStatus: 'review-reader status',
  startReview: 'review-reader review',
  applySuggestions: 'review-reader apply',
  resolveComments: 'review-reader resolve',
};

/** What is typed here for each tool and input. */
export const COMMAND_LINE = { ...COMMAND_OF, ...FLAG_OF };

export function terminalDoor(trusted: string[] = []): Door {
  return { ...folderDoor('terminal', process.cwd(), trusted), nameOf: (tool) => `\`${COMMAND_OF[tool]}\`` };
}

/** Answers from a recording, and touches nothing on this machine. */
export function sampleDoor(): Door {
  const recording = sample as Recording;
  return { ...terminalDoor(), environment: () => Promise.resolve(recording.call.environment), handlers: () => replay(recording).handlers };
}
