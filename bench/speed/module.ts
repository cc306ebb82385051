// The built module in its worker, with the host's answers ready, so that only the module and the protocol are timed.
//
//   npm run build && node --expose-gc --import tsx bench/speed/module.ts [mapping] [comments] [status] [memory]
import fs from 'node:fs';
import { builtFiles, Core } from '../../extension/core/core';
import { type Call, Failure, type Handlers, type Output, type Result } from '../../extension/core/protocol';
import { type Recording, replay } from '../../extension/core/replay';
import { ghInProcess } from '../../extension/test/support/gh-in-process';
import { GitHub } from '../../extension/test/support/github';
import { COPILOT_REVIEWER, type PostSpec, VIEWER } from '../../extension/test/support/github-data';
import { commentBody, edited, sourceLines } from './inputs';
import { heading, median, milliseconds, report } from './report';

const MiB = 1 << 20;
const COMMIT = 'a'.repeat(40);
const environment = { folders: [{ name: 'r', path: '/r', realPath: '/r' }], nested: [], ghHost: '', now: 0 };
const READ: Call = { operation: 'read', input: { source: 'pr' }, options: { unbounded: true }, environment };
const STATUS: Call = { operation: 'status', input: {}, options: {}, environment };

/** The product's deadline would end a slow call before it gave a figure. */
const newCore = (): Core => new Core({ ...builtFiles('dist'), deadlineMs: 600_000 });

interface EditedFile { before: string[]; after: string[] }

/** A call with the host's answers, and a test that its result covers the whole pull request. */
interface Workload { call: Call; handlers: Handlers; isWhole: (result: Result) => boolean }

/** A pull request with `count` threads, spread over files that were reviewed as `before` and are now `after`. */
async function pullRequest(call: Call, count: number, files: EditedFile[], repliesTo: (i: number) => PostSpec[]): Promise<Handlers> {
  const output = (stdout: string): Output => ({ exitCode: 0, stdout, stderr: '' });
  const reviewThreads = Array.from({ length: count }, (_, i) => {
    const { before = [] } = files[i % files.length] ?? {};
    const line = 4 + Math.floor(Math.floor(i / files.length) * (before.length - 4) * files.length / count);
    const diffHunk = `@@ -1,0 +${line - 3},4 @@\n+${before.slice(line - 4, line).join('\n+')}`;
    const first = { body: commentBody(i), author: i % 2 ? COPILOT_REVIEWER : 'maya', diffHunk, originalCommit: COMMIT };
    return { path: `f${i % files.length}.js`, line, originalLine: line, comments: [first, ...repliesTo(i)] };
  });
  // GitHub wraps each reply in an empty review.
  const reviews = reviewThreads.flatMap(({ comments }) => comments.slice(1)).map((reply) => ({ ...reply, body: '', commit: COMMIT }));
  const github = await GitHub.start([{ number: 7, headRefName: 'topic', headRefOid: COMMIT, reviewThreads, reviews }]);
  const answers = new Map<string | undefined, Output>();
  const contents = files.map(({ after }) => `${after.join('\n')}\n`);
  const git: Record<string, Output> = {
    'rev-parse': output(`/r\n/r/.git\n${COMMIT}\nrefs/heads/topic\n`),
    remote: output('origin https://github.com/acme/widgets (fetch)\n'),
  };
  const blobs = files.map(({ before }) => `${before.join('\n')}\n`).map((blob) => `${COMMIT} blob ${blob.length}\n${blob}\n`);
  const catFile = (names: string): Output => output([...names.matchAll(/:f(\d+)\.js/g)].map(([, i]) => blobs[Number(i)]).join(''));
  const handlers: Handlers = {
    git: ({ args: [command = ''], stdin = '' }) => command === 'cat-file' ? catFile(stdin) : git[command] ?? output(''),
    gh: async (command) => {
      const answer = answers.get(command.stdin) ?? await ghInProcess(command, { env: github.env, timeoutMs: 60_000 });
      answers.set(command.stdin, answer);
      return answer;
    },
    readSource: ({ path }) => ({ content: contents[Number(/\d+/.exec(path)?.[0])] ?? '', realPath: path }),
    readStore: () => { throw new Failure('missing', ''); },
  };
  // One call that is not timed collects the stand-in's answers, which so follow every change to the queries.
  const core = newCore();
  await core.run(call, handlers);
  await core.dispose();
  github.stop();
  return handlers;
}

async function readOf(count: number, files: EditedFile[]): Promise<Workload> {
  const isWhole = ({ value }: Result): boolean => (value as { anchor: string }[]).filter((c) => c.anchor !== 'unknown').length === count;
  return { call: READ, handlers: await pullRequest(READ, count, files, () => []), isWhole };
}

