// Opens what has changed as diffs: for a comment, for a waiver, or since the user's review.
import path from 'node:path';
import * as vscode from 'vscode';
import { messageOf, type Result } from '../../core/protocol';
import type { FileChange, Item } from '../../core/results';
import { CHORES } from '../../toolbox/job';
import type { Toolbox } from '../../toolbox/toolbox';
import { notify, whileSaying } from '../notify';
import { Texts } from '../texts';
import type { Review } from './review';
import { byClick } from './writes';

const REMARK_MS = 8000;

export class Changes implements vscode.Disposable {
  private readonly texts = new Texts('review-reader-change');
  private readonly registration = this.texts.register();

  constructor(private readonly toolbox: Toolbox, private readonly review: Review) {}

  /** A thread is drawn in a diff too, if that has the file itself on one side. */
  async show(id: string): Promise<void> {
    const { review } = this;
    const { value: files, notes } = await this.read(() => review.loop.changesOf(id));
    const item = review.itemWith(id);
    const [first] = files;
    const title = item ? 'since the comment' : 'since the agent began';
    if (item && files.length === 1 && first?.isInCheckout && first.path === item.path) {
      return review.reveal(item, () => this.open([{ ...first, line: item.line }], title));
    }
    if (item) await review.reveal(item);
    if (item && first) await vscode.commands.executeCommand('workbench.action.focusSecondEditorGroup');
    if (first) await this.open(files, title);
    else if (notes.length === 0) tellUnchanged(item);
  }

  async showSinceReview(link: string): Promise<void> {
    const { value: files, notes } = await this.read(() => this.toolbox.run(CHORES.changesSinceReview, { pr: link }, byClick()));
    if (files.length > 0) await this.open(files, `since your review of #${path.posix.basename(link)}`);
    else if (notes.length === 0) notify(false, 'The author has changed nothing since your review.');
  }

  dispose(): void {
    this.registration.dispose();
  }

  private async read(run: () => Promise<Result<FileChange[]>>): Promise<Result<FileChange[]>> {
    const result = await whileSaying('Reading what has changed', () => run().catch((error: unknown) => ({ value: [], notes: [messageOf(error)], failed: true })));
    if (result.notes.length > 0) notify(result.failed, result.notes.join(' '));
    return result;
  }

  private async open(files: FileChange[], since: string): Promise<void> {
    const sides = files.map(({ path, before, after, isInCheckout }) => {
      const file = vscode.Uri.file(path);
      return [file, this.texts.offer(file, before), isInCheckout ? file : this.texts.offer(file, after)];
    });
    const [only] = files;
    if (!only || files.length > 1) return vscode.commands.executeCommand('vscode.changes', `Changes ${since}`, sides);
    const selection = new vscode.Range(only.line - 1, 0, only.line - 1, 0);
    await vscode.commands.executeCommand('vscode.diff', sides[0]?.[1], sides[0]?.[2], `${path.basename(only.path)} ${since}`, { preview: true, selection });
  }
}

function tellUnchanged(item?: Item): void {
  vscode.window.setStatusBarMessage(item?.file ? 'Its file has not changed since this comment.' : 'No change is known for this.', REMARK_MS);
}
