// Colour and width, and Markdown laid out within them.
import picocolors from 'picocolors';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { printableLines } from '../printable';

/** Longer lines are hard to read, however wide the window is. */
const WIDEST = 120;
const NARROWEST = 20;

const OPENING_FENCE = /^[\s>]*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?!.*`)|~{3,})/;
const CLOSING_FENCE = /^[\s>]*(`{3,}|~{3,})\s*$/;
const LIST_OR_QUOTE = /^ *(?:> ?)*(?:(?:[-*+]|\d+[.)]) +)?/;

function hasColour(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY === true && TERM !== 'dumb';
}

export type Fact = string | false | undefined;

export function indented(lines: string[], by = '  '): string[] {
  return lines.map((line) => line && by + line);
}

export class Screen {
  readonly colours: ReturnType<typeof picocolors.createColors>;
  private readonly width: number;

  constructor(stream: NodeJS.WriteStream) {
    this.colours = picocolors.createColors(hasColour(stream));
    this.width = Math.min(stream.columns || Number(process.env.COLUMNS) || 80, WIDEST);
  }

  /** Wraps a line that is already printable. `first` starts the first row, and `rest` each of the others. */
  wrap(line: string, first = '', rest = ' '.repeat(stringWidth(first))): string[] {
    const room = Math.max(this.width - stringWidth(first), NARROWEST);
    // Japanese has no spaces to break at, but a broken URL or path could not be clicked.
    const rows = stringWidth(line) <= room ? [line] : wrapAnsi(line, room, { hard: !/\w\/\w|\w:\d/.test(line) }).split('\n');
    return rows.map((row, i) => ((i === 0 ? first : rest) + row).trimEnd());
  }

  /** Lists printable facts, and breaks rows only between them. */
  facts(facts: Fact[], first = ''): string[] {
    const rows: string[] = [];
    for (const fact of facts.filter((given): given is string => Boolean(given))) {
      const longer = `${rows.at(-1) ?? ''}${this.colours.dim(' · ')}${fact}`;
      if (rows.length > 0 && stringWidth(first + longer) <= this.width) rows[rows.length - 1] = longer;
      else rows.push(fact);
    }
    return rows.flatMap((row, i) => this.wrap(row, i === 0 ? first : ' '.repeat(stringWidth(first))));
  }

  /** Shows all of a text. Prose is wrapped; code and tables are not. */
  markdown(text: string, indent: string): string[] {
    let fence = '';
    return printableLines(text.trimEnd()).flatMap((line) => {
      const [, mark = ''] = (fence ? CLOSING_FENCE : OPENING_FENCE).exec(line) ?? [];
      if (mark && mark.startsWith(fence)) {
        fence = fence ? '' : mark;
        return [indent + this.colours.dim(line)];
      }
      if (fence || /^( {4}| *\|)/.test(line)) return indented([line], indent);
      const [marker = ''] = LIST_OR_QUOTE.exec(line) ?? [];
      return this.wrap(this.emphasised(line.slice(marker.length)), indent + marker, indent + marker.replace(/[^>]/g, ' '));
    });
  }

  private emphasised(line: string): string {
    const { isColorSupported, bold, cyan } = this.colours;
    if (!isColorSupported) return line;
    return line.replace(/`[^`]+`|(?<!\S)\*\*(\w[^*`]*)\*\*/g, (whole, strong?: string) => strong ? bold(strong) : cyan(whole));
  }
}
