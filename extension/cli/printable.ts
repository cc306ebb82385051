// Keeps strangers' text from steering a terminal: ESC [2J would clear the screen, and U+202E would show code backwards.

const CONTROLS = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

function escaped(control: string): string {
  return `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Spells out each control character, line ends too. */
export function printable(line: string): string {
  return line.replace(CONTROLS, (control) => control === '\t' ? '    ' : escaped(control));
}

export function printableLines(text: string): string[] {
  return text.split(/\r?\n/).map(printable);
}

/** Parses to the same value. JSON.stringify escapes only the controls below U+0020. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value, undefined, 2).replace(CONTROLS, (control) => control === '\n' ? control : escaped(control));
}
