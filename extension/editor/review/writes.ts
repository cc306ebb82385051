// A person's writes. They go through the same toolbox and guards as the tools, and the click is the confirmation.
import { messageOf, type Options } from '../../core/protocol';
import type { Item, ResolveOutcome } from '../../core/results';
import type { Job } from '../../toolbox/job';
import type { Caller, Toolbox } from '../../toolbox/toolbox';
import { TOOLS } from '../../toolbox/tools';
import type { Draft, Drafts } from '../../view/drafts';
import { type Button, notify, whileSaying } from '../notify';
import { BY_CLICK } from '../window';

/** An edit's outcome has no `replied`. */
type Outcome = Pick<ResolveOutcome, 'success'> & Partial<ResolveOutcome>;

/** How a write went. A note names a guard that it had to do without. */
interface Report { success: boolean; replied: boolean; said: string; hasNotes: boolean }

/** The guard on what was read goes by the `seen` of what the person has on screen. */
export function byClick(options: Options = {}): Caller {
  return { options: { ...BY_CLICK, seen: {}, ...options } };
}

function tell({ success, said, hasNotes }: Report, ...buttons: Button[]): void {
  if (said) notify(!success || hasNotes, said, ...buttons);
}

export class Writes {
  /** `latest` gives an item as it is on show now. */
  constructor(private readonly toolbox: Toolbox, private readonly drafts: Drafts, private readonly latest: (id: string) => Item | undefined) {}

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

  async reopen(ids: string[]): Promise<void> {
    const report = await this.write('Reopening', TOOLS.resolveComments, { items: ids.map((id) => ({ id, reopen: true })) }, {});
    if (!report.success || report.hasNotes) tell(report);
  }

  /** The draft goes only once GitHub has the reply. */
  async send(draft: Draft): Promise<void> {
    const { id, text: reply, resolves: resolve, key } = draft;
    const item = this.latest(id);
    if (draft.stage === 'posting' || !this.drafts.get(key)) return;
    if (!item) return notify(true, 'The comment that this reply is for is not on show. It may have been deleted, or GitHub could not be read. The reply is kept.');
    this.drafts.change(draft, { stage: 'posting', box: undefined });
    const doing = resolve ? 'Replying and resolving' : 'Posting the reply';
    const report = await this.write(doing, TOOLS.resolveComments, { items: [{ id, reply, resolve }] }, { seen: item.seen });
    if (!report.replied) {
      this.drafts.change(draft, { stage: 'failed' });
      return tell({ ...report, said: `${report.said} Your reply is kept in its thread.` }, { title: 'Try Again', act: () => this.send(draft) });
    }
    this.drafts.remove(draft);
    if (!resolve) tell(report);
    else if (report.success) this.offerUndo(item, report);
    else tell({ ...report, said: `The reply was sent, but the comment is not resolved. ${report.said}` }, { title: 'Resolve', act: () => this.resolve(this.latest(id) ?? item) });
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
    return { success: !failure, replied: outcomes[0]?.replied === true, said, hasNotes: notes.length > 0 };
  }
}
