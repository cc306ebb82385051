// Shows the loop's view and the unsent replies: as threads, as problems, in the side bar and in the status bar.
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { type Draft, Drafts } from '../../view/drafts';
import { Loop, type Shown } from '../../view/loop';
import { countUnanswered, outlineOf } from '../../view/outline';
import { groupBy } from '../../view/rows';
import { type Seen, Sightings, statementsOf } from '../../view/sightings';
import type { Item, View } from '../../core/results';
import { notify } from '../notify';
import { settings, type Window } from '../window';
import { createBar, showBar } from './bar';
import { Inbox } from './inbox';
import { Overview } from './overview';
import { showProblems } from './problems';
import { Threads } from './threads';
import { REVIEW_VIEW, Tree } from './tree';
import { Watchers } from './watchers';

export const SHOW_SETTING = 'showPullRequestComments';
/** No event says that another extension has become active. */
const ACTIVATION_POLL_MS = 2000;
/** The keys that are typed within this time share one drawing. */
const REDRAW_MS = 100;
/** By then the window has given each open thread its height. */
const LAYOUT_MS = 400;
const SEEN_KEY = 'seen';

function isLeftToGitHub(): boolean {
  return settings().get(SHOW_SETTING) !== 'always' && vscode.extensions.getExtension('github.vscode-pull-request-github')?.isActive === true;
}

export class Review implements vscode.Disposable {
  readonly loop: Loop;
  readonly drafts: Drafts;
  readonly inbox: Inbox;
  readonly threads = new Threads((item) => this.overview.locationOf(item));

  private readonly overview = new Overview();
  private readonly tree = new Tree(REVIEW_VIEW);
  private readonly sightings: Sightings;
  private readonly problems = vscode.languages.createDiagnosticCollection('Failed checks');
  private readonly statusBar = createBar();
  private readonly watchers: Watchers;
  private readonly disposables: vscode.Disposable[];
  /** A resolved comment is drawn only while it is the last that a person went to, or has an unsent reply. */
  private visited?: string;
  private isLeft = false;
  private redrawTimer?: NodeJS.Timeout;
  private standing = '';
  private readonly activationPoll = setInterval(() => { if (this.isLeft !== isLeftToGitHub()) void this.draw(); }, ACTIVATION_POLL_MS);

