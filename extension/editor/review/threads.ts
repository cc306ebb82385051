// Draws comments, local or from the pull request, as threads in the editor and the Comments panel.
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { type Draft, labelOf } from '../../view/drafts';
import { actionsOf } from '../../view/outline';
import type { Item, Post } from '../../core/results';

export const CONTROLLER = 'review-reader';

/** Each change of a thread is a message to the window, so a thousand at once would block the extension host. */
const CHANGES_AT_ONCE = 10;
const PAUSE_MS = 30;
/** VS Code sends the window a thread's changes after 100 ms. */
const SENT_MS = 120;
/** By then the window has collapsed a thread that has become resolved. */
const COLLAPSED_MS = 400;
/** For so long after a click or a key in the code, the focus is taken to be in no box. Placing after an edit takes less. */
const IN_CODE_MS = 2000;
/** A thread with more lines may not fit on the screen. */
const FITTING_LINES = 20;
const COLUMNS = 100;

const { Collapsed, Expanded } = vscode.CommentThreadCollapsibleState;
const { Resolved, Unresolved } = vscode.CommentThreadState;

/** VS Code puts what is typed into a draft's box in `body`. */
export interface DraftComment extends vscode.Comment { draftKey: string }

export interface Wanted { item: Item; drafts: Draft[]; isToSignOff: boolean }

interface Drawn {
  item: Item;
  thread: vscode.CommentThread;
  /** VS Code knows a comment by its object. A new one would close the box in which a draft is being edited. */
  posts: vscode.Comment[];
  drafts: DraftComment[];
  /** How many of the first posts are folded into one line, and when the posts last changed. */
  folded: number;
  postsAt: number;
}

/** Untrusted, as a MarkdownString is by default: no command links and no HTML. The core has taken out the images. */
function commentOf({ author, label, createdAt, markdown }: Post): vscode.Comment {
  return { author: { name: author }, label, timestamp: createdAt ? new Date(createdAt) : undefined, mode: vscode.CommentMode.Preview, body: new vscode.MarkdownString(markdown) };
}

/** Counts three lines for each post's heading and margins. */
function fitsScreen(posts: Post[]): boolean {
  return posts.flatMap(({ markdown }) => ['', '', '', ...markdown.split('\n')]).reduce((sum, line) => sum + Math.ceil((line.length || 1) / COLUMNS), 0) <= FITTING_LINES;
}

function commentsOf({ posts, summary }: Item, folded: number): vscode.Comment[] {
  const label = folded === 1 ? 'folded' : `${folded} earlier posts, folded`;
  const fold = { author: { name: posts[0]?.author ?? '' }, label, mode: vscode.CommentMode.Preview, body: summary };
  return [...folded > 0 ? [fold] : [], ...posts.slice(folded).map(commentOf)];
}

function draftComment(draft: Draft): DraftComment {
  return {
    draftKey: draft.key, author: { name: 'You' }, label: labelOf(draft), contextValue: draft.stage === 'posting' ? 'posting' : 'draft',
    mode: draft.box === 'edit' ? vscode.CommentMode.Editing : vscode.CommentMode.Preview, body: draft.text,
  };
}

export class Threads implements vscode.Disposable {
  private readonly controller = vscode.comments.createCommentController(CONTROLLER, 'Review Reader');
  private readonly drawn = new Map<string, Drawn>();
  /** The ids of the threads that an edit may have pushed off their lines. */
  private readonly displaced = new Set<string>();
  private wanted: Wanted[] = [];
  private drawing = Promise.resolve();
  private leftBoxesAt = 0;
  /** The thread that was last opened at a later post, and the index of that. */
  private fold?: { id: string; count: number };

  constructor(private readonly locationOf: (item: Item) => vscode.Location) {
    this.controller.options = { prompt: 'Reply on GitHub…', placeHolder: 'This is posted on GitHub under your name.' };
  }

