// The pull request's comments as threads in the editor and the Comments panel.
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Overview } from './overview';
import type { Item, Post } from './view';

/** Each change of a thread is a message to the window, so a thousand at once would block the extension host. */
const CHANGES_AT_ONCE = 10;
const PAUSE_MS = 30;
/** VS Code 1.96 draws a comment twice if it is editable from the start. */
const DRAWN_MS = 500;

/** A reply that was not posted, shown in an editable box. VS Code puts what is typed there in `body`. */
export interface Draft extends vscode.Comment { id: string }

interface Shown { item: Item; thread: vscode.CommentThread; draft?: Draft }

/** Untrusted, as a MarkdownString is by default: no command links and no HTML. The core has taken out the images. */
function commentOf({ author, label, createdAt, markdown }: Post): vscode.Comment {
  return { author: { name: author }, label, timestamp: createdAt ? new Date(createdAt) : undefined, mode: vscode.CommentMode.Preview, body: new vscode.MarkdownString(markdown) };
}

export class Threads implements vscode.Disposable {
  private readonly controller = vscode.comments.createCommentController('review-reader-pull', 'Pull Request Review');
  private readonly shown = new Map<string, Shown>();

  constructor(private readonly overview: Overview) {
    this.controller.options = { prompt: 'Reply on GitHub…', placeHolder: 'This is posted on GitHub under your name.' };
  }

  itemOf(target: vscode.CommentThread | string): Item | undefined {
    return typeof target === 'string' ? this.shown.get(target)?.item : [...this.shown.values()].find(({ thread }) => thread === target)?.item;
  }

  /** hasOverviewChanged says that the lines of that document have moved under its threads. */
  async show(items: Item[], hasOverviewChanged: boolean): Promise<void> {
    let changes = 0;
    const pace = async (): Promise<void> => { if (++changes % CHANGES_AT_ONCE === 0) await sleep(PAUSE_MS); };
    const wanted = new Set(items.map(({ id }) => id));
    for (const [id, { thread, draft }] of this.shown) {
      if (wanted.has(id) || draft) continue;
      thread.dispose();
      this.shown.delete(id);
      await pace();
    }
    for (const item of items) {
      if (this.shown.get(item.id)?.item.version === item.version && (item.path || !hasOverviewChanged)) continue;
      this.update(item);
      await pace();
    }
  }

  expand(id: string): void {
    const thread = this.shown.get(id)?.thread;
    if (!thread) return;
    // We are not told when a person collapses a thread, and VS Code sends the window only a value that has changed.
    thread.collapsibleState = vscode.CommentThreadCollapsibleState.Collapsed;
    thread.collapsibleState = vscode.CommentThreadCollapsibleState.Expanded;
  }

  /** Keeps a reply that failed under its thread, or drops it if text is undefined. */
  async setDraft(id: string, text: string | undefined): Promise<void> {
    const draft: Draft | undefined = text === undefined ? undefined : { id, author: { name: 'You' }, label: 'not posted', contextValue: 'draft', mode: vscode.CommentMode.Preview, body: text };
    this.drawWith(id, draft);
    if (!draft) return;
    this.expand(id);
    await sleep(DRAWN_MS);
    draft.mode = vscode.CommentMode.Editing;
    if (this.shown.get(id)?.draft === draft) this.drawWith(id, draft);
  }

  dispose(): void {
    this.controller.dispose();
  }

  private drawWith(id: string, draft: Draft | undefined): void {
    const shown = this.shown.get(id);
    if (!shown || !shown.draft && !draft) return;
    shown.draft = draft;
    shown.thread.comments = [...shown.item.posts.map(commentOf), ...draft ? [draft] : []];
  }

  private update(item: Item): void {
    const { uri, range } = this.overview.locationOf(item);
    const before = this.shown.get(item.id);
    const kept = before?.thread.uri.toString() === uri.toString() ? before : undefined;
    if (!kept) before?.thread.dispose();
    const thread = kept?.thread ?? this.controller.createCommentThread(uri, range, []);
    thread.range = range;
    thread.label = item.label;
    thread.state = vscode.CommentThreadState.Unresolved;
    thread.canReply = item.actions.includes('reply');
    thread.contextValue = item.actions.join(' ');
    // Setting the comments redraws them, which must not happen at each edit that only moves the thread.
    if (JSON.stringify(kept?.item.posts) !== JSON.stringify(item.posts)) thread.comments = [...item.posts.map(commentOf), ...before?.draft ? [before.draft] : []];
    if (!kept && !item.path) thread.collapsibleState = vscode.CommentThreadCollapsibleState.Expanded;
    this.shown.set(item.id, { item, thread, draft: before?.draft });
  }
}
