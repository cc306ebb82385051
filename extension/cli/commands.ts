// What each command asks of the toolbox, and its exit code.
import { BadInput, messageOf } from '../core/protocol';
import type { Acceptance, BriefComment, Comment, InboxRow, MarkdownReport, Report, ReviewResult, Status } from '../core/results';
import { CHORES } from '../toolbox/job';
import type { Tool } from '../toolbox/tool';
import { TOOLS } from '../toolbox/tools';
import { inputOf } from './flags';
import { resolveInput } from './items';
import { printableLines } from './printable';
import type { Session } from './session';
import type { Outcome } from './text/renderer';
import type { Invocation } from './usage';

export const EXIT = { ok: 0, failed: 1, usage: 2, notReady: 3, waiting: 8, interrupted: 130 };

const EXIT_BY_STATE: Record<string, number> = { ready: EXIT.ok, merged: EXIT.ok, waiting: EXIT.waiting, unknown: EXIT.failed };

/** A listing that is complete waits this long for its heading, or on a slow connection as long as it took itself. */
const HEADING_GRACE_MS = 1500;

async function list(session: Session, { flags }: Invocation): Promise<number> {
  const input = inputOf(TOOLS.reviewComments, flags);
  if (flags.sample && input.pr !== undefined) throw new BadInput('--pr cannot go with --sample, which has one pull request.');
  // Ids may belong to another pull request than the branch's.
  const hasHeading = session.wantsText && !flags.sample && input.source !== 'local' && (input.ids === undefined || input.pr !== undefined);
  const giveUp = new AbortController();
  const heading = hasHeading ? statusOrWhyNot(session, input.pr, giveUp.signal) : undefined;

  const started = performance.now();
  const result = await session.run<Comment[] | BriefComment[]>(TOOLS.reviewComments, input);
  const timer = setTimeout(() => { giveUp.abort(new Error('it took too long')); }, Math.max(HEADING_GRACE_MS, performance.now() - started));
  const status = await heading;
  clearTimeout(timer);
  if (flags.sample) result.notes.unshift('This is an example: a recorded Copilot review, a recorded gh reply, and files that were edited since.');
  await session.print(result, (text) => text.listing(result.value, result.failed, status));
  return result.failed ? EXIT.failed : EXIT.ok;
}

function statusOrWhyNot(session: Session, pr: unknown, signal: AbortSignal): Promise<Status | string> {
  return session.newToolbox().run<Status>(TOOLS.reviewStatus, { pr }, { signal }).then(({ value }) => value, messageOf);
}

async function status(session: Session, { flags }: Invocation): Promise<number> {
  const input = inputOf(TOOLS.reviewStatus, flags);
  if (input.waitSeconds === 0) input.settle = false; // a tool would take the 0 for null, and wait
  const result = await session.run<Status>(TOOLS.reviewStatus, input);
  await session.print(result, (text) => text.status(result.value));
  return EXIT_BY_STATE[result.value.state] ?? EXIT.notReady;
}

async function review(session: Session, { flags }: Invocation): Promise<number> {
  const result = await session.run<ReviewResult>(TOOLS.startReview, { ...inputOf(TOOLS.startReview, flags), scope: 'pr', waitForComments: flags.wait });
  await session.print(result, (text) => text.review(result.value));
  return result.value.success ? EXIT.ok : EXIT.failed;
}

async function write(session: Session, tool: Tool, input: object): Promise<number> {
  const result = await session.run<Outcome[]>(tool, input);
  await session.print(result, (text) => text.outcomes(result.value));
  return result.value.every(({ success }) => success) ? EXIT.ok : EXIT.failed;
}

async function apply(session: Session, { ids }: Invocation): Promise<number> {
  if (!await session.confirm(TOOLS.applySuggestions, { ids })) throw new Error('Nothing was applied.');
  return write(session, TOOLS.applySuggestions, { ids });
}

async function resolve(session: Session, { ids, flags }: Invocation): Promise<number> {
  const input = await resolveInput(ids, flags as object, session.signal);
  const { pr } = inputOf(TOOLS.resolveComments, flags);
  return write(session, TOOLS.resolveComments, pr === undefined ? input : { ...input, pr });
}

async function report(session: Session, { flags }: Invocation): Promise<number> {
  if (flags.markdown && flags.text) throw new BadInput('--markdown cannot go with --text.');
  const result = await session.run<Report & MarkdownReport>(TOOLS.reviewReport, inputOf(TOOLS.reviewReport, flags));
  if (flags.markdown && !flags.json) await session.printLines(printableLines(result.value.markdown), result.notes);
  else await session.print(result, (text) => text.report(result.value));
  return result.failed ? EXIT.failed : EXIT.ok;
}

async function inbox(session: Session, { flags }: Invocation): Promise<number> {
  const input = inputOf(TOOLS.reviewInbox, flags);
  const result = await session.run<InboxRow[] | null>(TOOLS.reviewInbox, input);
  await session.print(result, (text) => text.inbox(result.value));
  if (result.value?.some(({ news }) => news)) return EXIT.ok; // a script that waits must not miss it for another row's failure
  if (result.failed) return EXIT.failed;
  return input.waitSeconds ? EXIT.waiting : EXIT.ok;
}

/** An agent's shell has no terminal, or nobody at it. */
async function accept(session: Session, { ids, flags }: Invocation): Promise<number> {
  if (!session.canAsk) throw new Error('Only a person can accept a waiver. Run this yourself in a terminal, without a pipe.');
  const { pr } = inputOf(TOOLS.reviewStatus, flags);
  const doing = TOOLS.reviewStatus.doing;
  const { value: { status, waivers, shown }, notes } = await session.run<Acceptance>({ ...CHORES.previewAccept, doing }, { pr, ids });
  if (waivers.length === 0) {
    const isKnown = status.state !== 'unknown';
    await session.print({ value: status, notes: [...notes, ...isKnown ? ['There is nothing to accept.'] : []], failed: !isKnown }, (text) => text.status(status));
    return isKnown ? EXIT.ok : EXIT.failed;
  }
  if (!await session.ask((text) => text.waivers(status, waivers), `Allow the merge in spite of ${waivers.length === 1 ? 'this' : 'these'}?`)) {
    throw new Error('Nothing was accepted.');
  }

  const result = await session.run<Status>({ ...CHORES.accept, doing }, { pr: status.pr?.link }, { shown });
  const isLeft = result.value.waivers?.some(({ id }) => waivers.some((waiver) => waiver.id === id));
  if (isLeft) result.notes.push('A waiver has changed since it was shown, and was not accepted.');
  await session.print(result, (text) => text.status(result.value));
  return result.failed || isLeft ? EXIT.failed : EXIT.ok;
}

export const COMMANDS = { bare: list, list, status, review, apply, resolve, report, inbox, accept };
