// Puts a question to the person at the terminal.
import { createInterface } from 'node:readline';

/** Anything but yes is no, and so is the end of the input. */
export async function ask(shown: string[], question: string, signal: AbortSignal): Promise<boolean> {
  process.stderr.write(`${shown.join('\n')}\n\n${question} [y/N] `);
  // Outside raw mode, Ctrl-C stays a signal.
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  const answer = await new Promise<string>((resolve) => { lines.once('line', resolve).once('close', () => { resolve(''); }); });
  lines.close();
  signal.throwIfAborted();
  return /^y(es)?$/i.test(answer.trim());
}
