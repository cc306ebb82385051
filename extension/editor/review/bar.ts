// The item in the status bar, and the list that a click on it opens.
import * as vscode from 'vscode';
import type { Item, View } from '../../core/results';
import type { Shown } from '../../view/loop';
import { REVIEW_VIEW } from './tree';

const LIST_COMMAND = 'review-reader.listOpen';

type Choice = vscode.QuickPickItem & { act?: () => unknown };

/** A list turns $(name) into an icon. */
const plain = (text: string): string => text.replaceAll('$(', '\\$(');

export function createBar(): vscode.StatusBarItem {
  return Object.assign(vscode.window.createStatusBarItem('review-reader.status', vscode.StatusBarAlignment.Left), { name: 'Pull Request Review', command: LIST_COMMAND });
}

export function showBar(statusBar: vscode.StatusBarItem, { bar, asOf }: Shown): void {
  if (!bar) return statusBar.hide();
  statusBar.text = `$(${bar.icon}) ${bar.text}${asOf && !bar.isFailure ? ` · as of ${asOf}` : ''}`;
  statusBar.tooltip = bar.tooltip; // a string is shown as plain text
  statusBar.backgroundColor = bar.isFailure ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
  statusBar.show();
}

export async function listOpen({ bar, items, problem }: View, reveal: (item: Item) => unknown): Promise<void> {
  const command = (name: string) => () => vscode.commands.executeCommand(name);
  const choices: Choice[] = [
    { label: '$(list-tree) Show the review in the side bar', description: 'with what to sign off, the reviewers and what is resolved', act: command(`${REVIEW_VIEW}.focus`) },
    { label: '$(checklist) Show the report', description: 'what was fixed, declined or deferred', act: command('review-reader.showReport') },
    { label: '$(sparkle) Run the Review Resolver', description: 'fix, reply and resolve', act: command('review-reader.runResolver') },
    ...bar?.link ? [{ label: '$(github) Open the pull request on GitHub', act: () => vscode.env.openExternal(vscode.Uri.parse(bar.link)) }] : [],
    { label: '$(refresh) Refresh', detail: problem && plain(problem), act: command('review-reader.refresh') },
    { label: '$(output) Show all comments as text', act: command('review-reader.showComments') },
  ];
  items.filter(({ isResolved }) => !isResolved).forEach((item, i, open) => {
    if (item.groupCode !== open[i - 1]?.groupCode) choices.push({ label: item.group, kind: vscode.QuickPickItemKind.Separator });
    choices.push({ label: `$(${item.icon}) ${plain(item.summary)}`, detail: plain(`${item.place} · ${item.posts[0]?.author ?? ''}`), act: () => reveal(item) });
  });
  const choice = await vscode.window.showQuickPick(choices, { title: plain(bar?.title ?? '') || 'Review Reader', placeHolder: bar?.text, matchOnDetail: true });
  await choice?.act?.();
}
