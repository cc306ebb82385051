// Shows the loop's view and the unsent replies: as threads, as problems, in the side bar and in the status bar.
import * as vscode from 'vscode';
import { type Draft, Drafts } from '../../view/drafts';
import { Loop } from '../../view/loop';
import { groupBy } from '../../view/outline';
import type { Item, View } from '../../core/results';
import { notify } from '../notify';
import { settings, type Window } from '../window';
import { createBar, showBar } from './bar';
import { Overview } from './overview';
import { showProblems } from './problems';
import { Threads, TYPING_MS } from './threads';
import { Tree } from './tree';
import { Watchers } from './watchers';

export const SHOW_SETTING = 'showPullRequestComments';
/** No event says that another extension has become active. */
const ACTIVATION_POLL_MS = 2000;
/** The keys that are typed within this time share one drawing. */
const REDRAW_MS = 100;

function isLeftToGitHub(): boolean {
  return settings().get(SHOW_SETTING) !== 'always' && vscode.extensions.getExtension('github.vscode-pull-request-github')?.isActive === true;
}

export class Review implements vscode.Disposable {
  readonly loop: Loop;
  readonly drafts: Drafts;
  readonly threads = new Threads((item) => this.overview.locationOf(item));

  private readonly overview = new Overview();
  private readonly tree = new Tree();
  private readonly problems = vscode.languages.createDiagnosticCollection('Failed checks');
  private readonly statusBar = createBar();
  private readonly watchers: Watchers;
  private readonly disposables: vscode.Disposable[];
  /** A resolved comment is drawn only while it is the last that a person went to, or has an unsent reply. */
  private visited?: string;
  private isLeft = false;
  private redrawTimers: NodeJS.Timeout[] = [];
  private readonly activationPoll = setInterval(() => { if (this.isLeft !== isLeftToGitHub()) void this.draw(); }, ACTIVATION_POLL_MS);

  constructor(window: Window, draftsFolder: string) {
    const told = new Set<string>();
    this.drafts = new Drafts(draftsFolder, () => { this.drawSoon(); }, (problem) => {
      if (!told.has(problem)) notify(true, problem); // saving fails anew at each key
      told.add(problem);
    });
    this.loop = new Loop(window.toolbox, {
      asksGitHub: () => settings().get(SHOW_SETTING) !== 'never',
      hasFocus: () => vscode.window.state.focused,
      show: (view) => { this.show(view); },
      onCheckout: ({ key, gitDirs }) => {
        this.drafts.checkout = key;
        this.watchers.watchRepositories(gitDirs);
      },
      log: window.log,
    });
    this.watchers = new Watchers(window, this.loop);
    this.disposables = [
      this.loop, this.watchers, this.overview, this.threads, this.tree, this.problems, this.statusBar,
      vscode.workspace.onDidChangeTextDocument(({ document: { uri } }) => {
        if (uri.scheme === this.overview.uri.scheme) void this.draw([uri.toString()]);
      }),
    ];
    void this.drafts.load();
    this.loop.refresher.soon();
  }

  itemWith(id: string | undefined): Item | undefined {
    return this.loop.view.items.find((item) => item.id === id);
  }

  /** Goes to a comment, and opens its thread. */
  async reveal(item: Item): Promise<void> {
    if (item.isResolved) this.visited = item.id;
    if (item.isResolved || !item.path) await this.draw();
    // First, as VS Code 1.151 gives a second reply box to a thread that changes while its file opens.
    await this.threads.expand(item.id);
    const { uri, range } = this.overview.locationOf(item);
    const editor = await vscode.window.showTextDocument(uri, { selection: new vscode.Range(range.start, range.start) });
    editor.revealRange(new vscode.Range(Math.max(range.start.line, range.end.line - 10), 0, range.end.line, 0), vscode.TextEditorRevealType.AtTop);
  }

  dispose(): void {
    clearInterval(this.activationPoll);
    this.redrawTimers.forEach(clearTimeout);
    for (const disposable of this.disposables) disposable.dispose();
  }

  private show(view: View): void {
    if (!this.itemWith(this.visited)?.isResolved) this.visited = undefined;
    this.watchers.watchFiles(view.items.flatMap(({ filePath }) => filePath ?? []));
    showBar(this.statusBar, view.bar);
    showProblems(this.problems, view.items);
    void this.draw(this.watchers.takeEdited());
  }

  /** The second time is for a thread that was resolved while its box was typed in. */
  private drawSoon(): void {
    this.redrawTimers.forEach(clearTimeout);
    this.redrawTimers = [REDRAW_MS, REDRAW_MS + TYPING_MS].map((ms) => setTimeout(() => void this.draw(), ms));
  }

  private draw(edited?: string[]): Promise<void> {
    const { view } = this.loop;
    this.isLeft = isLeftToGitHub();
    const drafts = this.draftsOf(view);
    const draftsById = groupBy(drafts, ({ id }) => id);
    const isDrawn = ({ id, path, problem, isCopilots, isResolved, isCommon }: Item): boolean =>
      draftsById.has(id) || (isResolved ? id === this.visited : !problem && !isCopilots && !(this.isLeft && isCommon && path));
    const items = view.items.filter(isDrawn);
    this.tree.show(view, drafts.filter(({ box }) => box !== 'reply'));
    this.overview.show(view.bar?.title ?? '', items.filter(({ path }) => !path));
    return this.threads.show(items.map((item) => ({ item, drafts: draftsById.get(item.id) ?? [] })), edited);
  }

  /** Those of other pull requests wait until theirs is on show again. */
  private draftsOf({ bar, outlines = [], items }: View): Draft[] {
    const pulls = new Set([...outlines.map(({ link }) => link), ...items.map(({ pull }) => pull)]);
    return this.drafts.all.filter(({ pull, checkout }) => pulls.has(pull) || bar?.isFailure && checkout === this.drafts.checkout);
  }
}
