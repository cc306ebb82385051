import * as vscode from 'vscode';

/** A notification turns [text](command:…) into a link, and our messages quote file names, checks and other programs. */
export function withoutLinks(message: string): string {
  return message.replaceAll('](', '] (');
}

export interface Button { title: string; act: () => unknown }

export function notify(isProblem: boolean, message: string, ...buttons: Button[]): void {
  const plain = `Review Reader: ${withoutLinks(message)}`;
  void (isProblem ? vscode.window.showWarningMessage(plain, ...buttons) : vscode.window.showInformationMessage(plain, ...buttons))
    .then((pressed) => pressed?.act());
}

export function whileSaying<T>(title: string, work: () => Promise<T>): Thenable<T> {
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title }, work);
}
