// Puts the toolbox's question to the person at the terminal.
import { createInterface } from 'node:readline';
import type { Question } from '../../toolbox/toolbox';
import { markdownLines } from './markdown';
import { Screen } from './screen';

/** Anything but yes is no, and so is the end of the input. */
export async function ask({ title, markdown, fenced = markdown }: Question, signal: AbortSignal): Promise<boolean> {
  process.stderr.write(`${markdownLines(fenced, new Screen(process.stderr), '').join('\n')}\n\n${title} [y/N] `);
  // Outside raw mode, Ctrl-C stays a signal.
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  const answer = await new Promise<string>((resolve) => { lines.once('line', resolve).once('close', () => { resolve(''); }); });
  lines.close();
  signal.throwIfAborted();
  return /^y(es)?$/i.test(answer.trim());
}
