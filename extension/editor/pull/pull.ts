// Keeps the pull request on show: its threads, its problems and its item in the status bar.
import * as vscode from 'vscode';
import { messageOf } from '../../core/protocol';
import { Queue } from '../../core/waiting';
import { CHORES } from '../../toolbox/job';
import { type Refreshed, Refresher } from '../../toolbox/refresher';
import { Tape } from '../../toolbox/tape';
import { onGitChange } from '../git';
import { notify } from '../notify';
import type { Texts } from '../texts';
import { settings, type Window } from '../window';
import { Actions } from './actions';
import { listOpen } from './list';
import { Overview } from './overview';
import { showProblems } from './problems';
import { Threads } from './threads';
import type { Bar, Item, View } from './view';

const SETTING = 'showPullRequestComments';
const LIST_COMMAND = 'review-reader.listOpen';
/** How long typing must pause before the comments are placed again. */
const TYPING_MS = 600;
/** No event says that another extension has become active. */
const ACTIVATION_POLL_MS = 2000;

function isLeftToGitHub(): boolean {
  return settings().get(SETTING) !== 'always' && vscode.extensions.getExtension('github.vscode-pull-request-github')?.isActive === true;
}

export class PullRequest implements vscode.Disposable {
  private readonly overview = new Overview();
  private readonly threads = new Threads(this.overview);
  private readonly problems = vscode.languages.createDiagnosticCollection('Failed checks');
  private readonly statusBar = vscode.window.createStatusBarItem('review-reader.status', vscode.StatusBarAlignment.Left);
  private readonly refresher = new Refresher(() => this.queue.run(() => this.refresh()), () => vscode.window.state.focused);
  private readonly disposables: vscode.Disposable[] = [this.overview, this.threads, this.problems, this.statusBar, this.refresher];
  private readonly queue = new Queue(1);
  private view?: View;
  /** GitHub's answers behind the items on show. */
  private tape?: Tape;
  private typingTimer?: NodeJS.Timeout;
  private isLeft = false;
  private readonly activationPoll = setInterval(() => {
    if (this.view && this.isLeft !== isLeftToGitHub()) void this.queue.run(() => this.show(this.view));
  }, ACTIVATION_POLL_MS);

  constructor(private readonly window: Window, texts: Texts) {
    this.statusBar.name = 'Pull Request Review';
    this.statusBar.command = LIST_COMMAND;
    const soon = (): void => { this.refresher.soon(); };
    const fileChanged = ({ scheme, fsPath }: vscode.Uri): void => {
      if (scheme === 'file' && this.view?.items.some(({ path }) => path && vscode.Uri.file(path).fsPath === fsPath)) this.placeSoon();
    };
    const watcher = vscode.workspace.createFileSystemWatcher('**');
    window.onChange(soon);
    this.disposables.push(
      ...new Actions(window.toolbox, this.threads, texts, soon).register(),
      vscode.commands.registerCommand(LIST_COMMAND, () => this.list()),
      watcher, watcher.onDidChange(fileChanged), watcher.onDidDelete(fileChanged),
      vscode.workspace.onDidChangeTextDocument(({ document }) => { fileChanged(document.uri); }),
      vscode.window.onDidChangeWindowState(() => { this.refresher.plan(); }),
      vscode.workspace.onDidChangeWorkspaceFolders(soon),
      vscode.workspace.onDidChangeConfiguration((event) => { if (event.affectsConfiguration('reviewReader')) soon(); }),
    );
    onGitChange((change) => {
      if (change === 'branch') this.tape = undefined;
      if (change === 'commit') this.placeSoon();
      else soon();
    }, this.disposables).catch((error: unknown) => { window.log(`Branches are not watched: ${messageOf(error)}`); });
    soon();
  }

  dispose(): void {
    clearTimeout(this.typingTimer);
    clearInterval(this.activationPoll);
    for (const disposable of this.disposables) disposable.dispose();
  }

  private async refresh(): Promise<Refreshed> {
    if (settings().get(SETTING) === 'never') {
      await this.show(undefined);
      return undefined;
    }
    const tape = new Tape();
    const { value: view, failed } = await this.window.toolbox.run<View | null>(CHORES.view, {}, { wrap: tape.record }).catch((error: unknown) => {
      const bar = { icon: 'warning', text: 'Review could not be read', tooltip: messageOf(error), title: '', link: '', isFailure: true };
      return { value: { bar, items: [], isBlind: true, retryAfter: 0 }, failed: true };
    });
    // After a failure the comments of this branch stay, and go on following edits.
    const kept = view?.isBlind && this.tape ? this.view?.items : undefined;
    if (!kept) this.tape = view?.isBlind ? undefined : tape;
    await this.show(view ? { ...view, items: kept ?? view.items } : undefined);
    return view ? { failed, retryAfter: view.retryAfter } : undefined;
  }

  /** Places the comments on the files as they are now, with no request. */
  private placeSoon(): void {
    clearTimeout(this.typingTimer);
    this.typingTimer = setTimeout(() => void this.queue.run(async () => {
      if (!this.tape || !this.view) return;
      const { value: view } = await this.window.toolbox.run<View | null>(CHORES.view, {}, { wrap: this.tape.replay });
      if (view && !view.isBlind) await this.show(this.view.bar.isFailure || view.bar.isFailure ? { ...this.view, items: view.items } : view);
    }).catch((error: unknown) => { this.window.log(`The pull request's comments were not moved: ${messageOf(error)}`); }), TYPING_MS);
  }

  private async show(view: View | undefined): Promise<void> {
    this.view = view;
    this.showBar(view?.bar);
    this.isLeft = isLeftToGitHub();
    const items = view?.items ?? [];
    const threads = items.filter(({ problem, isCommon, path }) => !problem && !(this.isLeft && isCommon && path));
    showProblems(this.problems, items);
    await this.threads.show(threads, await this.overview.show(view?.bar.title ?? '', threads.filter(({ path }) => !path)));
  }

  private showBar(bar: Bar | undefined): void {
    if (!bar) return this.statusBar.hide();
    this.statusBar.text = `$(${bar.icon}) ${bar.text}`;
    this.statusBar.tooltip = bar.tooltip; // a string is shown as plain text
    this.statusBar.backgroundColor = bar.isFailure ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
    this.statusBar.show();
  }

  private async list(): Promise<void> {
    if (this.view) await listOpen(this.view, (item) => this.reveal(item), () => { this.refresher.soon(); });
    else notify(false, `No pull request is on show. That needs a repository on GitHub, and reviewReader.${SETTING} not to be "never".`);
  }

  private async reveal(item: Item): Promise<void> {
    const { uri, range } = this.overview.locationOf(item);
    await vscode.window.showTextDocument(uri, { selection: range });
    this.threads.expand(item.id);
  }
}
