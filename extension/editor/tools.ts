// The four language model tools.
import * as vscode from 'vscode';
import type { ReviewInput } from '../copilot/reviews';
import type { Result } from '../core/protocol';
import { type Caller, settings, type Window } from './window';

interface ApplyPreview { markdown: string; fromOutsider: boolean; fingerprints: string[] }
type Confirmation = vscode.LanguageModelToolConfirmationMessages | undefined;

interface Tool {
  doing: string;
  confirm?(input: object, caller: Caller): Promise<Confirmation>;
  run(input: object, caller: Caller): Promise<Result>;
}

const MAX_AWAITING_CONFIRMATION = 100;

function confirmsWrites(): boolean {
  return settings().get('confirmWrites') !== false;
}

/** Untrusted, as a MarkdownString is by default: no command links and no HTML. */
function confirmation(title: string, markdown: string): Confirmation {
  return { title, message: new vscode.MarkdownString(markdown) };
}

function applyTool(window: Window): Tool {
  // What each input showed when it was confirmed, so that nothing else is applied.
  const shownByInput = new Map<string, string[]>();
  return {
    doing: 'Applying review suggestions',
    async confirm(input, caller) {
      const key = JSON.stringify(input);
      shownByInput.delete(key);
      const { value: preview } = await window.ask<ApplyPreview>('previewApply', input, caller);
      if (!confirmsWrites() && !preview.fromOutsider) return undefined;
      shownByInput.set(key, preview.fingerprints);
      for (const old of [...shownByInput.keys()].slice(0, -MAX_AWAITING_CONFIRMATION)) shownByInput.delete(old);
      return preview.fingerprints.length === 0 ? undefined : confirmation('Apply these suggestions?', preview.markdown);
    },
    run: (input, caller) => window.change('apply', input, { ...caller, options: { shown: shownByInput.get(JSON.stringify(input)) } }),
  };
}

function tools(window: Window): Record<string, Tool> {
  return {
    getReviewComments: { doing: 'Reading review comments', run: (input, caller) => window.ask('read', input, caller) },
    startReview: { doing: 'Reviewing with Copilot', run: (input: ReviewInput, caller) => window.review(input, caller) },
    applySuggestions: applyTool(window),
    resolveComments: {
      doing: 'Resolving review comments',
      confirm: async (input, caller) => confirmsWrites()
        ? confirmation('Reply to and resolve these comments?', (await window.ask<string>('previewResolve', input, caller)).value)
        : undefined,
      run: (input, caller) => window.change('resolve', input, caller),
    },
  };
}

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

function toParts({ value, notes }: Result): vscode.LanguageModelToolResult {
  // Copilot joins parts with nothing between them.
  const texts = notes.length === 0 ? [JSON.stringify(value)] : [JSON.stringify(value), `\n\n${notes.join('\n')}`];
  return new vscode.LanguageModelToolResult(texts.map((text) => new vscode.LanguageModelTextPart(text)));
}

export function registerTools(window: Window): vscode.Disposable[] {
  return Object.entries(tools(window)).map(([name, tool]) => vscode.lm.registerTool<object>(`review-reader_${name}`, {
    prepareInvocation: ({ input }, token) => cancellable(token, async (signal) => ({
      invocationMessage: tool.doing,
      confirmationMessages: await tool.confirm?.(input, { signal }),
    })),
    invoke: ({ input, tokenizationOptions: tokens }, token) => vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: tool.doing },
      () => cancellable(token, async (signal) => toParts(await tool.run(input, { signal, tokens }))),
    ),
  }));
}
