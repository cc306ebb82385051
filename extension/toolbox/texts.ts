// A result as the text that a model is given.
import type { Result } from '../core/protocol';

/** Copilot Chat writes a part of over 8,192 characters to a file, and gives the model only its path. */
const LONGEST_CHAT_PART = 8000;

/** The JSON, and then the note if there is one. Clients join parts with nothing between them. */
export function textsOf({ value, notes }: Result): string[] {
  return notes.length === 0 ? [JSON.stringify(value)] : [JSON.stringify(value), `\n\n${notes.join('\n')}`];
}

/** Never cuts an emoji in two, as each half would be encoded as U+FFFD on its way. */
export function inChatParts(text: string): string[] {
  const parts = [];
  for (let start = 0, end; start < text.length; start = end) {
    end = start + LONGEST_CHAT_PART;
    if (/[\uD800-\uDBFF]/.test(text.charAt(end - 1))) end--;
    parts.push(text.slice(start, end));
  }
  return parts;
}