/** A quarter of the threads have no reply. The author has answered the others, and in most a person or a bot has come back. */
async function statusOf(count: number): Promise<Workload> {
  const repliesTo = (i: number): PostSpec[] => {
    const authors = [[], [VIEWER], [VIEWER, 'noor'], [VIEWER, 'coderabbitai[bot]']][i % 4] ?? [];
    return authors.map((author) => ({ author, body: `On point ${i}: the caller checks this, but not after a retry.` }));
  };
  const isWhole = ({ value }: Result): boolean => {
    const { answered, unanswered } = (value as { comments: { answered: number; unanswered: number } }).comments;
    return answered + unanswered === count;
  };
  return { call: STATUS, handlers: await pullRequest(STATUS, count, filesFor(count), repliesTo), isWhole };
}

function filesFor(threads: number): EditedFile[] {
  return Array.from({ length: threads / 20 }, (_, i) => sourceLines(200, i + 1)).map((before) => ({ before, after: edited(before, 5) }));
}

interface Timing { first: number; later: number; bytes: number }

/** Repeats one call on a worker of its own. The first call includes the worker's start and V8's compiling. */
class Caller {
  private readonly core = newCore();
  private readonly times: number[] = [];

  constructor(private readonly workload: Workload) {}

  async run(times: number): Promise<this> {
    const { call, handlers, isWhole } = this.workload;
    for (let i = 0; i < times; i++) {
      this.times.push(await milliseconds(async () => {
        const result = await this.core.run(call, handlers);
        if (!isWhole(result)) throw new Error(`The result is not whole: ${JSON.stringify(result).slice(0, 2000)}`);
      }));
    }
    return this;
  }

  async finish(): Promise<Timing> {
    await this.core.dispose();
    return { first: this.times[0] ?? NaN, later: median(this.times.slice(this.times.length >> 1)), bytes: this.core.memoryBytes };
  }
}

/** So that both meet the same load on the machine. */
async function alternately(small: Caller, smallCallsPerRound: number, large: Caller): Promise<[Timing, Timing]> {
  for (let round = 0; round < 12; round++) {
    await small.run(smallCallsPerRound);
    await large.run(1);
  }
  return [await small.finish(), await large.finish()];
}

async function mapping(): Promise<void> {
  heading('Mapping through the module, 20 comments on one file');
  const repetitive = (period: number): string[] =>
    Array.from({ length: 20_000 }, (_, i) => ['}', '  return nil', '', '  i++'][i % period % 4] ?? '');
  for (const [name, before, after, target] of [
    ['5,000 lines, 100 edits', sourceLines(5000, 1), edited(sourceLines(5000, 1), 100), 25],
    ['50,000 lines, 100 edits', sourceLines(50_000, 1), edited(sourceLines(50_000, 1), 100), 250],
    ['two unrelated files of 20,000 lines', sourceLines(20_000, 1), sourceLines(20_000, 2).reverse(), 250],
    ['two repetitive files of 20,000 lines', repetitive(7), repetitive(11), 250],
  ] as const) {
    const caller = await new Caller(await readOf(20, [{ before, after }])).run(80);
    const { first, later } = await caller.finish();
    report(name, later, 'ms', target);
    report('  as the first call of a new worker', first, 'ms');
  }
}

async function comments(): Promise<void> {
  heading('Comments through the module, 20 to an edited file of 200 lines');
  const small = new Caller(await readOf(1000, filesFor(1000)));
  const large = new Caller(await readOf(10_000, filesFor(10_000)));
  const [thousand, tenThousand] = await alternately(small, 5, large);
  report('1,000 comments', thousand.later, 'ms', 300);
  report('  as the first call of a new worker', thousand.first, 'ms');
  report('10,000 comments, against 1,000', tenThousand.later / thousand.later, 'x', 12);
  report("10,000 comments, the module's memory", tenThousand.bytes / MiB, 'MiB', 256);
}

async function status(): Promise<void> {
  heading('Status through the module, with replies and the empty reviews around them');
  const [thousand, threeThousand] = await alternately(new Caller(await statusOf(1000)), 2, new Caller(await statusOf(3000)));
  report('1,000 threads', thousand.later, 'ms');
  report('3,000 threads, against 1,000', threeThousand.later / thousand.later, 'x', 3.3);
}

async function memory(): Promise<void> {
  heading('Memory over 10,000 calls of the sample');
  const sample = JSON.parse(fs.readFileSync('testdata/fixtures/sample/input.json', 'utf8')) as Recording;
  const core = newCore();
  for (let i = 1; i <= 10_000; i++) {
    core.memory = {};
    await core.run(sample.call, replay(sample).handlers);
    if (i === 1000 || i === 10_000) {
      globalThis.gc?.();
      report(`after ${i}: the module`, core.memoryBytes / MiB, 'MiB');
      report(`after ${i}: the host's heap`, process.memoryUsage().heapUsed / MiB, 'MiB');
    }
  }
  await core.dispose();
}

const benchmarks = new Map(Object.entries({ mapping, comments, status, memory }));
const named = process.argv.slice(2);
for (const name of named.length > 0 ? named : benchmarks.keys()) {
  const benchmark = benchmarks.get(name);
  if (!benchmark) throw new Error(`There is no benchmark "${name}". Choose from ${[...benchmarks.keys()].join(', ')}.`);
  await benchmark();
}
