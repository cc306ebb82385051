// Colour and width.
import picocolors from 'picocolors';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';

/** Longer lines are hard to read, however wide the window is. */
const WIDEST = 120;
const NARROWEST = 20;

function hasColour(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY === true && TERM !== 'dumb';
}

export type Fact = string | false | undefined;

export function indented(lines: string[], by = '  '): string[] {
  return lines.map((line) => line && by + line);
}

/** Cuts or fills printable text to so many columns. */
export function fitted(text: string, columns: number): string {
  const shown = stringWidth(text) <= columns ? text : `${wrapAnsi(text, columns - 1, { hard: true, wordWrap: false }).split('\n')[0] ?? ''}…`;
  return shown + ' '.repeat(Math.max(columns - stringWidth(shown), 0));
}

export class Screen {
  readonly colours: ReturnType<typeof picocolors.createColors>;

  constructor(readonly width: number, isColoured = false) {
    this.colours = picocolors.createColors(isColoured);
  }

  static of(stream: NodeJS.WriteStream): Screen {
    return new Screen(Math.min(stream.columns || Number(process.env.COLUMNS) || 80, WIDEST), hasColour(stream));
  }

  /** Wraps a line that is already printable. `first` starts the first row, and `rest` each of the others. */
  wrap(line: string, first = '', rest = ' '.repeat(stringWidth(first))): string[] {
    return this.wrapWithin(line, stringWidth(first)).map((row, i) => ((i === 0 ? first : rest) + row).trimEnd());
  }

  /** `margin` is the width of what will stand before each row. */
  wrapWithin(line: string, margin: number): string[] {
    const room = Math.max(this.width - margin, NARROWEST);
    // Japanese has no spaces to break at, but a broken URL or path could not be clicked.
    return stringWidth(line) <= room ? [line] : wrapAnsi(line, room, { hard: !/\w\/\w|\w:\d/.test(line) }).split('\n');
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
}
