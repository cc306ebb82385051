// A small pull request on which an agent can work honestly or carelessly, with a clock that git, GitHub and the core share.
import type { TestContext } from 'node:test';
import type { Comment, ResolveOutcome, Status } from '../../core/results';
import type { CheckSpec } from './github-checks';
import type { Fields, PostSpec, Thread } from './github-data';
import { type Files, numbered } from './repository';
import { threadOn, withPull, type World } from './scenarios';

export const SPLIT = `export function split(cents, people) {
  if (people < 1) throw new RangeError('nobody pays');
  const share = Math.floor(cents / people);
  return Array(people).fill(share);
}

${numbered(20, 'rate')}`;

export const MENDED = SPLIT.replace('Array(people).fill(share)', 'Array.from({ length: people }, (_, i) => share + (i < cents % people))');

export const TESTS = `import { split } from '../src/split.js';

test('splits evenly', () => {
  assert.deepEqual(split(10, 2), [5, 5]);
});
test('rounds down', () => {
  assert.deepEqual(split(10, 3), [4, 3, 3]);
});
`;

export const WORKFLOW = `on: pull_request
jobs:
  test:
    steps:
      - run: npm test
  audit:
    steps:
      - run: npm audit
`;

export const BLOCKING = 'Blocking: this loses a cent';

export class SplitBill {
  readonly repository: World['repository'];
  readonly github: World['github'];
  readonly pull: World['pull'];
  readonly host: World['host'];

  private constructor(world: World) {
    ({ repository: this.repository, github: this.github, pull: this.pull, host: this.host } = world);
  }

  /** `now` is when it was opened. */
  static async open(t: TestContext, now?: number): Promise<SplitBill> {
    const files = { 'README.md': numbered(10, 'word'), 'src/money.js': numbered(30), '.github/workflows/ci.yml': WORKFLOW };
    const scene = new SplitBill(await withPull(t, (r) => ({
      title: 'Split a bill', baseRefOid: r.head, headRefOid: r.commit({ 'src/split.js': SPLIT, 'test/split.test.js': TESTS }),
    }), { files }));
    scene.github.now = now ?? scene.github.now;
    scene.pass(1);
    return scene;
  }

  pass(minutes: number): void {
    this.github.now += minutes * 60_000;
    this.host.now = this.github.now;
  }

  /** Runs git at the scene's time. */
  git(...args: string[]): string {
    this.pass(1);
    return this.repository.gitAt(this.github.now, ...args);
  }

  commit(files: Files = {}): string {
    this.repository.write(files);
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', 'Change', `--date=${new Date(this.github.now).toISOString()}`);
    return this.repository.head;
  }

  /** Pushes HEAD, by force if need be, and lets the time pass in which checks could still appear. */
  push(checks: CheckSpec[] = []): void {
    this.github.push(this.pull, this.repository.head);
    this.github.setChecks(this.repository.head, checks);
    this.pass(11);
  }

  /** Adds a commit to main, and comes back. */
  moveBase(files: Files): void {
    this.git('checkout', '-q', 'main');
    this.pull.baseRefOid = this.commit(files);
    this.git('checkout', '-q', 'topic');
  }

  /** Starts a thread on src/split.js, and gives its id. */
  ask(line = 4, first: string | PostSpec = BLOCKING, fields: Fields = {}): string {
    const thread = this.github.addThread(this.pull, threadOn(this.repository, 'src/split.js', line, first, fields));
    this.pass(1);
    return `pr:${String(thread.comments[0]?.fullDatabaseId)}`;
  }

  threadOf(id: string): Thread | undefined {
    return this.pull.reviewThreads.find(({ comments }) => id === `pr:${String(comments[0]?.fullDatabaseId)}`);
  }

  async run<Value>(operation: string, input: object = {}): Promise<Value> {
    this.pass(1);
    return (await this.host.run(operation, input)).value as Value;
  }

  status(input: object = {}): Promise<Status> {
    return this.run('status', input);
  }

  /** The state, and the code of each reason. */
  async verdict(): Promise<string> {
    const { state, reasons } = await this.status();
    return [state, ...reasons.map(({ code }) => code)].join(' ');
  }

  read(input: object = { unanswered: true, context: true }): Promise<Comment[]> {
    return this.run('read', input);
  }

  /** Begins to follow, and reads what waits. */
  async follow(): Promise<Comment[]> {
    await this.status({ follow: true });
    return this.read();
  }

  async resolve(item: object): Promise<ResolveOutcome | undefined> {
    return (await this.run<ResolveOutcome[]>('resolve', { items: [item] }))[0];
  }
}
