// Shows the comments of the reviews that we started in the Comments panel, with Apply and Dismiss.
import { existsSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { messageOf } from '../core/protocol';
import { Queue } from '../core/waiting';
import { CHORES, type Job } from '../toolbox/job';
import { TOOLS } from '../toolbox/tools';
import { onGitChange } from './git';
import { notify } from './notify';
import type { Window } from './window';

interface PanelThread { id: string; path: string; line: number; endLine: number; markdown: string; label: string; canApply: boolean }
interface Outcome { success: boolean; message?: string }

const SETTLE_MS = 400;
const WATCH_MS = 3000;

export class Panel {
  private readonly controller = vscode.comments.createCommentController('review-reader', 'Review Reader');
  private readonly threads = new Map<string, { thread: vscode.CommentThread; shown: string }>();
  private readonly disposables: vscode.Disposable[] = [this.controller];
  private readonly queue = new Queue(1);
  private timer?: NodeJS.Timeout;
  private watchTimer?: NodeJS.Timeout;

  constructor(private readonly window: Window) {
    window.onChange(() => this.refresh());
    const fileChanged = (uri: vscode.Uri): void => {
      if ([...this.threads.values()].some(({ thread }) => thread.uri.fsPath === uri.fsPath)) this.refreshSoon();
    };
    const watcher = vscode.workspace.createFileSystemWatcher('**');
    this.disposables.push(
      watcher, watcher.onDidChange(fileChanged), watcher.onDidDelete(fileChanged),
      // Another window may have reviewed or dismissed meanwhile.
      vscode.window.onDidChangeWindowState(({ focused }) => { if (focused) this.refreshSoon(); }),
      vscode.commands.registerCommand('review-reader.applyComment', (thread: vscode.CommentThread) => this.act(thread, true)),
      vscode.commands.registerCommand('review-reader.dismissComment', (thread: vscode.CommentThread) => this.act(thread, false)),
    );
    onGitChange((change) => { if (change === 'branch') this.refreshSoon(); }, this.disposables).catch((error: unknown) => { window.log(`Branches are not watched: ${messageOf(error)}`); });
    this.refreshSoon();
  }

  dispose(): void {
    clearTimeout(this.watchTimer);
    clearTimeout(this.timer);
    for (const disposable of this.disposables) disposable.dispose();
  }

  private refreshSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.refreshIfUsed(), SETTLE_MS);
  }

  /** Where no review was ever started, the core is not even loaded. */
  private async refreshIfUsed(): Promise<void> {
    if (this.threads.size > 0) return this.refresh();
    const { folders, nested } = await this.window.environment();
    for (const dir of new Set([...folders.map((folder) => folder.path), ...nested])) {
      const gitDir = (await this.window.programs.git({ dir, args: ['rev-parse', '--absolute-git-dir'] }).catch(() => undefined))?.stdout;
      if (typeof gitDir === 'string' && gitDir && existsSync(path.join(gitDir.trim(), 'review-reader.json'))) return this.refresh();
    }
    this.show([]);
  }

  private refresh(): Promise<void> {
    return this.queue.run(async () => {
      const { threads, watching } = (await this.window.toolbox.run<{ threads: PanelThread[]; watching: boolean }>(CHORES.panel, {})).value;
      this.show(threads);
      clearTimeout(this.watchTimer);
      if (watching) this.watchTimer = setTimeout(() => void this.refresh(), WATCH_MS);
    }).catch((error: unknown) => { this.window.log(`The Comments panel was not updated: ${messageOf(error)}`); });
  }

  private show(wanted: PanelThread[]): void {
    const paths = new Map(wanted.map(({ id, path }) => [id, vscode.Uri.file(path).fsPath]));
    for (const [id, { thread }] of this.threads) {
      if (paths.get(id) !== thread.uri.fsPath) {
        thread.dispose();
        this.threads.delete(id);
      }
    }
    for (const entry of wanted) {
      const known = this.threads.get(entry.id);
      const shown = JSON.stringify(entry);
      if (known?.shown === shown) continue;
      const range = new vscode.Range(entry.line - 1, 0, entry.endLine - 1, 0);
      const thread = known?.thread ?? this.controller.createCommentThread(vscode.Uri.file(entry.path), range, []);
      thread.range = range;
      thread.canReply = false;
      thread.label = entry.label || 'Copilot review';
      thread.contextValue = entry.canApply ? 'canApply' : 'plain';
      thread.comments = [{ author: { name: 'Copilot' }, mode: vscode.CommentMode.Preview, body: new vscode.MarkdownString(entry.markdown) }];
      this.threads.set(entry.id, { thread, shown });
    }
  }

  /** The click is the confirmation. */
  private async act(thread: vscode.CommentThread, applyFirst: boolean): Promise<void> {
    const id = [...this.threads].find(([, known]) => known.thread === thread)?.[0];
    if (!id) return;
    const succeeds = async (tool: Job, input: object): Promise<boolean> => {
      const [outcome] = (await this.window.toolbox.run<Outcome[]>(tool, input)).value;
      if (outcome?.message) notify(!outcome.success, outcome.message);
      return outcome?.success === true;
    };
    if (!applyFirst || await succeeds(TOOLS.applySuggestions, { ids: [id] })) await succeeds(TOOLS.resolveComments, { items: [{ id }] });
  }
}
