// A script in the place of the model in VS Code's chat. It yields each call, and is given the result as the model would be.
import assert from 'node:assert/strict';
import { referenceNameOf, type ToolName, TOOLS } from '../../toolbox/tools';
import type { ChatRequest, ChatStep, CopilotService, Harness } from './copilot-service';
import { cursorIn } from './mcp';

export type Script<T = ChatStep> = Generator<ChatStep, T, string>;
export interface Received { value: unknown; note: string }

/** Fails unless the text is whole JSON, with or without a note. */
export function received(text: string): Received {
  const [json = '', ...notes] = text.split('\n');
  assert.match(json, /^[[{]/, text);
  return { value: JSON.parse(json), note: notes.join('\n').trim() };
}

export function stepFor(harness: Harness, tool: ToolName, input: object): ChatStep {
  return { name: harness === 'local' ? TOOLS[tool].name : referenceNameOf(tool), input };
}

export function* call(harness: Harness, tool: ToolName, input: object): Script<Received> {
  return received(yield stepFor(harness, tool, input));
}

/** Follows the cursors to the last page. */
export function* readAll(harness: Harness, input: object): Script<unknown[]> {
  const comments: unknown[] = [];
  let cursor: string | undefined;
  do {
    const { value, note } = yield* call(harness, 'reviewComments', { ...input, cursor });
    comments.push(...value as unknown[]);
    cursor = cursorIn(note);
  } while (cursor);
  return comments;
}

/** Plays a script in the conversation that has the prompt, and gives its first request once the script has ended. */
export function play(copilot: CopilotService, prompt: string, script: Script): Promise<ChatRequest> {
  const others = copilot.chat;
  let first: ChatRequest | undefined;
  let isOver = false;
  return new Promise((resolve, reject) => {
    copilot.chat = (asked) => {
      if (isOver || !asked.messages.some(({ role, content }) => role === 'user' && JSON.stringify(content).includes(prompt))) return others(asked);
      first ??= asked;
      try {
        const { value, done = false } = script.next(asked.messages.findLast(({ role }) => role === 'tool')?.content ?? '');
        isOver = done;
        if (done) resolve(first);
        return value;
      } catch (error) {
        isOver = true;
        reject(error instanceof Error ? error : new Error(String(error)));
        return 'The script failed.';
      }
    };
  });
}
