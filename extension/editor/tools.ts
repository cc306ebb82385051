// Offers the table of tools to language models.
import * as vscode from 'vscode';
import type { Result } from '../core/protocol';
import { inChatParts, textsOf } from '../toolbox/texts';
import { workFor } from '../toolbox/tool';
import type { Toolbox } from '../toolbox/toolbox';
import { ALL_TOOLS } from '../toolbox/tools';
import { withoutLinks } from './notify';

export async function cancellable<T>(token: vscode.CancellationToken, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const cancel = (): void => { controller.abort(new vscode.CancellationError()); };
  const listener = token.onCancellationRequested(cancel);
  if (token.isCancellationRequested) cancel();
  try {
    return await work(controller.signal);
  } finally {
    listener.dispose();
  }
}

/** Only a call from chat has a token. Any other caller expects the JSON in one part. */
function toParts(result: Result, isFromChat: boolean): vscode.LanguageModelToolResult {
  const texts = isFromChat ? textsOf(result).flatMap(inChatParts) : textsOf(result);
  return new vscode.LanguageModelToolResult(texts.map((text) => new vscode.LanguageModelTextPart(text)));
}

export function registerTools(toolbox: Toolbox): vscode.Disposable[] {
  return ALL_TOOLS.map(([, tool]) => vscode.lm.registerTool<Record<string, unknown>>(tool.name, {
    prepareInvocation: ({ input }, token) => cancellable(token, async (signal) => {
      const question = await toolbox.question(tool, input, { signal });
      return {
        // The stable API has no message for a finished call: `pastTenseMessage` and `toolResultMessage` throw.
        invocationMessage: workFor(tool, input).row(input),
        // Untrusted, as a MarkdownString is by default: no command links and no HTML.
        confirmationMessages: question && { title: question.title, message: new vscode.MarkdownString(question.markdown) },
      };
    }),
    invoke: ({ input, tokenizationOptions: tokens, toolInvocationToken }, token) => vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: workFor(tool, input).doing },
      (progress) => cancellable(token, async (signal) => {
        const onProgress = (message: string): void => { progress.report({ message: withoutLinks(message) }); };
        return toParts(await toolbox.run(tool, input, { signal, tokens, onProgress }), toolInvocationToken !== undefined);
      }),
    ),
  }));
}
