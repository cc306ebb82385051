// Previewing a suggestion, and applying it from its thread, its row or its preview.
import path from 'node:path';
import * as vscode from 'vscode';
import { CHORES } from '../../toolbox/job';
import type { Toolbox } from '../../toolbox/toolbox';
import type { Comparison, Item } from '../../core/results';
import { notify, whileSaying } from '../notify';
import type { Texts } from '../texts';
import { byClick, type Writes } from './writes';

export class Suggestions {
  /** What each preview shows, by the URI of its right side. */
  private readonly previews = new Map<string, { item: Item; fingerprints?: string[] }>();

  constructor(private readonly toolbox: Toolbox, private readonly writes: Writes, private readonly texts: Texts, private readonly refresh: () => void) {}

  async preview(item: Item): Promise<void> {
    const comparison = await this.compare(item);
    if (!comparison || !item.path) return;
    const file = vscode.Uri.file(item.path);
    const after = this.texts.offer(file, comparison.after);
    this.previews.set(after.toString(), { item, fingerprints: comparison.fingerprints });
    const selection = new vscode.Range(item.line - 1, 0, item.line - 1, 0);
    await vscode.commands.executeCommand('vscode.diff', this.texts.offer(file, comparison.before), after,
      `${path.basename(item.path)} with the suggestion`, { preview: true, selection });
  }

  /** Applies what the preview shows and nothing else, and then puts the file in its place. */
  async applyPreview(uri: vscode.Uri): Promise<void> {
    const preview = this.previews.get(uri.toString());
    if (!preview) return notify(true, 'This preview is from before the window was reloaded. Open it again from its comment.');
    const { item, fingerprints } = preview;
    if (!await this.apply(item, fingerprints)) return;
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    await vscode.window.tabGroups.close(tabs.filter(({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.toString() === uri.toString()));
    if (item.path) await vscode.window.showTextDocument(vscode.Uri.file(item.path), { selection: new vscode.Range(item.line - 1, 0, item.line - 1, 0) });
  }

  /** A local comment has nobody to answer, so it goes once its suggestion is applied. */
  async apply(item: Item, shown?: string[]): Promise<boolean> {
    if (item.isUntrusted) {
      shown ??= (await this.compare(item))?.fingerprints;
      const question = 'Apply a suggestion from an untrusted author?';
      const detail = 'Nothing vouches for who wrote it. Apply it only if you have read it.';
      if (!shown || !await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Apply')) return false;
    }
    if (!await this.writes.apply(item, shown)) return false;
    if (!item.pull) await this.writes.dismissApplied(item);
    return true;
  }

  private async compare({ id, seen }: Item): Promise<Comparison | undefined> {
    const { value } = await whileSaying('Reading the suggestion', () => this.toolbox.run<Comparison>(CHORES.previewEdit, { ids: [id] }, byClick({ seen })));
    if (!value.obstacle) return value;
    notify(true, value.obstacle);
    this.refresh();
    return undefined;
  }
}
