// Sending, editing and discarding a reply.
import * as vscode from 'vscode';
import type { Item } from '../../core/results';
import type { Draft } from '../../view/drafts';
import { statementsOf } from '../../view/sightings';
import { notify } from '../notify';
import { Boxes } from './boxes';
import type { Review } from './review';
import type { Writes } from './writes';

export class Replies implements vscode.Disposable {
  private readonly boxes: Boxes;

  constructor(private readonly review: Review, private readonly writes: Writes, log: (line: string) => void) {
    this.boxes = new Boxes(review.threads, review.drafts, log);
  }

  /** Takes the text out of a thread's box. VS Code empties that when the command returns, so no command may wait for GitHub. */
  keep(item: Item, text: string, resolves: boolean): Draft {
    const draft = this.boxes.release(item, text) ?? this.review.drafts.add(item, text);
    this.review.drafts.change(draft, { resolves: resolves && !item.isResolved, box: undefined, seen: statementsOf(item) });
    return draft;
  }

  /** Gives no draft if the person has cancelled. */
  async ask(item: Item): Promise<Draft | undefined> {
    const text = await vscode.window.showInputBox({ title: `Reply to: ${item.summary}`, prompt: 'This is posted on GitHub under your name.', ignoreFocusOut: true });
    return text?.trim() ? this.keep(item, text, false) : undefined;
  }

  send(draft: Draft, item: Item): void {
    if (draft.edit?.isEmptied) {
      this.cancelEdit(draft);
      return notify(true, 'Nothing was sent, as the box was empty. The earlier text is back, and Discard deletes it.');
    }
    this.review.threads.emptyHiddenBox(draft.id);
    void this.writes.send(draft, item);
  }

  edit(draft: Draft): void {
    if (draft.box !== 'edit') this.review.drafts.change(draft, { box: 'edit', edit: { before: draft.text }, typedAt: Date.now() });
  }

  cancelEdit(draft: Draft): void {
    this.review.drafts.change(draft, { text: draft.edit?.before ?? draft.text, box: undefined, edit: undefined });
  }

  discard(draft: Draft): void {
    const { drafts, threads } = this.review;
    threads.emptyHiddenBox(draft.id);
    drafts.remove(draft);
    notify(false, 'The reply was discarded.', { title: 'Undo', act: () => drafts.add(draft, draft.text, { ...draft, box: undefined, edit: undefined }) });
  }

  dispose(): void {
    this.boxes.dispose();
  }
}
