// Real git repositories in temporary folders.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { runGit } from './small-shell';
import { endProcessesUsing } from './strays';

export type Files = Record<string, string | Buffer>;

/** Fixed, so that commits have the same ids in every run. */
export const GIT_ENV = {
  GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1', // Git for Windows knows this name, but not os.devNull's \\.\nul
  GIT_AUTHOR_NAME: 'test', GIT_AUTHOR_EMAIL: 'test@example.com', GIT_AUTHOR_DATE: '2026-01-01T00:00:00Z',
  GIT_COMMITTER_NAME: 'test', GIT_COMMITTER_EMAIL: 'test@example.com', GIT_COMMITTER_DATE: '2026-01-01T00:00:00Z',
};

const NO_UPKEEP = ['-c', 'maintenance.auto=false', '-c', 'core.fsync=none'];

/** Everything that a test process makes lies under here. */
export const scratch = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'rr-')));
process.once('exit', () => {
  endProcessesUsing(scratch); // a file that appears during the removal would fail it
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

export function temporaryFolder(): string {
  return fs.mkdtempSync(path.join(scratch, 't'));
}

/** Lines that are all different, and long enough to be recognised. */
export function numbered(count: number, name = 'value'): string {
  return Array.from({ length: count }, (_, i) => `const ${name}${i + 1} = compute(${i + 1});\n`).join('');
}

/** Starting processes is most of a test's time, so this starts as few as it can. */
export class Repository {
  constructor(readonly root: string) {}

  /** On the branch `topic`, which has no commit of its own yet, with `origin` on GitHub. */
  static create(files: Files, root = path.join(temporaryFolder(), 'widgets')): Repository {
    fs.mkdirSync(root, { recursive: true });
    const repository = new Repository(root);
    repository.git('init', '-q', '-b', 'main', '--template=');
    fs.mkdirSync(repository.path('.git/hooks'), { recursive: true });
    repository.write({ '.git/info/exclude': '' });
    fs.appendFileSync(repository.path('.git/config'), '[remote "origin"]\n\turl = https://github.com/acme/widgets.git\n\tfetch = +refs/heads/*:refs/remotes/origin/*\n');
    repository.commit(files);
    repository.git('checkout', '-q', '-b', 'topic');
    return repository;
  }

  get head(): string {
    try {
      const branch = /^ref: (.*)/.exec(this.read('.git/HEAD'))?.[1] ?? 'HEAD';
      return this.read(`.git/${branch}`).trim();
    } catch {
      return this.git('rev-parse', 'HEAD'); // a linked worktree, or packed refs
    }
  }

  git(...args: string[]): string {
    return this.gitAt(Date.parse(GIT_ENV.GIT_COMMITTER_DATE), ...args);
  }

  /** Runs git as if at a time, which dates commits and reflogs. */
  gitAt(time: number, ...args: string[]): string {
    const env = { ...process.env, ...GIT_ENV, GIT_COMMITTER_DATE: `${Math.floor(time / 1000)} +0000` };
    return runGit([...NO_UPKEEP, ...args], { cwd: this.root, env }).toString().trim();
  }

  path(file: string): string {
    return path.join(this.root, file);
  }

  read(file: string): string {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  write(files: Files): void {
    for (const [file, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
      fs.writeFileSync(this.path(file), content);
    }
  }

  edit(file: string, change: (text: string) => string): void {
    this.write({ [file]: change(this.read(file)) });
  }

  commit(files: Files = {}): string {
    this.write(files);
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', 'change');
    return this.head;
  }
}