  itemOf(thread: unknown): Item | undefined {
    return [...this.drawn.values()].find((drawn) => drawn.thread === thread)?.item;
  }

  /** Reports whether all of an open thread has been on screen for long enough to be noticed. */
  hasShown({ id, posts }: Item, forMs: number): boolean {
    return Date.now() - (this.drawn.get(id)?.postsAt ?? Infinity) > forMs && fitsScreen(posts);
  }

  /** A thread cannot be scrolled from here. So from the next drawing on, it has its posts before `first` folded if they are long. */
  startAt({ id, posts }: Item, first: number): void {
    this.fold = first > 0 && !fitsScreen(posts) ? { id, count: first } : undefined;
  }

  /** To be called when the person has clicked or typed outside the boxes. The next drawing then catches up with them. */
  leaveBoxes(): void {
    this.leftBoxesAt = Date.now();
  }

  /** One whose box has text stays open, as VS Code would ask whether to discard that. */
  collapseOthers(id: string): void {
    const uri = this.drawn.get(id)?.thread.uri.toString();
    for (const { item, drafts } of this.wanted) {
      const thread = this.drawn.get(item.id)?.thread;
      if (!thread || thread.uri.toString() !== uri || item.id === id || drafts.some(({ box }) => box)) continue;
      thread.collapsibleState = Expanded; // as in `expand`
      thread.collapsibleState = Collapsed;
    }
  }

  /** Resolves when these, or newer ones, are drawn. `edited` holds the URIs of the documents that have changed since the last time. */
  show(wanted: Wanted[], edited: string[] = []): Promise<void> {
    for (const [id, { thread }] of edited.length > 0 ? this.drawn : []) {
      if (edited.includes(thread.uri.toString())) this.displaced.add(id);
    }
    this.wanted = wanted;
    const draw = (): Promise<void> => this.drawAll();
    return this.drawing = this.drawing.then(draw, draw);
  }

  /** Resolves when the window has been told. */
  async expand(id: string): Promise<void> {
    const thread = this.drawn.get(id)?.thread;
    if (!thread) return;
    if (thread.state === Resolved) await sleep(COLLAPSED_MS);
    // VS Code 1.96 does not tell us when a person collapses a thread, and sends the window only a value that has changed.
    thread.collapsibleState = Collapsed;
    thread.collapsibleState = Expanded;
    await sleep(SENT_MS);
  }

  /** VS Code keeps the text in the box of a thread that is out of sight, and would bring it back after it was sent or discarded. */
  emptyHiddenBox(id: string): void {
    const uri = this.drawn.get(id)?.thread.uri.toString();
    if (!vscode.window.visibleTextEditors.some(({ document }) => document.uri.toString() === uri)) this.erase(id); // the next drawing makes it anew
  }

  dispose(): void {
    this.controller.dispose();
  }

  /** Starts again whenever something newer is wanted, so that another branch's threads do not go on appearing. */
  private async drawAll(): Promise<void> {
    const { wanted } = this;
    const ids = new Set(wanted.map(({ item }) => item.id));
    const steps = [
      ...[...this.drawn.keys()].filter((id) => !ids.has(id)).map((id) => () => this.erase(id)),
      ...wanted.map((one) => () => this.draw(one)),
    ];
    let changes = 0;
    for (const step of steps) {
      if (!step() || ++changes % CHANGES_AT_ONCE !== 0) continue;
      await sleep(PAUSE_MS);
      if (wanted !== this.wanted) return this.drawAll();
    }
  }

  private erase(id: string): boolean {
    this.drawn.get(id)?.thread.dispose();
    return this.drawn.delete(id);
  }

