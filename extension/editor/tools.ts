// Offers the table of tools to language models.
import * as vscode from 'vscode';
import { BadInput } from '../core/protocol';
import type { Status } from '../core/results';
import { chatOf } from '../toolbox/chat';
import { folderFor, isOnlyCheckout } from '../toolbox/directory';
import { errorText, textsOf } from '../toolbox/texts';
import { type Tool, workFor } from '../toolbox/tool';
import type { Caller } from '../toolbox/toolbox';
import { ALL_TOOLS } from '../toolbox/tools';
import { withoutLinks } from './notify';
import type { Window } from './window';

type Input = Record<string, unknown>;

/** VS Code passes these, though its API does not declare them. Without them, a call counts as one from the Copilot harness. */
interface Preparing { input: Input; chatSessionResource?: vscode.Uri }
interface Token { sessionResource?: vscode.Uri }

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

/** onFollow is called when an agent has begun to follow a pull request. */
export function registerTools(window: Window, onFollow: () => void): vscode.Disposable[] {
  return ALL_TOOLS.map(([, tool]) => vscode.lm.registerTool(tool.name, new ChatTool(window, tool, onFollow)));
}

class ChatTool implements vscode.LanguageModelTool<Input> {
  constructor(private readonly window: Window, private readonly tool: Tool, private readonly onFollow: () => void) {}

  prepareInvocation({ input: { directory, ...input }, chatSessionResource }: Preparing, token: vscode.CancellationToken): Promise<vscode.PreparedToolInvocation> {
    return this.forCaller(directory, chatSessionResource, token, async (caller) => {
      const question = await this.window.toolbox.question(this.tool, input, caller);
      return {
        // The stable API has no message for a finished call: `pastTenseMessage` and `toolResultMessage` throw.
        invocationMessage: workFor(this.tool, input).row(input),
        // Untrusted, as a MarkdownString is by default: no command links and no HTML.
        confirmationMessages: question && { title: question.title, message: new vscode.MarkdownString(question.markdown) },
      };
    });
  }

  invoke(options: vscode.LanguageModelToolInvocationOptions<Input>, token: vscode.CancellationToken): Thenable<vscode.LanguageModelToolResult> {
    const { input: { directory, ...input }, tokenizationOptions: tokens } = options;
    const session = (options.toolInvocationToken as Token | undefined)?.sessionResource;
    const display = { location: vscode.ProgressLocation.Window, title: workFor(this.tool, input).doing };
    return vscode.window.withProgress(display, (progress) => this.forCaller(directory, session, token, async (caller) => {
      const onProgress = (message: string): void => { progress.report({ message: withoutLinks(message) }); };
      const result = await this.window.toolbox.run(this.tool, input, { ...caller, tokens, onProgress });
      if ((result.value as Partial<Status> | null)?.following?.ticket) this.onFollow();
      return new vscode.LanguageModelToolResult(textsOf(result).map((text) => new vscode.LanguageModelTextPart(text)));
    }));
  }

  /** Does the work in the caller's checkout, and within what its chat takes. */
  private async forCaller<T>(directory: unknown, session: vscode.Uri | undefined, token: vscode.CancellationToken, work: (caller: Caller) => Promise<T>): Promise<T> {
    const { mostBytes, mayBeSession } = chatOf(vscode.version, session?.scheme);
    try {
      const folders = this.window.checkouts();
      const named = folderFor(directory, { folders, mayBeSession });
      // A session that names the window's own checkout gets the whole window, as one that names nothing does.
      const folder = named && !isOnlyCheckout(named, folders) ? named : undefined;
      return await cancellable(token, (signal) => work({ signal, folder, options: { mostBytes } }));
    } catch (error) {
      throw error instanceof BadInput ? new Error(errorText(error.message)) : error;
    }
  }
}
