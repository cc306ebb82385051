// The commands behind the buttons on a thread, on an unsent reply and on a row of the side bar.
import * as vscode from 'vscode';
import { messageOf } from '../../core/protocol';
import { CHORES } from '../../toolbox/job';
import type { Draft } from '../../view/drafts';
import type { TreeRow } from '../../view/outline';
import type { Item } from '../../core/results';
import { askCopilot } from '../chat';
import { notify, whileSaying } from '../notify';
import type { Texts } from '../texts';
import type { Window } from '../window';
import { listOpen } from './bar';
import { Boxes } from './boxes';
import { type Review, SHOW_SETTING } from './review';
import { Suggestions } from './suggestions';
import type { DraftComment } from './threads';
import { byClick, Writes } from './writes';

/** What VS Code hands a command: a thread, a thread with the text in its box, a draft's comment, or a row. */
type Target = Partial<vscode.CommentReply & DraftComment & TreeRow>;

export class Actions {
  private readonly writes: Writes;
  private readonly suggestions: Suggestions;
  private readonly boxes: Boxes;

  constructor(private readonly window: Window, private readonly review: Review, texts: Texts) {
    this.writes = new Writes(window.toolbox, review.drafts, (id) => review.itemWith(id));
    this.suggestions = new Suggestions(window.toolbox, this.writes, texts, () => { review.loop.refresher.soon(); });
    this.boxes = new Boxes(review.threads, review.drafts, window.log);
  }

  register(): vscode.Disposable[] {
    const { review, writes, suggestions } = this;
    const onItem = (act: (item: Item, target: Target) => unknown) => (target: Target) => {
      const item = this.itemOf(target);
      return item && act(item, target);
    };
    const onDraft = (act: (draft: Draft, target: Target) => unknown) => (target: Target) => {
      const draft = review.drafts.get(target.draftKey ?? '');
      return draft && act(draft, target);
    };
    const commands: Record<string, (target: never) => unknown> = {
      listOpen: () => this.list(),
      refresh: () => { this.refresh(); },
      runResolver: () => askCopilot('Resolve the review comments on this branch.', 'Review Resolver'),
      unfollow: ({ link }: TreeRow) => this.unfollow(link),
      reveal: (row: TreeRow) => this.reveal(row),
      openOnGitHub: (target: Target) => {
        const link = this.itemOf(target)?.link ?? target.link;
        return link && vscode.env.openExternal(vscode.Uri.parse(link));
      },
      openFile: onItem(({ filePath = '' }) => vscode.commands.executeCommand('vscode.open', vscode.Uri.file(filePath))),
      showLog: onItem((item) => this.showLog(item)),
      // Only the id goes into the prompt. The comment's text reaches the model as a tool's result, which is data.
      fixWithCopilot: onItem(({ id }) => askCopilot(`Fix what the review comment ${id} is about. Read it with #reviewComments, passing its id in ids.`, 'agent')),

      resolveThread: onItem((item) => writes.resolve(item)),
      dismissComment: onItem((item) => writes.resolve(item)),
      reopenThread: onItem(({ id }) => writes.reopen([id])),
      previewSuggestion: onItem((item) => suggestions.preview(item)),
      applySuggestion: onItem((item) => suggestions.apply(item)),
      applyComment: onItem((item) => suggestions.apply(item)),
      applyPreview: (uri: vscode.Uri) => suggestions.applyPreview(uri),

      reply: onItem((item, { text = '' }) => { this.reply(item, text, false); }),
      replyAndResolve: onItem((item, { text = '' }) => { this.reply(item, text, true); }),
      askForReply: onItem((item) => this.askForReply(item)),
      sendDraft: onDraft((draft, { body }) => { this.sendDraft(draft, body); }),
      editDraft: onDraft((draft) => { review.drafts.change(draft, { box: 'edit', typedAt: Date.now() }); }),
      discardDraft: onDraft((draft) => { this.discard(draft); }),
    };
    return [this.boxes, ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`review-reader.${name}`, (target = {}) => run(target as never)))];
  }

  private itemOf(target: Target): Item | undefined {
    return target.itemId ? this.review.itemWith(target.itemId) : this.review.threads.itemOf(target.thread ?? target);
  }

  /** Reports whether a review that was read is on show, for the walkthrough. */
  private async list(): Promise<boolean> {
    const { view } = this.review.loop;
    if (view.bar ?? view.items.length > 0) await listOpen(view, (item) => this.review.reveal(item));
    else notify(false, `No pull request is on show. That needs a repository on GitHub, and reviewReader.${SHOW_SETTING} not to be "never".`);
    return view.bar?.isFailure === false;
  }

  private refresh(): void {
    const { loop } = this.review;
    if (loop.delay) notify(true, loop.delay);
    loop.placeSoon(0);
    loop.refresher.soon();
  }

  private async unfollow(link?: string): Promise<void> {
    const { notes } = await this.window.toolbox.run(CHORES.unfollow, { link }, byClick());
    notify(notes.length > 0, notes.join(' ') || 'The following has ended. The agent is no longer sent back to work when it stops.');
    this.review.loop.placeSoon(0);
  }

  /** A reply whose comment has gone can still be copied. */
  private async reveal({ itemId, draftKey = '' }: TreeRow): Promise<void> {
    const [item, draft] = [this.review.itemWith(itemId), this.review.drafts.get(draftKey)];
    if (item) await this.review.reveal(item);
    else if (draft) await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content: draft.text, language: 'markdown' }));
  }

  /** Its log can move a check to the line that it names, or show it to fail like another, with which it then shares a comment. */
  private async showLog({ id, checks = [] }: Item): Promise<void> {
    const { review, review: { loop } } = this;
    try {
      await whileSaying('Reading the logs of failed checks', () => loop.fetchLogs());
    } catch (error) {
      return notify(true, messageOf(error));
    }
    const item = review.itemWith(id) ?? loop.view.items.find((other) => !other.isAnnotation && other.checks?.some((name) => checks.includes(name)));
    if (loop.view.problem) notify(true, loop.view.problem);
    else if (!item) notify(false, 'This check no longer fails.');
    if (item) await review.reveal(item);
  }

  /** It does not wait for GitHub, as VS Code empties the box when the command returns, with all that was typed meanwhile. */
  private reply(item: Item, text: string, resolves: boolean): void {
    if (!text.trim()) return resolves ? void this.writes.resolve(item) : undefined;
    const draft = this.boxes.release(item, text) ?? this.review.drafts.add(item, text);
    void this.writes.send(Object.assign(draft, { resolves: resolves && !item.isResolved }));
  }

  private async askForReply(item: Item): Promise<void> {
    const text = await vscode.window.showInputBox({ title: `Reply to: ${item.summary}`, prompt: 'This is posted on GitHub under your name.', ignoreFocusOut: true });
    this.reply(item, text ?? '', false);
  }

  private sendDraft(draft: Draft, typed: unknown): void {
    if (typeof typed === 'string' && typed.trim()) draft.text = typed;
    this.review.threads.emptyHiddenBox(draft.id);
    void this.writes.send(draft);
  }

  private discard(draft: Draft): void {
    const { drafts, threads } = this.review;
    threads.emptyHiddenBox(draft.id);
    drafts.remove(draft);
    notify(false, 'The reply was discarded.', { title: 'Undo', act: () => drafts.add(draft, draft.text, { ...draft, box: undefined }) });
  }
}
