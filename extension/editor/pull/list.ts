// The list that a click on the status bar opens.
import * as vscode from 'vscode';
import { askCopilot } from '../chat';
import type { Item, View } from './view';

type Choice = vscode.QuickPickItem & { act?: () => unknown };

const ICONS: Record<string, string> = { 'Failed checks': 'error', Unanswered: 'comment', Answered: 'reply' };

/** A list turns $(name) into an icon. */
const plain = (text: string): string => text.replaceAll('$(', '\\$(');

export async function listOpen({ bar, items }: View, reveal: (item: Item) => unknown, refresh: () => void): Promise<void> {
  const choices: Choice[] = [
    { label: '$(sparkle) Run the Review Resolver', description: 'fix, reply and resolve', act: () => askCopilot('Resolve the review comments on this branch.', 'Review Resolver') },
    ...bar.link ? [{ label: '$(github) Open the pull request on GitHub', act: () => vscode.env.openExternal(vscode.Uri.parse(bar.link)) }] : [],
    { label: '$(refresh) Refresh', detail: bar.isFailure ? plain(bar.tooltip) : undefined, act: refresh },
    { label: '$(output) Show all comments as text', description: 'local ones too', act: () => vscode.commands.executeCommand('review-reader.showComments') },
  ];
  items.forEach((item, i) => {
    if (item.group !== items[i - 1]?.group) choices.push({ label: item.group, kind: vscode.QuickPickItemKind.Separator });
    choices.push({ label: `$(${ICONS[item.group] ?? 'comment'}) ${plain(item.summary)}`, description: plain(`${item.place} · ${item.posts[0]?.author ?? ''}`), act: () => reveal(item) });
  });
  const choice = await vscode.window.showQuickPick(choices, { title: plain(bar.title) || 'Review Reader', placeHolder: bar.text, matchOnDescription: true });
  await choice?.act?.();
}
