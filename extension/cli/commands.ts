// What each command asks of the toolbox, and its exit code.
import { BadInput, messageOf } from '../core/protocol';
import type { BriefComment, Comment, ReviewResult, Status } from '../core/results';
import type { Tool } from '../toolbox/tool';
import { TOOLS } from '../toolbox/tools';
import { inputOf } from './flags';
import { resolveInput } from './items';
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
  return write(session, TOOLS.resolveComments, await resolveInput(ids, flags as object, session.signal));
}

export const COMMANDS = { bare: list, list, status, review, apply, resolve };
