// Generated histories of a pull request in real git, in which it is known who wrote each line.
import fs from 'node:fs';
import { Repository } from '../../extension/test/support/repository';

export type Origin = 'original' | 'fix' | 'outside';
export interface Line { text: string; origin: Origin }

/** The branch edits some parts of a file and the base others. A few lines between them stay, so that git finds no conflict. */
interface Part { owner: 'branch' | 'base' | 'nobody'; lines: Line[]; onBase: Line[] }
interface File { name: string; baseName?: string; parts: Part[] }

const SAMPLES = ['go', 'java', 'python', 'typescript', 'markdown'];
const TURNS = [['branch', 16], ['nobody', 4], ['base', 8], ['nobody', 4]] as const;

const sample = (language: string): string[] => fs.readFileSync(`internal/seededits/samples/${language}.txt`, 'utf8').trimEnd().split(/\r?\n/);
const textOf = (lines: Line[]): string => lines.map(({ text }) => `${text}\n`).join('');

function partsOf(texts: string[]): Part[] {
  const parts: Part[] = [];
  for (let turn = 0; texts.length > 0; turn++) {
    const [owner, length] = TURNS[turn % TURNS.length] ?? TURNS[0];
    const lines = texts.splice(0, length).map((text): Line => ({ text, origin: 'outside' }));
    parts.push({ owner, lines, onBase: [...lines] });
  }
  return parts;
}

function editsIn(before: Line[], after: Line[], offset: number): number[] {
  if (textOf(before) === textOf(after)) return [];
  const gone = before.flatMap((line, i) => after.includes(line) ? [] : offset + i + 1);
  const inserted = after.flatMap((line, i) => {
    const last = after.slice(0, i).findLast((other) => before.includes(other));
    return before.includes(line) ? [] : offset + (last ? before.indexOf(last) + 1 : 0) + 0.5;
  });
  return [...gone, ...inserted];
}

export class History {
  readonly repository: Repository;
  base: string;
  hasRebased = false;
  private readonly files: File[] = SAMPLES.map((name) => ({ name, baseName: name, parts: partsOf(sample(name)) }));
  private words = 0;

  constructor(private seed: number) {
    this.repository = Repository.create(Object.fromEntries(this.today().map(([name, lines]) => [name, textOf(lines)])));
    this.base = this.repository.head;
  }

  /** Each file's name and lines on the branch. */
  today(): [string, Line[]][] {
    return this.files.map(({ name, parts }) => [name, parts.flatMap(({ lines }) => lines)]);
  }

/** Commits edits, merges of the base and rebases at random. */
  play(): void {
    for (let steps = 2 + this.random(5); steps > 0; steps--) {
      const step = this.random(5);
      if (step < 3) this.editBranch('fix');
      else this.takeBase(step === 3 ? 'merge' : 'rebase');
    }
  }

  /** Gives a function that says later which lines of each of today's files the branch has edited. An insertion is between two. */
  watchEdits(): () => Map<string, { edited: number[]; isRenamed: boolean }> {
    const then = this.files.map((file) => ({ file, name: file.name, parts: file.parts.map(({ lines }) => [...lines]) }));
    return () => new Map(then.map(({ file, name, parts }) => {
      const edited = file.parts.flatMap(({ owner, lines }, i) => owner === 'branch' ? editsIn(parts[i] ?? [], lines, parts.slice(0, i).flat().length) : []);
      return [name, { edited, isRenamed: file.name !== name }];
    }));
  }

  /** Whether git's diff of the pull request has this line. It lacks one that was deleted and then written back as it was. */
  isInDiff(file: string, line: number): boolean {
    const diff = this.repository.git('diff', '-M', '-U0', this.base, 'HEAD').split(/^diff --git /m).find((part) => part.includes(`\n+++ b/${file}\n`)) ?? '';
    return [...diff.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))? @@/gm)].some(([, start, count = '1']) => line >= Number(start) && line < Number(start) + Number(count));
  }

  /** A whole number below `limit`. The same seed gives the same ones. */
  random(limit: number): number {
    this.seed = this.seed * 48271 % 2147483647;
    return Math.floor(this.seed / 7) % limit;
  }

  /** Commits edits to every file, and sometimes a new file or a rename. */
  editBranch(origin: Origin): void {
    for (const { parts } of this.files) {
      for (const part of parts) if (part.owner === 'branch' && this.random(2) === 0) this.edit(part.lines, origin);
    }
    if (origin === 'fix' && this.random(4) === 0) {
      const file = this.pick(this.files);
      this.repository.git('mv', file.name, `${file.name}-moved`);
      file.name += '-moved';
    }
    if (this.random(2) === 0) {
      const lines = sample(this.pick(SAMPLES)).slice(0, 20).map((text) => ({ text: this.reworded(text), origin }));
      this.files.push({ name: `new${this.files.length}`, parts: [{ owner: 'branch', lines, onBase: [] }] });
    }
    this.repository.commit(Object.fromEntries(this.today().map(([name, lines]) => [name, textOf(lines)])));
  }

  /** Commits edits to the base, and brings them into the branch. */
  takeBase(how: 'merge' | 'rebase'): void {
    const { repository } = this;
    repository.git('checkout', '-q', 'main');
    for (const { baseName, parts } of this.files) {
      for (const part of parts.filter(({ owner }) => owner === 'base')) {
        if (this.random(2) === 0) this.edit(part.onBase, 'outside');
        part.lines = [...part.onBase];
      }
      if (baseName) repository.write({ [baseName]: textOf(parts.flatMap(({ onBase }) => onBase)) });
    }
    this.base = repository.commit();
    repository.git('checkout', '-q', 'topic');
    repository.git(how, '-q', ...how === 'merge' ? ['--no-edit'] : [], 'main');
    this.hasRebased ||= how === 'rebase';
    if (this.today().some(([name, lines]) => repository.read(name) !== textOf(lines))) throw new Error('git merged otherwise than the model');
  }

  private pick<T>(all: T[]): T {
    return all[this.random(all.length)] as T;
  }

  private reworded(text: string): string {
    return text.replace(/[A-Za-z]{3,}(?=[^A-Za-z]*$)/, (word) => `${word}${++this.words}`);
  }

  /** Rewrites a line, deletes some, or inserts some. Half of those that it inserts are exact copies of lines nearby. */
  private edit(lines: Line[], origin: Origin): void {
    const at = this.random(lines.length);
    const from = this.random(lines.length);
    const copies = lines.slice(from, from + 1 + this.random(4)).map(({ text }) => text);
    const { text = '' } = lines[at] ?? {};
    const kind = this.random(5);
    if (kind < 2 && /[A-Za-z]{3}/.test(text)) lines[at] = { text: this.reworded(text), origin };
    else if (kind === 2 && lines.length > 6) lines.splice(at, 1 + this.random(2));
    else lines.splice(at, 0, ...copies.map((copy) => ({ text: kind === 3 ? copy : this.reworded(copy), origin })));
  }
}
