// A hook is a line for a shell. It must end with 0 and print nothing even if its program is gone, or Gemini CLI never ends a turn.

export interface Shell {
  before: string;
  after: string;
  /** Has VS Code's own program act as Node. */
  asNode: string;
  quote: (word: string, index: number) => string;
}

const isBare = (word: string): boolean => /^[\w/.:@+-]+$/.test(word);

export const SHELLS = {
  posix: {
    before: '', after: ' 2>/dev/null || true', asNode: 'ELECTRON_RUN_AS_NODE=1 ',
    quote: (word) => isBare(word) ? word : `'${word.replaceAll("'", "'\\''")}'`,
  },
  // Only the pipe makes it wait for a program that has windows, as VS Code's has.
  powerShell: {
    before: 'try { & ', after: ' 2>$null | Write-Output } catch {}; exit 0', asNode: '$env:ELECTRON_RUN_AS_NODE=1; ',
    quote: (word) => isBare(word) ? word : `'${word.replaceAll("'", "''")}'`,
  },
  // cmd, PowerShell and bash agree only on a bare program and on double quotes. cmd hands the ending to the hook, which ignores it.
  anyOnWindows: {
    before: '', after: ' ; exit 0', asNode: '',
    quote: (word, index) => index === 0 ? 'node' : isBare(word) ? word : `"${word.replaceAll('\\', '/')}"`,
  },
} satisfies Record<string, Shell>;

export function shellFor(usesPowerShell: boolean): Shell {
  if (process.platform !== 'win32') return SHELLS.posix;
  return usesPowerShell ? SHELLS.powerShell : SHELLS.anyOnWindows;
}

export function lineOf(words: string[], shell: Shell, isEditor = false): string {
  return (isEditor ? shell.asNode : '') + shell.before + words.map(shell.quote).join(' ') + shell.after;
}

const WORD = /(?:'[^']*'|"[^"$`]*"|\\'|[\w/.:@+,=-])+/g;

/** Reads back a line, with or without its ending. It gives nothing for one in which the shell does more than start a program. */
export function wordsOf(line: string, { before, after, asNode }: Shell): string[] | undefined {
  let inner = line.endsWith(after) ? line.slice(0, -after.length) : line;
  for (const start of [asNode, before]) if (inner.startsWith(start)) inner = inner.slice(start.length);
  if (inner.replace(WORD, '').trim() !== '') return undefined;
  const unquote = (word: string): string => word.replace(/'((?:[^']|'')*)'|"([^"]*)"|\\(')/g, (_, single?: string, double?: string, escaped?: string) =>
    single?.replaceAll("''", "'") ?? double ?? escaped ?? '');
  return inner.match(WORD)?.map(unquote);
}
