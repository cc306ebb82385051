// The view of the review in the Source Control side bar.
import * as vscode from 'vscode';
import type { Draft } from '../../view/drafts';
import { countUnanswered, outlineOf, type TreeRow } from '../../view/outline';
import type { View } from '../../view/view';
import { withoutLinks } from '../notify';

export const TREE = 'reviewReader.review';
export const REVEAL_COMMAND = 'review-reader.reveal';

const COLOURS: Record<string, string> = {
  error: 'list.errorForeground', warning: 'list.warningForeground', 'request-changes': 'list.errorForeground', check: 'testing.iconPassed',
};

export class Tree implements vscode.TreeDataProvider<TreeRow>, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly treeView = vscode.window.createTreeView(TREE, { treeDataProvider: this });
  private rows: TreeRow[] = [];
  private shown = '';

  show(view: View, drafts: Draft[]): void {
    const rows = outlineOf(view, drafts);
    const shown = JSON.stringify([view.problem, rows]);
    if (shown === this.shown) return;
    [this.rows, this.shown] = [rows, shown];
    // After a failure the number may be too low.
    const count = view.bar?.isFailure ? 0 : countUnanswered(view);
    this.treeView.badge = count > 0 ? { value: count, tooltip: `${count} unanswered review ${count === 1 ? 'comment' : 'comments'}` } : undefined;
    this.treeView.message = view.problem ? withoutLinks(view.problem) : undefined;
    void vscode.commands.executeCommand('setContext', 'review-reader.hasReview', rows.length > 0);
    this.changes.fire();
  }

  getChildren(row?: TreeRow): TreeRow[] {
    return row ? row.children ?? [] : this.rows;
  }

  /** A tooltip that is a string is shown as plain text. It has all that a narrow view cuts off. */
  getTreeItem(row: TreeRow): vscode.TreeItem {
    const { id, label, detail, icon, tooltip, actions = [], children = [], startsFolded, filePath, itemId } = row;
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    const colour = icon && COLOURS[icon];
    return {
      id, label, description: detail ?? '', tooltip: tooltip ?? [label, detail].filter(Boolean).join('\n'), contextValue: actions.join(' '),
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
