// The extension's entry point.
import * as vscode from 'vscode';
import { registerCommands } from './commands';
import { EditorHook } from './hook';
import { Actions } from './review/actions';
import { Review } from './review/review';
import { TEXT_SCHEME, Texts } from './texts';
import { registerTools } from './tools';
import { registerWalkthrough } from './walkthrough';
import { Window } from './window';

let window: Window | undefined;
let review: Review | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const texts = new Texts();
  window = new Window(context.asAbsolutePath('dist'), texts);
  review = new Review(window, vscode.Uri.joinPath(context.globalStorageUri, 'unsent-replies').fsPath);
  const hook = new EditorHook(context, window.log);
  context.subscriptions.push(
    vscode.workspace.registerFileSystemProvider(TEXT_SCHEME, texts, { isCaseSensitive: true, isReadonly: true }),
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
