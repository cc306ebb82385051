// The view of the review in the Source Control side bar.
import * as vscode from 'vscode';
import type { Draft } from '../../view/drafts';
import { countUnanswered, outlineOf, type TreeRow, update } from '../../view/outline';
import type { View } from '../../core/results';
import { withoutLinks } from '../notify';

export const TREE = 'reviewReader.review';
const REVEAL_COMMAND = 'review-reader.reveal';

const COLOURS: Record<string, string> = {
  error: 'list.errorForeground', warning: 'list.warningForeground', 'request-changes': 'list.errorForeground', check: 'testing.iconPassed',
};

export class Tree implements vscode.TreeDataProvider<TreeRow>, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<TreeRow[] | undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly treeView = vscode.window.createTreeView(TREE, { treeDataProvider: this });
  private readonly root: TreeRow = { id: '', label: '', children: [] };

  show(view: View, drafts: Draft[]): void {
    const rows = outlineOf(view, drafts);
    const changed = update(this.root, { ...this.root, children: rows });
    if (changed.length > 0) this.changes.fire(changed.includes(this.root) ? undefined : changed);
    if (changed.includes(this.root)) void vscode.commands.executeCommand('setContext', 'review-reader.hasReview', rows.length > 0);
    // After a failure the number may be too low.
    const count = view.bar?.isFailure ? 0 : countUnanswered(view);
    this.treeView.badge = count > 0 ? { value: count, tooltip: `${count} unanswered review ${count === 1 ? 'comment' : 'comments'}` } : undefined;
    const message = view.problem ? withoutLinks(view.problem) : '';
    if (message !== (this.treeView.message ?? '')) this.treeView.message = message;
  }

  getChildren(row = this.root): TreeRow[] {
    return row.children ?? [];
  }

  /** A tooltip that is a string is shown as plain text. It has all that a narrow view cuts off. */
  getTreeItem(row: TreeRow): vscode.TreeItem {
    const { id, label, detail, icon, tooltip, actions = [], children = [], startsFolded, filePath, itemId } = row;
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    const colour = icon && COLOURS[icon];
    return {
      id, label, description: detail ?? '', tooltip: tooltip ?? [label, detail].filter(Boolean).join(' · '), contextValue: actions.join(' '),
      collapsibleState: children.length === 0 ? None : startsFolded ? Collapsed : Expanded,
      iconPath: icon ? new vscode.ThemeIcon(icon, colour ? new vscode.ThemeColor(colour) : undefined) : filePath && vscode.ThemeIcon.File,
      resourceUri: filePath ? vscode.Uri.file(filePath) : undefined,
      command: itemId ? { command: REVEAL_COMMAND, title: 'Go to the Comment', arguments: [row] } : undefined,
    };
  }

  dispose(): void {
    this.treeView.dispose();
    this.changes.dispose();
  }
}
