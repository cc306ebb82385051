// A result or an error as the text that a model is given.
import type { Result } from '../core/protocol';

const LONGEST_ERROR = 1500;

/** The JSON, and then the note if there is one. Some clients join parts with nothing between them. */
export function textsOf({ value, notes }: Result): string[] {
  return notes.length === 0 ? [JSON.stringify(value)] : [JSON.stringify(value), `\n\n${notes.join('\n')}`];
}

/** An error can quote its input, such as a field's name, at any length. */
export function errorText(message: string): string {
  return message.length > LONGEST_ERROR ? `${message.slice(0, LONGEST_ERROR)}…` : message;
}
