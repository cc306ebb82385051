// Each tool's result as lines for people.
import type { ApplyOutcome, InboxRow, Report, ResolveOutcome, ReviewResult, Status, Waiver } from '../../core/results';
import { printable } from '../printable';
import { CHANGES, colourOf, type Comment, CommentText } from './comments';
import { inboxText } from './inbox';
import { markdownLines } from './markdown';
import { reportText } from './report';
import { Screen } from './screen';
import { headingText, statusText, title, waiverText } from './status';
import { spoken } from './words';

export type Outcome = ApplyOutcome & Partial<ResolveOutcome>;

const SEVERITIES = ['critical', 'major', 'minor', 'nit'];

export class Renderer {
  private readonly screen: Screen;
  private readonly text: CommentText;

  constructor(stream: NodeJS.WriteStream) {
    this.screen = Screen.of(stream);
    this.text = new CommentText(this.screen, Date.now());
  }

  /** A `status` that is a string says why there is none. */
  listing(comments: Comment[], hasFailed: boolean, status?: Status | string): string[] {
    const { screen } = this;
    const { red, yellow } = screen.colours;
    const heading = typeof status === 'string'
      ? screen.wrap(yellow(printable(`The pull request's state could not be read (${status}); try \`review-reader status\`.`)))
      : status && headingText(status, screen);
    const ending = hasFailed ? screen.wrap(red('A source failed, so comments may be missing.')) : comments.length === 0 ? ['No comments to show.'] : [];
    return paragraphs([...heading ?? [], ...this.severities(comments)], this.text.byFile(comments), ending);
  }

  status(status: Status): string[] {
    return statusText(status, this.screen);
  }

  report(report: Report): string[] {
    return reportText(report, this.screen);
  }

  inbox(rows: InboxRow[] | null): string[] {
    return inboxText(rows, this.screen);
  }

  waivers({ pr }: Status, waivers: Waiver[]): string[] {
    return paragraphs(title({ pr }, this.screen), waivers.flatMap((waiver) => this.screen.wrap(waiverText(waiver, this.screen), '  • ')));
  }

  markdown(source: string): string[] {
    return markdownLines(source, this.screen, '');
  }

  review({ success, status, message, error, comments = [] }: ReviewResult): string[] {
    const said = [error, message].filter(Boolean).join(' ') || spoken(status);
    return paragraphs(this.screen.wrap(printable(said), this.mark(success)), this.text.byFile(comments));
  }

  outcomes(outcomes: Outcome[]): string[] {
    const { screen, text } = this;
    return outcomes.flatMap(({ id, success, status, replied, file, change, older, message, comment }) => {
      const what = replied && status !== 'replied' ? `replied, ${spoken(status)}` : spoken(status);
      return [
        ...screen.wrap(printable(`${id || (older ? 'older comments' : 'plain comment')} ${what}${file ? ` (${file})` : ''}${change ? ` (${CHANGES[change.where]})` : ''}`), this.mark(success)),
        ...message ? screen.wrap(printable(message), '  ') : [],
        ...comment ? text.one(comment) : [],
      ];
    });
  }

  notes(lines: string[]): string[] {
    return ['', ...lines.flatMap((line) => this.screen.wrap(this.screen.colours.yellow(line)))];
  }

  private mark(isSuccess: boolean): string {
    return isSuccess ? this.screen.colours.green('✓ ') : this.screen.colours.red('✗ ');
  }

  private severities(comments: Comment[]): string[] {
    const countOf = (level?: string): number => comments.filter(({ severity }) => severity === level).length;
    const stated = SEVERITIES.filter(countOf).map((level) => colourOf(level, this.screen)(`${countOf(level)} ${level}`));
    return stated.length === 0 ? [] : this.screen.facts([...stated, countOf() > 0 && `${countOf()} with no severity`]);
  }
}

function paragraphs(...parts: string[][]): string[] {
  return parts.filter((lines) => lines.length > 0).flatMap((lines, i) => i === 0 ? lines : ['', ...lines]);
}
