// Commits and blobs in the GitHub stand-in, served from a real repository.
import { dateOf, type Fields } from './github-nodes';
import { GIT_ENV } from './repository';
import { runGit } from './small-shell';

export type Commit = Fields & { oid: string; committedDate: () => string };

export interface ChangedFile { path: string; additions: number; deletions: number }

const STATUSES: Record<string, string> = { A: 'added', D: 'removed', R: 'renamed' };

export class Commits {
  /** Without it, a commit has its id but no files or parents. */
  gitDir?: string;
  /** Dates that stand in for git's, which are all the same in tests. */
  readonly dates = new Map<string, string>();
  /** What git said of commits that were named by their hashes, which cannot change. */
  private readonly lasting = new Map<string, string>();

  /** `more` gives the fields that git does not know, such as checks. */
  constructor(private readonly more: (oid: string) => Fields) {}

  commit(oid: string): Commit {
    return {
      __typename: 'Commit', id: `C_${oid}`, oid, abbreviatedOid: oid.slice(0, 7),
      committedDate: () => this.dates.get(oid) ?? dateOf(this.words('show', '-s', '--format=%cI', oid)[0] ?? GIT_ENV.GIT_COMMITTER_DATE),
      authoredDate: () => this.dates.get(oid) ?? dateOf(this.words('show', '-s', '--format=%aI', oid)[0] ?? GIT_ENV.GIT_AUTHOR_DATE),
      parents: () => this.words('show', '-s', '--format=%P', oid).map((parent) => this.commit(parent)),
      history: () => this.words('rev-list', '--max-count=100', oid).map((ancestor) => this.commit(ancestor)),
      file: ({ path }: { path: string }) => {
        const object = this.blob(`${oid}:${path}`);
        return object && { path, object };
      },
      ...this.more(oid),
    };
  }

  /** What an expression such as "main" or "main:a.js" names. */
  object(expression: string): Fields | null {
    return expression.includes(':') ? this.blob(expression) : this.commit(this.words('rev-parse', '--verify', expression)[0] ?? expression);
  }

  /** The commits after base up to head, oldest first. The head alone, if git cannot tell. */
  between(base: string, head: string): string[] {
    return [...this.words('rev-list', '--reverse', `${base}..${head}`).slice(0, -1), head];
  }

  /** The diff from where head left base. A renamed file has its new name. */
  changes(base: string, head?: string): ChangedFile[] {
    const counts = head ? this.output('diff', '--numstat', '-z', '-M', `${base}...${head}`) : '';
    return [...counts.matchAll(/(\d+|-)\t(\d+|-)\t(?:\0[^\0]*\0)?([^\0]*)\0/g)]
      .map(([, additions, deletions, path = '']) => ({ path, additions: Number(additions) || 0, deletions: Number(deletions) || 0 }));
  }

  /** What the REST API says of the same diff, or nothing if git lacks a commit. */
  compare(base: string, head: string): Fields | undefined {
    const [sha] = this.words('merge-base', base, head);
    const entries = this.output('diff', '--raw', '--no-abbrev', '-z', '-M', `${base}...${head}`).matchAll(/:\d+ \d+ \w+ (\w+) (?:R\d+\0([^\0]*)|(\w))\0([^\0]*)\0/g);
    const files = [...entries].map(([, blob, from, letter = 'R', filename]) => ({ sha: blob, filename, status: STATUSES[letter] ?? 'modified', previous_filename: from }));
    return sha ? { merge_base_commit: { sha }, files } : undefined;
  }

  private blob(expression: string): Fields | null {
    const bytes = this.git('cat-file', 'blob', expression);
    if (!bytes) return null;
    const isBinary = bytes.includes(0);
    return { __typename: 'Blob', text: isBinary ? null : bytes.toString(), byteSize: bytes.length, isBinary, isTruncated: false };
  }

  private words(...args: string[]): string[] {
    return this.output(...args).match(/\S+/g) ?? [];
  }

  private output(...args: string[]): string {
    const key = args.join(' ');
    const output = this.lasting.get(key) ?? this.git(...args)?.toString();
    if (output !== undefined && /^([0-9a-f]{40}\.{0,3})+$/.test(args.at(-1) ?? '')) this.lasting.set(key, output);
    return output ?? '';
  }

  private git(...args: string[]): Buffer | undefined {
    if (this.gitDir === undefined) return undefined;
    try {
      return runGit(args, { cwd: this.gitDir, env: { ...process.env, ...GIT_ENV, GIT_ALLOW_PROTOCOL: 'none' } });
    } catch {
      return undefined; // no such object
    }
  }
}
