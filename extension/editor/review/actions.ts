// The commands behind the buttons on a thread, on an unsent reply and on a row of the side bar.
import * as vscode from 'vscode';
import { messageOf } from '../../core/protocol';
import type { Item } from '../../core/results';
import { CHORES } from '../../toolbox/job';
import type { Draft } from '../../view/drafts';
import type { TreeRow } from '../../view/rows';
import { askCopilot } from '../chat';
import { notify, whileSaying } from '../notify';
import type { Texts } from '../texts';
import { settings, type Window } from '../window';
import { listOpen } from './bar';
import { Changes } from './changes';
import { Replies } from './replies';
import { Reports } from './report';
import { type Review, SHOW_SETTING } from './review';
import { Suggestions } from './suggestions';
import type { DraftComment } from './threads';
import { REVIEW_VIEW } from './tree';
import { byClick, Writes } from './writes';

/** What VS Code hands a command: a thread, a thread with the text in its box, a draft's comment, or a row. */
type Target = Partial<vscode.CommentReply & DraftComment & TreeRow>;

/** A post that came later than this before a click in its thread has not been read. */
const NOTICED_MS = 2000;
const DOUBLE_CLICK_MS = 700;

const run = (name: string, target: object): unknown => vscode.commands.executeCommand(`review-reader.${name}`, target);

export class Actions {
  private readonly writes: Writes;
  private readonly suggestions: Suggestions;
  private readonly replies: Replies;
  private readonly changes: Changes;
  private readonly reports: Reports;
  private refusedAt = 0;

  constructor(private readonly window: Window, private readonly review: Review, texts: Texts) {
    const { toolbox } = window;
    this.writes = new Writes(toolbox, review.drafts, run);
    this.suggestions = new Suggestions(toolbox, this.writes, texts, () => { review.loop.refresher.soon(); });
    this.replies = new Replies(review, this.writes, window.log);
    this.changes = new Changes(toolbox, review);
    this.reports = new Reports(toolbox, (id) => [...review.loop.view.items, ...review.loop.view.waivers].some((listed) => listed.id === id));
  }

  register(): vscode.Disposable[] {
    const { review, writes, suggestions, replies, changes, reports } = this;
    const onItem = (act: (item: Item, target: Target) => unknown) => (target: Target) => {
      const item = this.itemOf(target);
      return item ? act(item, target) : tellMissed();
    };
    const onSeenItem = (act: (item: Item) => unknown): ((target: Target) => unknown) => onItem((item, target) => this.isSeen(item, target) && act(item));
    const onDraft = (act: (draft: Draft, target: Target) => unknown) => (target: Target) => {
      const draft = review.drafts.get(target.draftKey ?? '');
      return draft && act(draft, target);
    };
    const commands: Record<string, (target: never) => unknown> = {
      listOpen: () => this.list(),
      refresh: () => { this.refresh(); },
      refreshInbox: () => { review.inbox.refresh(); },
      runResolver: () => askCopilot('Resolve the review comments on this branch.', 'Review Resolver'),
      unfollow: ({ link }: TreeRow) => this.unfollow(link),
      reveal: (row: TreeRow) => this.reveal(row),
      openOnGitHub: (target: Target) => {
        const link = this.itemOf(target)?.link ?? target.link;
        return link && vscode.env.openExternal(vscode.Uri.parse(link));
      },
      openFile: onItem(({ filePath = '' }) => vscode.commands.executeCommand('vscode.open', vscode.Uri.file(filePath))),
      showLog: onItem((item) => this.showLog(item)),
      showEarlier: onItem((item) => review.reveal(item)),
      fixWithCopilot: (target: Target) => this.fix(target),

      showReport: ({ link }: Target) => reports.show(link),
      showSecondLook: ({ link }: Target) => reports.show(link, true),
      showChanges: (target: Target) => changes.show(target.itemId ?? this.itemOf(target)?.id ?? ''),
      changesSinceReview: ({ link }: Target) => this.showSinceReview(link),
      accept: (target: Target) => this.accept(target),
      resolveOlder: () => this.resolveOlder(),

      resolveThread: onSeenItem((item) => writes.resolve(item)),
      dismissComment: onItem((item) => writes.resolve(item)),
      reopenThread: (target: Target) => {
        const id = target.itemId ?? this.itemOf(target)?.id;
        return id ? writes.reopen([id]) : tellMissed();
      },
      previewSuggestion: onItem((item) => suggestions.preview(item)),
      applySuggestion: onSeenItem((item) => suggestions.apply(item)),
      applyComment: onItem((item) => suggestions.apply(item)),
      applyPreview: (uri: vscode.Uri) => suggestions.applyPreview(uri),

      reply: onItem((item, target) => { this.reply(item, target, false); }),
      replyAndResolve: onItem((item, target) => { this.reply(item, target, true); }),
      askForReply: onSeenItem(async (item) => {
        const draft = await replies.ask(item);
        if (draft) replies.send(draft, item);
      }),
      sendDraft: onDraft((draft, target) => { this.send(draft, target); }),
      sendEdited: onDraft((draft, target) => {
        if (typeof target.body === 'string') review.drafts.edit(draft, target.body);
        this.send(draft, target);
      }),
      editDraft: onDraft((draft) => { replies.edit(draft); }),
      cancelEdit: onDraft((draft) => { replies.cancelEdit(draft); }),
      discardDraft: onDraft((draft) => { replies.discard(draft); }),
    };
    const registrations = Object.entries(commands).map(([name, act]) => vscode.commands.registerCommand(`review-reader.${name}`, (target?: object) => act((target ?? {}) as never)));
    return [replies, changes, reports, ...registrations];
  }

