// Helpers for the text of scenarios and results.

export function suggest(prose: string, code: string): string {
  return `${prose}\n\n\`\`\`suggestion\n${code}${code === '' ? '' : '\n'}\`\`\``;
}

interface Placed { file: string; line: number; endLine: number; anchor?: string; body: string }

/** One line for each comment: "a.js:3-4 exact Body". */
export function brief(comments: Placed[]): string[] {
  return comments.map(({ file, line, endLine, anchor, body }) =>
    [file && `${file}:${line}${endLine === line ? '' : `-${endLine}`}`, anchor, body].filter(Boolean).join(' '));
}

/** A fix as most bots give it. Each of `lines` starts with "-", "+" or a space. */
export function withDiff(prose: string, ...lines: string[]): string {
  return [prose, '', '```diff', ...lines, '```'].join('\n');
}
