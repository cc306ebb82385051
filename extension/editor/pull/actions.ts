// The buttons on a thread. They go through the same toolbox and guards as the tools, and the click is the confirmation.
import path from 'node:path';
import * as vscode from 'vscode';
import { messageOf } from '../../core/protocol';
import { CHORES, type Job } from '../../toolbox/job';
import type { Preview } from '../../toolbox/tool';
import type { Caller, Toolbox } from '../../toolbox/toolbox';
import { TOOLS } from '../../toolbox/tools';
import { askCopilot } from '../chat';
import { notify } from '../notify';
import type { Texts } from '../texts';
import type { Draft, Threads } from './threads';
import type { Item } from './view';

interface Outcome { success: boolean; replied?: boolean; message?: string }
interface Comparison extends Preview { before: string; after: string; obstacle?: string }

/** The guard on what was read goes by what the person has on screen, and leaves the agent's record alone. */
function personLookingAt({ sights }: Item, shown?: string[]): Caller {
  return { options: { unseen: true, sights, shown } };
}

export class Actions {
  constructor(private readonly toolbox: Toolbox, private readonly threads: Threads, private readonly texts: Texts, private readonly refresh: () => void) {}

  register(): vscode.Disposable[] {
    const on = <Target>(name: string, find: (target: Target) => vscode.CommentThread | string, act: (item: Item, target: Target) => unknown): vscode.Disposable =>
      vscode.commands.registerCommand(`review-reader.${name}`, async (target: Target) => {
        const item = this.threads.itemOf(find(target));
        if (item) await act(item, target);
      });
    const itself = (thread: vscode.CommentThread): vscode.CommentThread => thread;
    const typed = ({ body }: Draft): string => typeof body === 'string' ? body : body.value;
    return [
      on<vscode.CommentReply>('reply', ({ thread }) => thread, (item, { text }) => this.reply(item, text, false)),
      on<vscode.CommentReply>('replyAndResolve', ({ thread }) => thread, (item, { text }) => this.reply(item, text, true)),
      on<Draft>('sendDraft', ({ id }) => id, (item, draft) => this.reply(item, typed(draft), false)),
      on<Draft>('discardDraft', ({ id }) => id, ({ id }) => this.threads.setDraft(id, undefined).then(this.refresh)),
      on('resolveThread', itself, (item) => this.write(TOOLS.resolveComments, { items: [{ id: item.id }] }, personLookingAt(item))),
      on('applySuggestion', itself, (item) => this.apply(item)),
      on('previewSuggestion', itself, (item) => this.preview(item)),
      on('showLog', itself, () => this.fetchLogs()),
      on('openOnGitHub', itself, ({ link }) => vscode.env.openExternal(vscode.Uri.parse(link))),
      // Only the id goes into the prompt. The comment's text reaches the model as a tool's result, which is data.
      on('fixWithCopilot', itself, ({ id }) => askCopilot(`Fix what the review comment ${id} is about. Read it with #reviewComments, passing its id in ids.`, 'agent')),
    ];
  }

  private async write(tool: Job & { doing: string }, input: object, caller: Caller): Promise<Outcome> {
    const { value, notes } = await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: tool.doing }, () =>
      this.toolbox.run<Outcome[]>(tool, input, caller)
        .catch((error: unknown) => ({ value: [{ success: false, message: messageOf(error) }], notes: [] })));
    const outcome = value[0] ?? { success: false };
    const said = [outcome.message, ...notes].filter(Boolean).join(' '); // a note names a guard that the write had to do without
    if (said) notify(!outcome.success || notes.length > 0, said);
    return outcome;
  }

  private async reply(item: Item, reply: string, resolve: boolean): Promise<void> {
    if (!reply.trim() && !resolve) return;
    const { replied } = await this.write(TOOLS.resolveComments, { items: [{ id: item.id, reply, resolve }] }, personLookingAt(item));
    await this.threads.setDraft(item.id, replied || !reply.trim() ? undefined : reply);
  }

  private async compare(item: Item): Promise<Comparison | undefined> {
    const { value } = await this.toolbox.run<Comparison>(CHORES.previewEdit, { ids: [item.id] }, personLookingAt(item));
    if (!value.obstacle) return value;
    notify(true, value.obstacle);
    this.refresh();
    return undefined;
  }

  private async preview(item: Item): Promise<void> {
    const comparison = await this.compare(item);
    if (!comparison || !item.path) return;
    const file = vscode.Uri.file(item.path);
    const selection = new vscode.Range(item.line - 1, 0, item.line - 1, 0);
    await vscode.commands.executeCommand('vscode.diff', this.texts.offer(file, comparison.before), this.texts.offer(file, comparison.after),
      `${path.basename(item.path)} with the suggestion`, { preview: true, selection });
  }

  private async apply(item: Item): Promise<void> {
    let shown: string[] | undefined;
    if (item.isUntrusted) {
      const comparison = await this.compare(item);
      const question = 'Apply a suggestion from an untrusted author?';
      const detail = 'Nothing vouches for who wrote it. Apply it only if you have read it.';
      if (!comparison || !await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Apply')) return;
      shown = comparison.fingerprints;
    }
    await this.write(TOOLS.applySuggestions, { ids: [item.id] }, personLookingAt(item, shown));
  }

  /** A refresh downloads no log, but shows those that a read has left in the cache. */
  private async fetchLogs(): Promise<void> {
    const { notes, failed } = await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: 'Reading the logs of failed checks' }, () =>
      this.toolbox.run(TOOLS.reviewComments, { source: 'checks', brief: true }, { options: { unseen: true } }));
    if (failed) notify(true, notes.join(' '));
    this.refresh();
  }
}