  /** Reports whether anything had to change. */
  private draw({ item, drafts, isToSignOff }: Wanted): boolean {
    const { uri, range } = this.locationOf(item);
    const before = this.drawn.get(item.id);
    // A box loses the focus when its thread moves. And VS Code collapses a thread that becomes resolved, after asking
    // whether to discard what is in its box. No event tells of the focus, so both wait until it is surely elsewhere.
    const inBoxes = drafts.filter(({ box }) => box);
    const mayHaveFocus = inBoxes.some(({ typedAt }) => typedAt > this.leftBoxesAt || Date.now() > this.leftBoxesAt + IN_CODE_MS);
    const isInOtherFile = before !== undefined && before.thread.uri.toString() !== uri.toString();
    if (before && mayHaveFocus && !isInOtherFile && (this.displaced.has(item.id) || !before.thread.range?.isEqual(range))) return false;
    const becomesResolved = item.isResolved === true && before?.thread.state === Unresolved && inBoxes.length > 0;
    const isRemade = isInOtherFile || becomesResolved && !mayHaveFocus;
    if (isRemade) this.erase(item.id);
    const drawn = this.drawn.get(item.id) ?? this.create(item, uri, range);
    const { thread } = drawn;
    const isNew = drawn !== before;
    this.drawn.set(item.id, drawn);

    const state = item.isResolved && !(becomesResolved && !isRemade) ? Resolved : Unresolved;
    const isDisplaced = this.displaced.delete(item.id);
    const folded = this.fold?.id === item.id ? this.fold.count : 0;
    const contextValue = [...actionsOf(item), folded > 0 && 'folded', isToSignOff && 'accept'].filter(Boolean).join(' ');
    const isChanged = isNew || drawn.item.version !== item.version || thread.state !== state || thread.contextValue !== contextValue;
    const hasMoved = isDisplaced || !thread.range?.isEqual(range);
    if (hasMoved) {
      // The window moves a marker with each edit and does not tell us, and VS Code sends it only a range that has changed.
      thread.range = range.with({ end: range.end.translate(0, 1) });
      thread.range = range;
    }
    if (isChanged) Object.assign(thread, { label: item.label, state, canReply: item.actions.includes('reply'), contextValue });
    const hasNewComments = this.drawComments(drawn, item, folded, drafts.filter(({ box }) => box !== 'reply'));
    if (isRemade && drafts.length > 0) void this.expand(item.id);
    drawn.item = item;
    return isChanged || hasMoved || hasNewComments;
  }

  /** VS Code takes a thread without comments for a new one: it opens the reply box, and leaves the thread out of the box's name. */
  private create(item: Item, uri: vscode.Uri, range: vscode.Range): Drawn {
    const posts = item.posts.map(commentOf);
    return { item, thread: this.controller.createCommentThread(uri, range, posts), posts, drafts: [], folded: 0, postsAt: Date.now() };
  }

  /** Setting the comments redraws them, which must not happen at each edit that only moves the thread, or at each key in a box. */
  private drawComments(drawn: Drawn, item: Item, folded: number, drafts: Draft[]): boolean {
    const hasNewPosts = drawn.folded !== folded || drawn.item.version !== item.version && JSON.stringify(drawn.item.posts) !== JSON.stringify(item.posts);
    const wanted = drafts.map(draftComment);
    const look = (comments: DraftComment[]): string =>
      JSON.stringify(comments.map(({ draftKey, label, mode, body }) => [draftKey, label, mode === vscode.CommentMode.Editing || body]));
    if (!hasNewPosts && look(wanted) === look(drawn.drafts)) return false;
    if (hasNewPosts) Object.assign(drawn, { posts: commentsOf(item, folded), folded, postsAt: Date.now() });
    // VS Code gives no buttons to a comment that had none at first, so one that has stopped posting must be a new one.
    const earlier = ({ draftKey, contextValue }: DraftComment): object => drawn.drafts.find((old) => old.draftKey === draftKey && old.contextValue === contextValue) ?? {};
    drawn.drafts = wanted.map((comment) => Object.assign(earlier(comment), comment));
    drawn.thread.comments = [...drawn.posts, ...drawn.drafts];
    return true;
  }
}
