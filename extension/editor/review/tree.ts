// One of the two views in the side bar.
import * as vscode from 'vscode';
import { type TreeRow, update } from '../../view/rows';
import { withoutLinks } from '../notify';

export const REVIEW_VIEW = 'reviewReader.review';
export const INBOX_VIEW = 'reviewReader.inbox';

const COLOURS: Record<string, string> = {
  error: 'list.errorForeground', warning: 'list.warningForeground', 'request-changes': 'list.errorForeground', check: 'testing.iconPassed',
  'bell-dot': 'list.highlightForeground',
};

export class Tree implements vscode.TreeDataProvider<TreeRow>, vscode.Disposable {
  readonly view: vscode.TreeView<TreeRow>;

  private readonly changes = new vscode.EventEmitter<TreeRow[] | undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly root: TreeRow = { id: '', label: '', children: [] };
  private readonly clicks = new Map<string, { row: TreeRow; command: string; registration: vscode.Disposable }>();

  constructor(private readonly id: string) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this });
  }

  /** `asOf` is the time of rows that are old. */
  show(rows: TreeRow[], message = '', asOf?: string): void {
    const changed = update(this.root, { ...this.root, children: rows });
    if (changed.length > 0) this.changes.fire(changed.includes(this.root) ? undefined : changed);
    if (withoutLinks(message) !== (this.view.message ?? '')) this.view.message = withoutLinks(message);
    const description = asOf ? `as of ${asOf}` : '';
    if (description !== (this.view.description ?? '')) this.view.description = description;
  }

  getChildren(row = this.root): TreeRow[] {
    return row.children ?? [];
  }

  /** A tooltip that is a string is shown as plain text. It has all that a narrow view cuts off. */
  getTreeItem(row: TreeRow): vscode.TreeItem {
    const { id, label, detail, icon, tooltip, actions = [], children = [], startsFolded, click } = row;
    const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
    const colour = icon && COLOURS[icon];
    return {
      id, label, description: detail ?? '', tooltip: tooltip ?? [label, detail].filter(Boolean).join(' · '), contextValue: actions.join(' '),
      collapsibleState: children.length === 0 ? None : startsFolded ? Collapsed : Expanded,
      iconPath: icon ? new vscode.ThemeIcon(icon, colour ? new vscode.ThemeColor(colour) : undefined) : undefined,
      command: click ? { command: this.commandFor(row), title: 'Open' } : undefined,
    };
  }

  dispose(): void {
    for (const { registration } of this.clicks.values()) registration.dispose();
    this.view.dispose();
    this.changes.dispose();
  }

  /** VS Code forgets a command's arguments at each redraw, while the old row can still be clicked. So each row has a command of its own. */
  private commandFor(row: TreeRow): string {
    const known = this.clicks.get(row.id);
    const command = known?.command ?? `review-reader.internal.${this.id}.${this.clicks.size}`;
    const registration = known?.registration ?? vscode.commands.registerCommand(command, () => {
      const latest = this.clicks.get(row.id)?.row ?? row;
      return vscode.commands.executeCommand(`review-reader.${latest.click ?? ''}`, latest);
    });
    this.clicks.set(row.id, { row, command, registration });
    return command;
  }
}
