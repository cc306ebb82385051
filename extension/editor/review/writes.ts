// A person's writes. They go through the same toolbox and guards as the tools, and the click is the confirmation.
import { messageOf, type Options } from '../../core/protocol';
import type { Item, ResolveOutcome, Status, WaiverRow } from '../../core/results';
import { CHORES, type Job } from '../../toolbox/job';
import type { Caller, Toolbox } from '../../toolbox/toolbox';
import { TOOLS } from '../../toolbox/tools';
import type { Draft, Drafts } from '../../view/drafts';
import { statementsOf } from '../../view/sightings';
import { type Button, notify, whileSaying } from '../notify';
import { BY_CLICK } from '../window';

/** An edit's outcome has no `replied`. */
type Outcome = Pick<ResolveOutcome, 'success'> & Partial<ResolveOutcome>;

/** How a write went. A note names a guard that it had to do without. */
interface Report { success: boolean; replied: boolean; mayHaveReplied?: boolean; said: string; hasNotes: boolean }

/** The guard on what was read goes by the `seen` of what the person has on screen. */
export function byClick(options: Options = {}): Caller {
  return { options: { ...BY_CLICK, seen: {}, ...options } };
}

function tell({ success, said, hasNotes }: Report, ...buttons: Button[]): void {
  if (said) notify(!success || hasNotes, said, ...buttons);
}

export class Writes {
  /** `again` runs one of our commands for a notification's button, which may be pressed long after the comment has changed. */
  constructor(private readonly toolbox: Toolbox, private readonly drafts: Drafts, private readonly again: (command: string, target: object) => unknown) {}

  /** `shown` identifies the edit that the person has seen in a preview or agreed to. */
  async apply({ id, seen }: Item, shown?: string[]): Promise<boolean> {
    const report = await this.write('Applying the suggestion', TOOLS.applySuggestions, { ids: [id] }, { seen, shown });
    tell(report);
    return report.success;
  }

  async resolve(item: Item): Promise<void> {
    const { id, seen, pull } = item;
    const report = await this.write(pull ? 'Resolving' : 'Dismissing', TOOLS.resolveComments, { items: [{ id }] }, { seen });
    if (report.success) this.offerUndo(item, report);
    else tell(report);
  }

  /** There is no Undo, as that would not take back the edit. */
  async dismissApplied({ id, seen }: Item): Promise<void> {
    tell(await this.write('Dismissing', TOOLS.resolveComments, { items: [{ id }] }, { seen }));
  }

  /** It posts nothing. `left` counts the older comments that are left out, as they have news. */
  async resolveOlder(items: Item[], left: number): Promise<void> {
    const seen = Object.fromEntries(items.flatMap((item) => Object.entries(item.seen ?? {})));
    const report = await this.write('Resolving the older comments', TOOLS.resolveComments, { items: [{ older: true }] }, { seen });
    const said = `Resolved ${items.length} older ${items.length === 1 ? 'comment' : 'comments'}.${left > 0 ? ` Left open, with something new: ${left}.` : ''}`;
    tell(report.success ? { ...report, said } : report, ...report.success ? [{ title: 'Undo', act: () => this.reopen(Object.keys(seen)) }] : []);
  }

  async reopen(ids: string[]): Promise<void> {
    const report = await this.write('Reopening', TOOLS.resolveComments, { items: ids.map((id) => ({ id, reopen: true })) }, {});
    if (!report.success || report.hasNotes) tell(report);
  }

  /** Accepts the waiver only if it is still the one that was shown. */
  async accept({ id, pull, shown, label }: WaiverRow): Promise<void> {
    try {
      const { value, notes, failed } = await whileSaying('Accepting', () => this.toolbox.run<Status>(CHORES.accept, { pr: pull }, byClick({ shown: [shown] })));
      if (failed) notify(true, `It may not be accepted. ${[value.reasons[0]?.detail, ...notes].join(' ')}`);
      else if (value.waivers?.some((waiver) => waiver.id === id)) notify(true, 'It has changed since it was drawn, and is not accepted. Look at it again.');
      else notify(false, `Accepted: ${label}`, { title: 'Undo', act: () => this.withdraw(pull, id) });
    } catch (error) {
      notify(true, messageOf(error));
    }
  }

  /** The draft goes only once GitHub has the reply. `item` is its comment as the person has seen it. */
  async send(draft: Draft, item: Item): Promise<void> {
    const { id, text: reply, resolves: resolve, key, stage } = draft;
    if (stage === 'posting' || !this.drafts.get(key)) return;
    const after = draft.after ?? item.posts.map(({ createdAt = '' }) => createdAt).sort().at(-1);
    this.drafts.change(draft, { stage: 'posting', box: undefined, edit: undefined, after, seen: statementsOf(item) });
    const doing = resolve ? 'Replying and resolving' : 'Posting the reply';
    const report = await this.write(doing, TOOLS.resolveComments, { items: [{ id, reply, resolve }] }, { seen: item.seen });
    if (!report.replied) {
      this.drafts.change(draft, { stage: report.mayHaveReplied || stage === 'unsure' ? 'unsure' : 'failed' });
      return tell({ ...report, said: `${report.said} Your reply is kept in its thread.` }, { title: 'Try Again', act: () => this.again('sendDraft', { draftKey: key }) });
    }
    this.drafts.remove(draft);
    if (!resolve) tell(report);
    else if (report.success) this.offerUndo(item, report);
    else tell({ ...report, said: `The reply was sent, but the comment is not resolved. ${report.said}` }, { title: 'Resolve', act: () => this.again('resolveThread', { itemId: id }) });
  }

  private async withdraw(pr: string, id: string): Promise<void> {
    const { notes } = await whileSaying('Undoing', () => this.toolbox.run(CHORES.withdraw, { pr, ids: [id] }, byClick()).catch((error: unknown) => ({ notes: [messageOf(error)] })));
    if (notes.length > 0) notify(true, `It may still be accepted. ${notes.join(' ')}`);
  }

  /** Its twins were resolved with it. What is discarded from Copilot's own panel cannot be put back. */
  private offerUndo({ id, seen = {}, summary, pull, isCopilots }: Item, report: Report): void {
    const undo = { title: 'Undo', act: () => this.reopen([...new Set([id, ...Object.keys(seen)])]) };
    const said = `${pull ? 'Resolved' : 'Dismissed'}: ${summary} ${report.said}`.trim();
    tell({ ...report, said }, ...isCopilots ? [] : [undo]);
  }

  private async write(doing: string, tool: Job, input: object, options: Options): Promise<Report> {
    const { value: outcomes, notes } = await whileSaying(doing, () => this.toolbox.run<Outcome[]>(tool, input, byClick(options))
      .catch((error: unknown) => ({ value: [{ success: false, message: messageOf(error) }] as Outcome[], notes: [] })));
    const failure = outcomes.find(({ success }) => !success);
    const said = [(failure ?? outcomes[0])?.message, ...notes].filter(Boolean).join(' ');
    return { success: !failure, replied: outcomes[0]?.replied === true, mayHaveReplied: outcomes[0]?.mayHaveReplied, said, hasNotes: notes.length > 0 };
  }
}