  private itemOf(target: Target): Item | undefined {
    return target.itemId ? this.review.itemWith(target.itemId) : this.review.threads.itemOf(target.thread ?? target);
  }

  /** If the comment has a post that the person cannot have read, it opens the thread at that and reports false. */
  private isSeen(item: Item, target: Target): boolean {
    const { review } = this;
    const isInThread = 'author' in target || review.threads.itemOf(target.thread ?? target) !== undefined;
    review.leaveBoxes();
    if (isInThread && review.threads.hasShown(item, NOTICED_MS)) review.see(item);
    if (!review.hasNews(item)) return Date.now() > this.refusedAt + DOUBLE_CLICK_MS;
    this.refusedAt = Date.now();
    notify(true, 'Nothing was done, as the thread has a new post. Read it, and then try again.');
    void review.reveal(review.itemWith(item.id) ?? item);
    return false;
  }

  /** Reports whether a review that was read is on show, for the walkthrough. */
  private async list(): Promise<boolean> {
    const { view, isReading } = this.review.loop;
    if (view.bar ?? view.items.length > 0) await listOpen(view, (item) => this.review.reveal(item));
    else if (settings().get(SHOW_SETTING) === 'never') notify(false, `No pull request is on show, as reviewReader.${SHOW_SETTING} is "never".`);
    else notify(false, isReading ? 'The review is still being read.' : 'No pull request is on show, as no folder in this window has a remote on GitHub.');
    return view.bar?.isFailure === false;
  }

  private refresh(): void {
    const { loop } = this.review;
    loop.placeSoon(0);
    const refreshed = loop.refresher.asked();
    if (loop.delay) return notify(true, loop.delay);
    void vscode.window.withProgress({ location: { viewId: REVIEW_VIEW } }, () => whileSaying('Refreshing the review', () => refreshed));
  }

  private async unfollow(link?: string): Promise<void> {
    const { notes } = await this.window.toolbox.run(CHORES.unfollow, { link }, byClick());
    notify(notes.length > 0, notes.join(' ') || 'The following has ended. The agent is no longer sent back to work when it stops.');
    this.review.loop.placeSoon(0);
  }

  /** A reply whose comment has gone can still be copied. A waiver that has no comment is explained by the report. */
  private async reveal({ itemId, draftKey = '', shown, link }: TreeRow): Promise<void> {
    const [item, draft] = [this.review.itemWith(itemId), this.review.drafts.get(draftKey)];
    if (item) await this.review.reveal(item);
    else if (draft) await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content: draft.text, language: 'markdown' }));
    else if (shown) await this.reports.show(link);
  }

  /** Its log can move a check to the line that it names, or show it to fail like another, with which it then shares a comment. */
  private async showLog({ id, pull, checks = [] }: Item): Promise<void> {
    const { review, review: { loop } } = this;
    try {
      await whileSaying('Reading the logs of failed checks', () => loop.fetchLogs());
    } catch (error) {
      return notify(true, messageOf(error));
    }
    const item = review.itemWith(id) ?? loop.view.items.find((other) => other.pull === pull && !other.isAnnotation && other.checks?.some((name) => checks.includes(name)));
    if (loop.view.problem) notify(true, loop.view.problem);
    else if (!item) notify(false, 'This check no longer fails.');
    if (item) await review.reveal(item);
  }

  /** Only an id goes into the prompt. A stranger's text reaches the model as a tool's result, which is data. */
  private fix(target: Target): unknown {
    if (target.shown) return askCopilot(`The waiver ${target.itemId ?? ''} says that less is tested now. Read it with #reviewStatus, undo that change, and mend the cause.`, 'agent');
    const item = this.itemOf(target);
    return item ? askCopilot(`Fix what the review comment ${item.id} is about. Read it with #reviewComments, passing its id in ids.`, 'agent') : tellMissed();
  }

  /** From the Command Palette, it is about the pull request that is checked out. */
  private async showSinceReview(link = this.review.loop.view.bar?.link): Promise<void> {
    if (link) await this.changes.showSinceReview(link);
    else notify(false, 'No pull request is checked out. Choose one in the view Pull Requests.');
  }

  private async accept(target: Target): Promise<void> {
    const item = this.itemOf(target);
    const waiver = this.review.loop.view.waivers.find(({ id, shown }) => target.shown ? shown === target.shown : id === item?.id);
    if (!waiver) return tellMissed();
    if (!item || this.isSeen(item, target)) await this.writes.accept(waiver);
  }

  private async resolveOlder(): Promise<void> {
    const older = this.review.loop.view.items.filter(({ groupCode }) => groupCode === 'older');
    const seen = older.filter((item) => !this.review.hasNews(item));
    if (seen.length > 0) await this.writes.resolveOlder(seen, older.length - seen.length);
    else notify(true, 'Each of the older comments has something new, so none was resolved. Open them first.');
  }

  private reply(item: Item, target: Target, resolves: boolean): void {
    const draft = target.text?.trim() ? this.replies.keep(item, target.text, resolves) : undefined;
    if (!this.isSeen(item, target)) return;
    if (draft) this.replies.send(draft, item);
    else if (resolves) void this.writes.resolve(item);
  }

  private send(draft: Draft, target: Target): void {
    const item = this.review.itemWith(draft.id);
    if (!item) notify(true, 'The comment that this reply is for is not on show. It may have been deleted, or GitHub could not be read. The reply is kept.');
    else if (this.isSeen(item, target)) this.replies.send(draft, item);
  }
}

/** VS Code hands over no row for a button that was pressed while it was redrawing that row. */
function tellMissed(): void {
  notify(false, 'The list changed just as you clicked, so nothing was done. Try again.');
}
