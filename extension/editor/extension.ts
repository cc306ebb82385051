// The extension's entry point.
import * as vscode from 'vscode';
import { registerCommands } from './commands';
import { Panel } from './panel';
import { PullRequest } from './pull/pull';
import { TEXT_SCHEME, Texts } from './texts';
import { registerTools } from './tools';
import { registerWalkthrough } from './walkthrough';
import { Window } from './window';

let window: Window | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const texts = new Texts();
  window = new Window(context.asAbsolutePath('dist'), texts);
  context.subscriptions.push(
    vscode.workspace.registerFileSystemProvider(TEXT_SCHEME, texts, { isCaseSensitive: true, isReadonly: true }),
    ...registerTools(window.toolbox),
    ...registerCommands(window),
    ...registerWalkthrough(window),
    new Panel(window),
    new PullRequest(window, texts),
  );
}

export async function deactivate(): Promise<void> {
  await window?.dispose();
}
