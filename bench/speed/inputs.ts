// Generated code and comments, the same in every run.
import { suggest } from '../../extension/test/support/text';

const WORDS = 'user order total cache index buffer client result config event queue token limit price state value parse send load check'.split(' ');

export function sourceLines(count: number, seed: number): string[] {
  const word = (): string => WORDS[(seed = seed * 48271 % 2147483647) % WORDS.length] ?? '';
  return Array.from({ length: count }, (_, i) =>
    [`function ${word()}${i}(${word()}, ${word()}) {`, '}', ''][(i + 2) % 12 < 3 ? (i + 3) % 12 % 3 : 3] ?? `  const ${word()}${seed % 997} = ${word()}.${word()}(${word()}, ${i});`);
}

/** Inserts, deletes and changes lines in rotation, evenly spread. */
export function edited(lines: string[], edits: number): string[] {
  const gap = Math.floor(lines.length / edits);
  return lines.flatMap((line, i) => i % gap !== 3 ? [line] : [[`  // note ${i}`, line], [], [`${line} // checked`]][Math.floor(i / gap) % 3] ?? []);
}

export function commentBody(i: number): string {
  const prose = `Point ${i}: \`${WORDS[i % WORDS.length]}\` can be undefined here when the request fails, so the call on the next line throws. Please check it first, or return early and let the caller decide.`;
  return i % 3 === 0 ? suggest(prose, `  if (!result${i}) return undefined;`) : prose;
}
