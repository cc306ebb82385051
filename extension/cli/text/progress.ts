// One line on a terminal that says what is awaited, and for how long. It is gone before the result is printed.
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { printable } from '../printable';

const REDRAW_MS = 500;

export class Progress {
  private readonly started = performance.now();
  private readonly timer = setInterval(() => { this.draw(); }, REDRAW_MS).unref();
  private drawnWidth = 0;

  constructor(private readonly stream: NodeJS.WriteStream, private message: string) {}

  say(message: string): void {
    this.message = message;
    this.draw();
  }

  end(): void {
    clearInterval(this.timer);
    if (this.drawnWidth > 0) this.stream.write(`\r${' '.repeat(this.drawnWidth)}\r`);
  }

  private draw(): void {
    const seconds = Math.floor((performance.now() - this.started) / 1000);
    const whole = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')} ${printable(this.message)}`;
    // A carriage return goes back only to the start of the last row.
    const [line = ''] = wrapAnsi(whole, (this.stream.columns || 80) - 1, { hard: true }).split('\n');
    const width = stringWidth(line);
    this.stream.write(`\r${line}${' '.repeat(Math.max(this.drawnWidth - width, 0))}`);
    this.drawnWidth = width;
  }
}
