import * as vscode from 'vscode';

/** A notification turns [text](command:…) into a link, and our messages quote file names, checks and other programs. */
export function withoutLinks(message: string): string {
  return message.replaceAll('](', '] (');
}

export function notify(isProblem: boolean, message: string): void {
  const plain = `Review Reader: ${withoutLinks(message)}`;
  void (isProblem ? vscode.window.showWarningMessage(plain) : vscode.window.showInformationMessage(plain));
}
