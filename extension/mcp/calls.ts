// One call of a tool: its progress, its time, and its result or failure as a model reads them.
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { BadInput, messageOf } from '../core/protocol';
import { untilAborted } from '../core/waiting';
import { folderFor, type Place } from '../toolbox/directory';
import { errorText, textsOf } from '../toolbox/texts';
import type { Tool } from '../toolbox/tool';
import type { Toolbox } from '../toolbox/toolbox';
import { type Limits, optionsWithin } from './limits';
import { escapeSeparators } from './separators';

const HEARTBEAT_MS = 5000;
const SHARE_OF_TIME = 0.92;

export interface Request {
  input: Record<string, unknown>;
  limits: Limits;
  /** Where the call works unless its input has `directory`. */
  place: Place;
  signal: AbortSignal;
  onProgress(message: string): void;
}

export function toolError(message: string): CallToolResult {
  return { isError: true, content: [{ type: 'text', text: errorText(message) }] };
}

export async function callTool(toolbox: Toolbox, tool: Tool, request: Request): Promise<CallToolResult> {
  const { input: { directory, ...input }, limits } = request;
  delete input.wait_for_previous; // Gemini CLI adds it to every tool's schema, and passes it on
  let doing = tool.doing;
  const onProgress = (message = doing): void => { request.onProgress(doing = message); };
  const ending = new AbortController();
  const cancel = (): void => { ending.abort(); };
  const heartbeat = setInterval(onProgress, HEARTBEAT_MS);
  // The core stops by itself in time, unless GitHub hangs or another process holds the write lock.
  const lastResort = setTimeout(() => {
    ending.abort(new Error('The call was stopped before the client would give up on it, as GitHub or another write took too long. '
      + 'Part of it may have been done. Call again with the same input: nothing is done twice.'));
  }, limits.seconds * SHARE_OF_TIME * 1000);
  request.signal.addEventListener('abort', cancel);
  if (request.signal.aborted) cancel();
  try {
    onProgress();
    const { signal } = ending;
    const options = optionsWithin(limits, Date.now());
    const result = await untilAborted(toolbox.run(tool, input, { signal, onProgress, options, folder: folderFor(directory, request.place) }), signal);
    return {
      content: textsOf(result).map((text) => ({ type: 'text', text: escapeSeparators(text) })),
      ...limits.needsObject && Array.isArray(result.value) && { structuredContent: { items: result.value } },
      isError: result.failed || (result.value as { status?: string } | null)?.status === 'failed',
    };
  } catch (error) {
    return toolError(error instanceof BadInput ? `Bad input, so nothing was done: ${error.message}` : messageOf(error));
  } finally {
    clearInterval(heartbeat);
    clearTimeout(lastResort);
  }
}
