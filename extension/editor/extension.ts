// The extension's entry point.
import * as vscode from 'vscode';
import { registerCommands } from './commands';
import { EditorHook } from './hook';
import { Actions } from './review/actions';
import { Review } from './review/review';
import { Texts } from './texts';
import { registerTools } from './tools';
import { registerWalkthrough } from './walkthrough';
import { Window } from './window';

let window: Window | undefined;
let review: Review | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const texts = new Texts('review-reader');
  window = new Window(context.asAbsolutePath('dist'), texts);
  review = new Review(window, vscode.Uri.joinPath(context.globalStorageUri, 'unsent-replies').fsPath, context.workspaceState);
  const hook = new EditorHook(context, window.log);
  context.subscriptions.push(
    texts.register(),
    ...registerTools(window, hook.offer),
    ...hook.register(),
    ...registerCommands(window),
    ...registerWalkthrough(window),
    ...new Actions(window, review, texts).register(),
    review,
  );
}

export async function deactivate(): Promise<void> {
  await Promise.all([review?.drafts.flush(), window?.dispose()]);
}
