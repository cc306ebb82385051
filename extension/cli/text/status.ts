// A pull request's state for people.
import { printable } from '../printable';
import type { Status, Waiver } from '../../core/results';
import { purposeText } from './purpose';
import type { Screen } from './screen';
import { clockTime, counted, spoken } from './words';

const COLOURS: Record<string, 'green' | 'magenta' | 'red'> = { ready: 'green', merged: 'magenta', needsWork: 'red', unknown: 'red', closed: 'red' };

export function title({ pr }: Pick<Status, 'pr'>, screen: Screen): string[] {
  const { bold, dim } = screen.colours;
  return pr ? [...screen.wrap(bold(printable(`#${pr.number} ${pr.title}`))), dim(printable(pr.link))] : [];
}

function stateLine({ state }: Status, { colours }: Screen): string {
  const words = state === 'needsPerson' ? 'needs a person' : spoken(state);
  return colours.bold(colours[COLOURS[state] ?? 'yellow'](words.charAt(0).toUpperCase() + words.slice(1)));
}

function reasons(status: Status, screen: Screen): string[] {
  return status.reasons.flatMap(({ detail }) => screen.wrap(printable(detail), '  • '));
}

export function waiverText({ id, detail, author, file, line }: Waiver, { colours }: Screen): string {
  const place = file && colours.cyan(printable(line ? `${file}:${line}` : file));
  return [printable(author ? `${author}: ${detail}` : detail), place, colours.dim(printable(id))].filter(Boolean).join(' ');
}

/** The top of a listing. It gives the reasons only where the counts do not explain the state. */
export function headingText(status: Status, screen: Screen): string[] {
  const { comments, checks } = status;
  const counts: [number, string, string][] = [
    [comments.unanswered, 'comment', 'unanswered'],
    [comments.older ?? 0, 'older comment', 'unanswered'],
    [checks.failed.length + (checks.moreFailed ?? 0), 'check', 'failed'],
    [checks.running.length + (checks.moreRunning ?? 0), 'check', 'running'],
  ];
  const facts = counts.filter(([count]) => count > 0).map(([count, noun, how]) => `${counted(count, noun)} ${how}`);
  const others = status.reasons.filter(({ code }) => !['comments', 'checkFailed', 'checksRunning', 'noPullRequest'].includes(code));
  return [...title(status, screen), ...screen.facts([stateLine(status, screen), ...facts]), ...reasons({ ...status, reasons: others }, screen)];
}

export function statusText(status: Status, screen: Screen): string[] {
  const { comments, checks, reviewers, moreReviewers, rounds, following, below = [], waivers = [], moreWaivers, ended } = status;
  const { bold, green, red, yellow } = screen.colours;
  const named = (names: string[], more = 0): string => printable(names.join(', ')) + (more > 0 ? ` and ${more} more` : '');
  const row = (label: string, parts: (string | false)[]): string[] =>
    parts.filter((part) => part !== false).flatMap((part, i) => screen.wrap(part, bold((i === 0 ? label : '').padEnd(11))));
  const neutral = (checks.neutral ?? []).map(({ name, title }) => title ? `${name} (${title})` : name);
  const table = [
    ...row('Sign off', [...waivers.map((waiver) => waiverText(waiver, screen)), moreWaivers !== undefined && `and ${moreWaivers} more`]),
    ...row('Comments', [
      comments.unanswered + comments.answered > 0 && `${comments.unanswered} unanswered, ${comments.answered} answered`,
      comments.older !== undefined && `${comments.older} older, with no answer`,
    ]),
    ...row('Checks', [
      checks.failed.length > 0 && `${red('failed:')} ${named(checks.failed, checks.moreFailed)}`,
      checks.inherited !== undefined && `${yellow(`failed on ${printable(status.pr?.base ?? '')} too:`)} ${named(checks.inherited, checks.moreInherited)}`,
      checks.running.length > 0 && `${yellow('running:')} ${named(checks.running, checks.moreRunning)}`,
      neutral.length > 0 && `${yellow('neutral:')} ${named(neutral, checks.moreNeutral)}`,
      checks.absent !== undefined && `${yellow('ran only on the commit before:')} ${named(checks.absent, checks.moreAbsent)}`,
      checks.skipped !== undefined && `${checks.skipped} skipped`,
      checks.passed > 0 && green(`${checks.passed} passed`),
    ]),
    ...row('Reviewers', [reviewers.length > 0 && named(reviewers.map(reviewerText), moreReviewers)]),
    ...row('Rounds', rounds?.count ? roundsText(rounds) : []),
    ...row('Following', [following !== undefined && `${following.rounds} of ${counted(following.maxRounds, 'round')} used`, following?.ticket !== undefined && `ticket ${following.ticket}`]),
    ...row('Followed', [ended !== undefined && `until ${clockTime(ended.at)} (${spoken(ended.why)})`]),
    ...row('Auto-merge', [status.pr?.autoMerge === true && 'on']),
    ...row('Stacked on', [below.length > 0 && below.map((number) => `#${number}`).join(', ')]),
  ];
  return [...title(status, screen), stateLine(status, screen), ...reasons(status, screen), ...table.length > 0 ? ['', ...table] : [], ...purposeText(status.pr ?? {}, screen)];
}

function reviewerText({ login, state, onHead }: Status['reviewers'][number]): string {
  return `${login} (${spoken(state)}${onHead === false ? ' an older commit' : ''})`;
}

function roundsText({ count, findings, lines: { first, now } }: NonNullable<Status['rounds']>): (string | false)[] {
  return [
    `${count}, with ${count > findings.length ? '…, ' : ''}${findings.join(', ')} ${findings.join() === '1' ? 'finding' : 'findings'} by bots`,
    first !== undefined && now !== undefined && `the diff had ${counted(first, 'line')} at the first, and has ${now}`,
  ];
}
