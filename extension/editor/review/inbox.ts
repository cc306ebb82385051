// The view Pull Requests. It asks GitHub only while it is visible.
import * as vscode from 'vscode';
import { messageOf } from '../../core/protocol';
import type { InboxRow } from '../../core/results';
import type { Toolbox } from '../../toolbox/toolbox';
import { TOOLS } from '../../toolbox/tools';
import { clockTime } from '../../view/clock';
import { OLD_MS } from '../../view/loop';
import { type Refreshed, Refresher } from '../../view/refresher';
import { heading, type TreeRow } from '../../view/rows';
import { BY_CLICK } from '../window';
import { INBOX_VIEW, Tree } from './tree';

const NOTHING = 'You have no open pull request, and none to review.';

function rowsOf(pulls: InboxRow[]): TreeRow[] {
  const hasSeveralRepositories = new Set(pulls.map(({ repository }) => repository)).size > 1;
  const rowOf = ({ repository, number, title, link, role, state, move, why }: InboxRow): TreeRow => ({
    id: `${move} ${link}`, link, label: `${hasSeveralRepositories ? repository : ''}#${number} ${title}`, detail: why,
    icon: state === 'unknown' ? 'warning' : role === 'reviewer' ? 'eye' : state === 'ready' ? 'check' : 'git-pull-request',
    actions: role === 'reviewer' ? ['since', 'page'] : ['page'], click: role === 'reviewer' ? 'showSecondLook' : 'showReport',
  });
  return [...heading('Your move', pulls.filter(({ move }) => move === 'you').map(rowOf)), ...heading('Waiting for others', pulls.filter(({ move }) => move !== 'you').map(rowOf))];
}

export class Inbox implements vscode.Disposable {
  private readonly tree = new Tree(INBOX_VIEW);
  private readonly refresher = new Refresher(() => this.read(), () => this.tree.view.visible && (vscode.window.state.focused || this.hasFailed));
  private readonly disposables = [
    this.tree, this.refresher,
    this.tree.view.onDidChangeVisibility(() => { this.refreshIfDue(); }),
    vscode.window.onDidChangeWindowState(() => { this.refresher.plan(); }),
  ];
  private rows: TreeRow[] = [];
  private message = 'Reading your pull requests…';
  private readAt?: number;
  private hasFailed = false;
  /** Set if something has changed since the last read. */
  private isDue = true;
  private oldTimer?: NodeJS.Timeout;

  constructor(private readonly toolbox: Toolbox) {
    this.draw();
    this.refreshIfDue();
  }

  /** After a write, a push or a click on Refresh. */
  refresh(): void {
    this.isDue = true;
    this.refreshIfDue();
  }

  dispose(): void {
    clearTimeout(this.oldTimer);
    for (const disposable of this.disposables) disposable.dispose();
  }

  private refreshIfDue(): void {
    if (this.isDue && this.tree.view.visible) this.refresher.soon();
    else this.refresher.plan();
  }

  private async read(): Promise<Refreshed> {
    if (!this.tree.view.visible) return { failed: this.hasFailed };
    this.isDue = false;
    const { value, notes, failed } = await vscode.window.withProgress({ location: { viewId: INBOX_VIEW } }, () =>
      this.toolbox.run<InboxRow[] | null>(TOOLS.reviewInbox, {}, { options: { ...BY_CLICK, unbounded: true } })
        .catch((error: unknown) => ({ value: null, notes: [messageOf(error)], failed: true })));
    this.hasFailed = value === null;
    if (value) [this.rows, this.readAt] = [rowsOf(value), Date.now()];
    this.message = notes.join(' ') || (value?.length === 0 ? NOTHING : '');
    this.draw();
    clearTimeout(this.oldTimer);
    this.oldTimer = setTimeout(() => { this.draw(true); }, OLD_MS);
    return { failed };
  }

  private draw(isOld = this.hasFailed): void {
    this.tree.show(this.rows, this.message, isOld && this.readAt ? clockTime(this.readAt) : undefined);
  }
}
