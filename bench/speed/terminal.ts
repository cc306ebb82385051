// The command line from process start to exit, against the two gh calls that a person would make without it.
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { programs } from '../../scripts/real-programs.js';
import { BARE_QUERY, editedPull, THREADS } from './pull';
import { heading, median, milliseconds, report } from './report';

const RUNS = 11;
const { repository, github } = await editedPull();

const env = { PATH: [path.join(programs, 'tools/bin'), process.env.PATH].join(path.delimiter), HOME: github.configDir, GH_NO_UPDATE_NOTIFIER: '1', ...github.env };
const output = async (program: string, ...args: string[]): Promise<string> => (await promisify(execFile)(program, args, { cwd: repository.root, env })).stdout;
const reviewReader = (...args: string[]): Promise<string> => output(process.execPath, path.resolve('dist/cli.cjs'), ...args);

async function list(...args: string[]): Promise<void> {
  const comments = JSON.parse(await reviewReader(...args)) as { anchor: string }[];
  if (comments.length !== THREADS || comments.some(({ anchor }) => anchor === 'unknown')) throw new Error('comments are missing or not placed');
}

async function byHand(): Promise<void> {
  await output('gh', 'pr', 'view', '--json', 'number');
  await output('gh', 'api', 'graphql', '-f', `query=${BARE_QUERY}`);
}

/** Its exit code says that comments are open, so only the output counts. */
async function status(): Promise<void> {
  const said = await reviewReader('status').catch((error: unknown) => (error as { stdout: string }).stdout);
  if ((JSON.parse(said) as { comments: { unanswered: number } }).comments.unanswered !== THREADS) throw new Error(`the status is wrong: ${said}`);
}

const contenders = { '`review-reader`': () => list(), '`review-reader list`, piped': () => list('list'), '`review-reader status`, piped': status };
for (const work of [byHand, ...Object.values(contenders)]) await work();

// Each run follows a run by hand and is compared with that one, so that both meet the same load on the machine.
heading(`The command line with ${THREADS} threads on 10 edited files, at 150 ms a request`);
for (const [name, work] of Object.entries(contenders)) {
  const rounds = [];
  for (let i = 0; i < RUNS; i++) {
    const theirs = await milliseconds(byHand);
    const before = github.requests.length;
    rounds.push({ theirs, ours: await milliseconds(work), requests: github.requests.length - before });
  }
  report(name, median(rounds.map(({ ours }) => ours)), 'ms');
  report('  `gh pr view` and one bare query', median(rounds.map(({ theirs }) => theirs)), 'ms');
  report('  against those', median(rounds.map(({ ours, theirs }) => ours / theirs)), 'x', work === status ? 0.95 : 1.25);
  report('  requests', Math.max(...rounds.map(({ requests }) => requests)), '', 1);
}

async function withContext(): Promise<void> {
  const comments = JSON.parse(await reviewReader('list', '--context')) as { origin?: string }[];
  if (comments.filter(({ origin }) => origin).length < THREADS * 0.8) throw new Error('origins are missing');
}

await withContext();
const ratios = [];
for (let i = 0; i < RUNS; i++) ratios.push(await milliseconds(withContext) / await milliseconds(() => list('list')));
report('`list --context`, against `list`', median(ratios), 'x', 1.2);
github.stop();
