import * as vscode from 'vscode';
import { notify } from './notify';

/** Sends a prompt to Copilot Chat, in a mode or to an agent. */
export async function askCopilot(query: string, mode: string): Promise<void> {
  if (vscode.extensions.getExtension('github.copilot-chat')) await vscode.commands.executeCommand('workbench.action.chat.open', { query, mode });
  else notify(true, 'This needs GitHub Copilot Chat. Install or enable it, and sign in.');
}
