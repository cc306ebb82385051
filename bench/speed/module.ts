// The built module in its worker, with the host's answers ready, so that only the module and the protocol are timed.
import fs from 'node:fs';
import { builtFiles, Core } from '../../extension/core/core';
import { type Call, Failure, type Handlers, type Output } from '../../extension/core/protocol';
import { type Recording, replay } from '../../extension/core/replay';
import { ghInProcess } from '../../extension/test/support/gh-in-process';
import { GitHub } from '../../extension/test/support/github';
import { COPILOT_REVIEWER } from '../../extension/test/support/github-data';
import { commentBody, edited, sourceLines } from './inputs';
import { heading, median, milliseconds, report } from './report';

const MiB = 1 << 20;
const COMMIT = 'a'.repeat(40);
const call: Call = {
  operation: 'read', input: { source: 'pr' }, options: { unbounded: true },
  environment: { folders: [{ name: 'r', path: '/r', realPath: '/r' }], nested: [], ghHost: '', now: 0 },
};

/** A pull request with `count` threads, spread over files that were reviewed as `before` and are now `after`. */
async function pullRequest(count: number, files: { before: string[]; after: string[] }[]): Promise<Handlers> {
  const output = (stdout: string): Output => ({ exitCode: 0, stdout, stderr: '' });
  const threads = Array.from({ length: count }, (_, i) => {
    const { before = [] } = files[i % files.length] ?? {};
    const line = 4 + Math.floor(Math.floor(i / files.length) * (before.length - 4) * files.length / count);
    const diffHunk = `@@ -1,0 +${line - 3},4 @@\n+${before.slice(line - 4, line).join('\n+')}`;
    return { path: `f${i % files.length}.js`, line, originalLine: line, comments: [{ body: commentBody(i), author: i % 2 ? COPILOT_REVIEWER : 'maya', diffHunk, originalCommit: COMMIT }] };
  });
  const github = await GitHub.start([{ number: 7, headRefName: 'topic', headRefOid: COMMIT, reviewThreads: threads }]);
  const answers = new Map<string | undefined, Output>();
  const contents = files.map(({ after }) => `${after.join('\n')}\n`);
  const git: Record<string, Output> = {
    'rev-parse': output(`/r\n/r/.git\n${COMMIT}\nrefs/heads/topic\n`),
    remote: output('origin https://github.com/acme/widgets (fetch)\n'),
    'cat-file': output(files.map(({ before }) => `${before.join('\n')}\n`).map((blob) => `${COMMIT} blob ${blob.length}\n${blob}\n`).join('')),
  };
  const handlers: Handlers = {
    git: ({ args }) => git[args[0] ?? ''] ?? output(''),
    gh: async (command) => {
      const answer = answers.get(command.stdin) ?? await ghInProcess(command, { env: github.env, timeoutMs: 60_000 });
      answers.set(command.stdin, answer);
      return answer;
    },
    readSource: ({ path }) => ({ content: contents[Number(/\d+/.exec(path)?.[0])] ?? '', realPath: path }),
    readStore: () => { throw new Failure('missing', ''); },
  };
  // One read that is not timed collects the stand-in's answers, which so follow every change to the queries.
  const core = new Core(builtFiles('dist'));
  await core.run(call, handlers);
  await core.dispose();
  github.stop();
  return handlers;
}

interface Timing { first: number; later: number; bytes: number }

/** One read, on a worker of its own. The first call includes the worker's start and V8's compiling. */
class Reader {
  private readonly core = new Core(builtFiles('dist'));
  private readonly times: number[] = [];

  constructor(private readonly count: number, private readonly handlers: Handlers) {}

  async run(times: number): Promise<this> {
    for (let i = 0; i < times; i++) {
      this.times.push(await milliseconds(async () => {
        const { value, notes } = await this.core.run<{ anchor: string }[]>(call, this.handlers);
        if (value.length !== this.count || value.some(({ anchor }) => anchor === 'unknown')) throw new Error(`${value.length} of ${this.count} comments: ${notes.join(' ')}`);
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
async function inTurns(small: Reader, large: Reader): Promise<[Timing, Timing]> {
  for (let round = 0; round < 12; round++) {
    await small.run(5);
    await large.run(1);
  }
  return [await small.finish(), await large.finish()];
}

function comments(count: number): Promise<Handlers> {
  return pullRequest(count, Array.from({ length: count / 20 }, (_, i) => sourceLines(200, i + 1)).map((before) => ({ before, after: edited(before, 5) })));
}

heading('Mapping through the module, 20 comments on one file');
const repetitive = (period: number): string[] => Array.from({ length: 20_000 }, (_, i) => ['}', '  return nil', '', '  i++'][i % period % 4] ?? '');
for (const [name, before, after, target] of [
  ['5,000 lines, 100 edits', sourceLines(5000, 1), edited(sourceLines(5000, 1), 100), 25],
  ['50,000 lines, 100 edits', sourceLines(50_000, 1), edited(sourceLines(50_000, 1), 100), 250],
  ['two unrelated files of 20,000 lines', sourceLines(20_000, 1), sourceLines(20_000, 2).reverse(), 250],
  ['two repetitive files of 20,000 lines', repetitive(7), repetitive(11), 250],
] as const) {
  const { first, later } = await (await new Reader(20, await pullRequest(20, [{ before, after }])).run(80)).finish();
  report(name, later, 'ms', target);
  report('  as the first call of a new worker', first, 'ms');
}

heading('Comments through the module, 20 to an edited file of 200 lines');
const [thousand, tenThousand] = await inTurns(new Reader(1000, await comments(1000)), new Reader(10_000, await comments(10_000)));
report('1,000 comments', thousand.later, 'ms', 300);
report('  as the first call of a new worker', thousand.first, 'ms');
report('10,000 comments, against 1,000', tenThousand.later / thousand.later, 'x', 12);
report("10,000 comments, the module's memory", tenThousand.bytes / MiB, 'MiB', 256);

heading('Memory over 10,000 calls of the sample');
const sample = JSON.parse(fs.readFileSync('testdata/fixtures/sample/input.json', 'utf8')) as Recording;
const core = new Core(builtFiles('dist'));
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
