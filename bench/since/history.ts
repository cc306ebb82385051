// A generated history in real git, in which the author and the base edit the same files anywhere, and so also conflict.
// Each line that its file has only once carries a tag that says who wrote it: o at first, b the base, a the author before the
// review, and n the author since.
import fs from 'node:fs';
import { Repository } from '../../extension/test/support/repository';

const SAMPLES = ['go', 'java', 'python', 'typescript', 'markdown'];
const CONFLICT = /^<{7} .*\n([^]*?)^={7}\n([^]*?)^>{7} .*\n/gm;

export const tagsIn = (text: string): string[] => text.match(/@[oban]\d+/g) ?? [];

export class History {
  readonly repository: Repository;
  /** The tags of all lines that stood in a conflict. */
  readonly inConflict = new Set<string>();
  readonly steps = new Set<string>();
  private tags = 0;

  constructor(private seed: number) {
    this.repository = Repository.create(Object.fromEntries(SAMPLES.map((name) => {
      const lines = fs.readFileSync(`internal/seededits/samples/${name}.txt`, 'utf8').trimEnd().split(/\r?\n/);
      return [name, lines.map((line) => `${line}${lines.indexOf(line) === lines.lastIndexOf(line) ? this.tag('o') : ''}\n`).join('')];
    })));
  }

  tagsAt(commit: string): Set<string> {
    return new Set(tagsIn(this.repository.git('grep', '-h', '@', commit)));
  }

  /** Commits a few edits. Half of the insertions bring untagged lines along, which the file has elsewhere too. */
  edit(by: 'a' | 'b' | 'n'): void {
    const { repository } = this;
    const files = repository.git('ls-files').split('\n');
    for (let edits = 2 + this.random(8); edits > 0; edits--) {
      repository.edit(files[this.random(files.length)] ?? '', (text) => {
        const lines = text.split('\n').slice(0, -1);
        const [at, from] = [this.random(lines.length), this.random(lines.length)];
        const copies = lines.slice(from, from + 1 + this.random(4)).map((line) => line.replace(/ @\w+$/, () => this.tag(by)));
        const rewritten = `${(lines[at] ?? '').replace(/ @\w+$/, '')}${this.tag(by)}`;
        const kind = this.random(4);
        lines.splice(at, [1, 1 + this.random(3), 0, 0][kind] ?? 0, ...[[rewritten], [], copies, [rewritten]][kind] ?? []);
        return lines.map((line) => `${line}\n`).join('');
      });
    }
    const file = files[this.random(files.length)] ?? '';
    const mayRename = SAMPLES.indexOf(file) === (by === 'b' ? 0 : 1); // never both the same one
    if (mayRename && this.random(2) === 0) repository.git('mv', file, `${file}-moved`);
    if (this.random(5) === 0) repository.write({ [`new-${this.tags}`]: Array.from({ length: 8 }, () => `added${this.tag(by)}\n`).join('') });
    repository.commit();
  }

  /** What happens after the review. */
  play(): void {
    const { repository } = this;
    for (let steps = 1 + this.random(4); steps > 0; steps--) {
      const step = ['edit', 'edit', 'merge', 'rebase', 'rebase', 'squash'][this.random(6)] ?? '';
      this.steps.add(step);
      if (step === 'edit') {
        this.edit('n');
      } else if (step === 'squash') {
        repository.git('reset', '-q', '--soft', repository.git('merge-base', 'main', 'HEAD'));
        repository.commit();
      } else {
        this.takeBase(step);
      }
    }
  }

  private takeBase(how: string): void {
    const { repository } = this;
    repository.git('checkout', '-q', 'main');
    this.edit('b');
    repository.git('checkout', '-q', 'topic');
    for (let args = [how, 'main']; ; args = [how, '--continue']) {
      try {
        repository.git('-c', 'core.editor=true', ...args);
        return;
      } catch (error) {
        const files = repository.git('diff', '--name-only', '--diff-filter=U');
        if (!files) throw error;
        for (const file of files.split('\n')) if (fs.existsSync(repository.path(file))) repository.edit(file, (text) => this.resolved(text));
        repository.git('add', '-A');
      }
    }
  }

  /** Takes one side, the other, both, or neither. */
  private resolved(text: string): string {
    this.steps.add('conflict');
    return text.replace(CONFLICT, (block, first: string, second: string) => {
      for (const tag of tagsIn(block)) this.inConflict.add(tag);
      const notInFirst = second.split(/(?<=\n)/).filter((line) => tagsIn(line).every((tag) => !tagsIn(first).includes(tag))).join('');
      return [first, second, first + notInFirst, `resolved${this.tag('n')}\n`][this.random(4)] ?? '';
    });
  }

  private tag(by: string): string {
    return ` @${by}${++this.tags}`;
  }

  private random(limit: number): number {
    this.seed = this.seed * 48271 % 2147483647;
    return Math.floor(this.seed / 7) % Math.max(limit, 1);
  }
}
