// The command line as a client of the toolbox, in the current folder.
import sample from '../../testdata/fixtures/sample/input.json';
import { type Recording, replay } from '../core/replay';
import { folderClient } from '../toolbox/folder-client';
import type { Client } from '../toolbox/toolbox';
import type { ToolName } from '../toolbox/tools';
import { FLAG_OF } from './flags';

const COMMAND_OF: Record<ToolName, string> = {
  reviewComments: 'review-reader list',
  reviewStatus: 'review-reader status',
  startReview: 'review-reader review',
  applySuggestions: 'review-reader apply',
  resolveComments: 'review-reader resolve',
  reviewReport: 'review-reader report',
  reviewInbox: 'review-reader inbox',
};

/** What is typed here for each tool and input. */
export const COMMAND_LINE = { ...COMMAND_OF, ...FLAG_OF };

export function terminalClient(trusted: string[] = []): Client {
  return { ...folderClient('terminal', process.cwd(), trusted), nameOf: (tool) => `\`${COMMAND_OF[tool]}\`` };
}

/** Answers from a recording, and touches nothing on this machine. */
export function sampleClient(): Client {
  const recording = sample as Recording;
  return { ...terminalClient(), environment: () => Promise.resolve(recording.call.environment), handlers: () => replay(recording).handlers };
}