  constructor(window: Window, draftsFolder: string, state: vscode.Memento) {
    this.sightings = new Sightings(state.get<Seen>(SEEN_KEY, []), (seen) => void state.update(SEEN_KEY, seen));
    this.inbox = new Inbox(window.toolbox);
    const told = new Set<string>();
    this.drafts = new Drafts(draftsFolder, () => { this.drawSoon(); }, (problem) => {
      if (!told.has(problem)) notify(true, problem); // saving fails anew at each key
      told.add(problem);
    });
    this.loop = new Loop(window.toolbox, {
      asksGitHub: () => settings().get(SHOW_SETTING) !== 'never',
      hasFocus: () => vscode.window.state.focused,
      show: (view) => { this.show(view); },
      unsent: () => this.drafts.all.filter(({ after, stage }) => after !== undefined && stage !== 'posting'),
      onCheckout: (checkout) => {
        this.drafts.checkout = checkout.key;
        this.watchers.watchRepositories(checkout);
      },
      log: window.log,
    });
    this.watchers = new Watchers(window, this.loop, () => { this.inbox.refresh(); });
    this.disposables = [
      this.loop, this.watchers, this.overview, this.threads, this.tree, this.inbox, this.problems, this.statusBar,
      vscode.window.onDidChangeTextEditorSelection(({ kind, textEditor }) => {
        const { Mouse, Keyboard } = vscode.TextEditorSelectionChangeKind;
        if ((kind === Mouse || kind === Keyboard) && textEditor.document.uri.scheme !== 'comment') this.leaveBoxes();
      }),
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

  /** Reports whether the comment has a post that the person has not seen. */
  hasNews(item: Item): boolean {
    return this.firstNew(item) >= 0;
  }

  see(item: Item): void {
    if (!this.hasNews(item)) return;
    this.sightings.see([item]);
    for (const draft of this.drafts.all.filter(({ id, seen }) => seen && id === item.id)) this.drafts.change(draft, { seen: statementsOf(item) });
    this.drawSoon();
  }

  leaveBoxes(): void {
    this.threads.leaveBoxes();
    if (this.drafts.all.some(({ box }) => box)) this.drawSoon();
  }

  /** Goes to a comment, and opens its thread at what is new. `open` shows its file in another editor than the usual one. */
  async reveal(item: Item, open?: () => Promise<void>): Promise<void> {
    if (item.isResolved) this.visited = item.id;
    this.threads.leaveBoxes();
    this.threads.startAt(item, this.firstNew(item));
    this.see(item);
    await this.draw();
    if (!item.path) this.threads.collapseOthers(item.id);
    // First, as VS Code 1.151 gives a second reply box to a thread that changes while its file opens.
    await this.threads.expand(item.id);
    const { uri, range } = this.overview.locationOf(item);
    await (open?.() ?? vscode.window.showTextDocument(uri, { selection: new vscode.Range(range.start, range.start) }));
    const editor = vscode.window.activeTextEditor;
    const scroll = (): void => {
      if (editor?.document.uri.toString() !== uri.toString()) return;
      editor.revealRange(new vscode.Range(Math.max(range.start.line, range.end.line - 10), 0, range.end.line, 0), vscode.TextEditorRevealType.AtTop);
    };
    scroll();
    void sleep(LAYOUT_MS).then(scroll); // threads above it may have pushed it down
  }

  dispose(): void {
    clearInterval(this.activationPoll);
    clearTimeout(this.redrawTimer);
    for (const disposable of this.disposables) disposable.dispose();
  }

  private firstNew(item: Item): number {
    return this.sightings.firstNew(item, this.drafts.all.filter(({ id }) => id === item.id));
  }

  private show(view: Shown): void {
    if (!this.itemWith(this.visited)?.isResolved) this.visited = undefined;
    this.sightings.notice(view.items);
    this.dropArrived(view);
    this.watchers.watchFiles(view.items.flatMap(({ filePath }) => filePath ?? []));
    showBar(this.statusBar, view);
    showProblems(this.problems, view.items);
    void this.draw(this.watchers.takeEdited());
  }

  private dropArrived({ arrived = [] }: View): void {
    for (const draft of this.drafts.all.filter(({ key, stage, box }) => arrived.includes(key) && stage !== 'posting' && !box)) {
      this.drafts.remove(draft);
      const isLeftOpen = draft.resolves && !this.itemWith(draft.id)?.isResolved;
      notify(false, `Your reply was posted after all.${isLeftOpen ? ' Its comment is not resolved.' : ''}`);
    }
  }

  private drawSoon(): void {
    clearTimeout(this.redrawTimer);
    this.redrawTimer = setTimeout(() => void this.draw(), REDRAW_MS);
  }

  private drawTree(view: Shown, drafts: Draft[]): void {
    const rows = outlineOf(view, drafts, new Set(view.items.filter((item) => this.hasNews(item)).map(({ id }) => id)));
    this.tree.show(rows, view.problem, view.asOf);
    // After a failure the number may be too low.
    const [waivers, unanswered] = view.bar?.isFailure ? [0, 0] : [view.waivers.length, countUnanswered(view)];
    const counts = [waivers > 0 && `${waivers} to sign off`, unanswered > 0 && `${unanswered} unanswered review ${unanswered === 1 ? 'comment' : 'comments'}`];
    this.tree.view.badge = waivers + unanswered > 0 ? { value: waivers + unanswered, tooltip: counts.filter(Boolean).join(', ') } : undefined;
    const standing = rows.length > 0 ? 'shown' : this.loop.isReading ? 'reading' : 'none';
    if (standing !== this.standing) void vscode.commands.executeCommand('setContext', 'review-reader.review', this.standing = standing);
  }

  private draw(edited?: string[]): Promise<void> {
    const { view } = this.loop;
    this.isLeft = isLeftToGitHub();
    const drafts = this.draftsOf(view);
    const draftsById = groupBy(drafts, ({ id }) => id);
    const isDrawn = ({ id, path, problem, isCopilots, isResolved, isCommon }: Item): boolean =>
      draftsById.has(id) || (isResolved ? id === this.visited : !problem && !isCopilots && !(this.isLeft && isCommon && path));
    const items = view.items.filter(isDrawn);
    this.drawTree(view, drafts.filter(({ box }) => box !== 'reply'));
    this.overview.show(view.bar?.title ?? '', items.filter(({ path }) => !path));
    const toSignOff = new Set(view.waivers.map(({ id }) => id));
    return this.threads.show(items.map((item) => ({ item, drafts: draftsById.get(item.id) ?? [], isToSignOff: toSignOff.has(item.id) })), edited);
  }

  /** Those of other pull requests wait until theirs is on show again. */
  private draftsOf({ bar, outlines = [], items }: View): Draft[] {
    const pulls = new Set([...outlines.map(({ link }) => link), ...items.map(({ pull }) => pull)]);
    return this.drafts.all.filter(({ pull, checkout }) => pulls.has(pull) || bar?.isFailure && checkout === this.drafts.checkout);
  }
}
