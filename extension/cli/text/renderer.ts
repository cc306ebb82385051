// Each tool's result as lines for people. This folder is loaded only when there is a person to read it.
import type { Door } from '../../toolbox/toolbox';
import { printable } from '../printable';
import type { Comment, Outcome, Review, Status } from '../results';
import { CommentText } from './comments';
import { replacedLines } from './replaced';
import { Screen } from './screen';
import { headingText, statusText } from './status';
import { spoken } from './words';

export class Renderer {
  private readonly screen: Screen;

  constructor(stream: NodeJS.WriteStream, private readonly door: Door) {
    this.screen = new Screen(stream);
  }

  /** A `status` that is a string says why there is none. */
  async listing(comments: Comment[], hasFailed: boolean, status?: Status | string): Promise<string[]> {
    const { screen } = this;
    const { red, yellow } = screen.colours;
    const heading = typeof status === 'string'
      ? screen.wrap(yellow(printable(`The pull request's state could not be read (${status}); try \`review-reader status\`.`)))
      : status && headingText(status, screen);
    const ending = hasFailed ? screen.wrap(red('A source failed, so comments may be missing.')) : comments.length === 0 ? ['No comments to show.'] : [];
    return paragraphs(heading ?? [], (await this.textOf(comments)).byFile(comments), ending);
  }

  status(status: Status): string[] {
    return statusText(status, this.screen);
  }

  async review({ success, status, message, error, comments = [] }: Review): Promise<string[]> {
    const said = [error, message].filter(Boolean).join(' ') || spoken(status);
    return paragraphs(this.screen.wrap(printable(said), this.mark(success)), (await this.textOf(comments)).byFile(comments));
  }

  async outcomes(outcomes: Outcome[]): Promise<string[]> {
    const { screen } = this;
    const text = await this.textOf(outcomes.flatMap(({ comment }) => comment ?? []));
    return outcomes.flatMap(({ id, success, status, replied, file, message, comment }) => {
      const what = replied && status !== 'replied' ? `replied, ${spoken(status)}` : spoken(status);
      return [
        ...screen.wrap(printable(`${id || 'plain comment'} ${what}${file ? ` (${file})` : ''}`), this.mark(success)),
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

  private async textOf(comments: Comment[]): Promise<CommentText> {
    return new CommentText(this.screen, await replacedLines(comments, this.door), Date.now());
  }
}

function paragraphs(...parts: string[][]): string[] {
  return parts.filter((lines) => lines.length > 0).flatMap((lines, i) => i === 0 ? lines : ['', ...lines]);
}
