// Comments for people. The core counts a returned comment as read, so nothing that it says may be left out here.
import type { BriefComment, Comment as WholeComment, Reply } from '../../core/results';
import { printable, printableLines } from '../printable';
import { diffLine, markdownLines } from './markdown';
import { type Fact, indented, type Screen } from './screen';
import { age, spoken } from './words';

/** An entry of an index has a `summary` in place of the `body`. */
export type Comment = Omit<BriefComment, 'summary'> & Partial<WholeComment & BriefComment>;

const ANCHORS = { exact: '', changed: 'code changed since', deleted: 'code deleted since', unknown: 'line not certain' };

const ORIGINS = { original: 'in the original change', fix: 'in a later fix', outside: 'outside the change' };

export const CHANGES = { atLines: 'changed at its lines', inFile: 'changed in its file', elsewhere: 'changed elsewhere', none: 'no change' };

export function colourOf(severity: string, { colours }: Screen): (words: string) => string {
  return severity === 'critical' || severity === 'major' ? colours.red : colours.yellow;
}

export class CommentText {
  constructor(private readonly screen: Screen, private readonly now: number) {}

  /** The core has sorted them by file, with general comments last. */
  byFile(comments: Comment[]): string[] {
    const { bold, underline } = this.screen.colours;
    return comments.flatMap((comment, i) => {
      const group = groupOf(comment);
      const before = comments[i - 1];
      const heading = before && groupOf(before) === group ? [] : [bold(underline(printable(group)))];
      const gap = before && (heading.length > 0 || comment.summary === undefined) ? [''] : [];
      return [...gap, ...heading, ...this.one(comment)];
    });
  }

  one(comment: Comment): string[] {
    const { screen } = this;
    const { red, yellow } = screen.colours;
    const indent = '    ';
    const reply = (byline: Fact[], body = ''): string[] =>
      [...screen.facts(byline, `${indent}${screen.colours.dim('↳')} `), ...markdownLines(body, screen, `${indent}  `)];
    const { earlier, lastReply } = comment;
    const text = comment.summary ?? comment.body;
    return [
      ...screen.facts(this.headline(comment), '  '),
      ...text ? markdownLines(text, screen, indent) : [],
      ...indented(this.code(comment), indent),
      ...indented(this.linesNow(comment), indent),
      ...earlier ? reply([yellow(printable(`answered before, in ${earlier.id}`)), earlier.untrusted && red('untrusted')], earlier.reply) : [],
      ...(comment.also ?? []).flatMap((twin) => twin.body ? reply([...this.byline(twin), 'in other words'], twin.body) : []),
      ...(comment.replies ?? []).flatMap((post) => reply(this.byline(post), post.body)),
      ...lastReply ? reply(this.byline(lastReply), lastReply.summary) : [],
      ...comment.check && comment.link ? [indent + screen.colours.dim(printable(comment.link))] : [],
    ];
  }

  private headline(comment: Comment): Fact[] {
    const { cyan, dim, green, red, yellow } = this.screen.colours;
    const { id, file, line, endLine, severity, verdict, anchor, also, check, checks } = comment;
    return [
      file && cyan(printable(line > 0 ? `${file}:${line}` : file)) + (endLine > line ? dim(` to ${endLine}`) : ''),
      ...check ? [red(printable((checks ?? [check]).join(', ')))] : this.byline(comment),
      severity && colourOf(severity, this.screen)(severity),
      verdict && (verdict === 'approved' ? green : red)(spoken(verdict)),
      anchor && ANCHORS[anchor] && yellow(ANCHORS[anchor]),
      comment.origin && ORIGINS[comment.origin],
      comment.change && comment.change.where !== 'none' && CHANGES[comment.change.where],
      comment.fixLost && red('its fix was lost'),
      comment.hasSuggestion && 'has a suggestion',
      comment.hasPatch && 'has a patch',
      comment.applied && comment.suggestion === undefined && green('patch applied'),
      comment.older && dim('older'),
      comment.answered && green('answered'),
      comment.resolved && green('resolved'),
      also && dim(printable(`also by ${[...new Set(also.map(({ author }) => author))].join(', ')}`)),
      dim(printable(id)),
    ];
  }

  private byline({ author, createdAt, untrusted }: Omit<Reply, 'body'>): Fact[] {
    const { bold, dim, red } = this.screen.colours;
    return [bold(printable(author)), untrusted && red('untrusted'), createdAt && dim(age(createdAt, this.now))];
  }

  private linesNow({ now, line, endLine }: Comment): string[] {
    if (!now) return [];
    const { dim } = this.screen.colours;
    const lines = printableLines(now.text);
    const width = String(now.line + lines.length - 1).length;
    return [dim('The code now:'), ...lines.map((text, i) => {
      const numbered = `${String(now.line + i).padStart(width)} │ ${text}`;
      return now.line + i >= line && now.line + i <= endLine ? numbered : dim(numbered);
    })];
  }

  private code({ suggestion, suggestedBy, code, difference, applied }: Comment): string[] {
    const { dim } = this.screen.colours;
    if (!difference && suggestion === undefined) return code === undefined ? [] : [dim('The reviewer saw:'), ...printableLines(code).map((line) => dim(`│ ${line}`))];
    const what = suggestedBy ? printable(`Suggestion from the reply by ${suggestedBy}`) : 'Suggestion';
    const title = suggestion === undefined ? 'Changed since the review:'
      : applied ? `${what}, already applied:` : suggestion === '' ? `${what}, to delete the lines:` : `${what}:`;
    return [dim(title), ...(difference ? printableLines(difference) : []).map((line) => diffLine(line, this.screen))];
  }
}

function groupOf({ file, id }: Comment): string {
  return file || (id.startsWith('checks:') ? 'Failed checks' : 'General comments');
}
