// What checking the closed comments adds to a whole `status`.
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import type { Comment, Status } from '../../extension/core/results';
import { programs } from '../../scripts/real-programs.js';
import { editedPull } from './pull';
import { heading, median, milliseconds, report } from './report';

const RUNS = 15;

/** Gives a status of a pull request whose threads were all fixed, by an agent that follows it or else by their reviewer. */
async function statusAfterFixing(threads: number, isChecked: boolean): Promise<{ run: () => Promise<void>; requests: () => number; stop: () => void }> {
  const { repository, github } = await editedPull(threads);
  const [pull] = github.pulls;
  if (!pull) throw new Error('there is no pull request');
  const env = { PATH: [path.join(programs, 'tools/bin'), process.env.PATH].join(path.delimiter), HOME: github.configDir, GH_NO_UPDATE_NOTIFIER: '1', ...github.env };
  const output = async (...args: string[]): Promise<unknown> =>
    JSON.parse((await promisify(execFile)(process.execPath, [path.resolve('dist/cli.cjs'), ...args], { cwd: repository.root, env, maxBuffer: 1 << 26 })
      .catch((error: unknown) => error as { stdout: string })).stdout);

  const answerOnce = github.intercept;
  github.intercept = () => undefined;
  repository.git('checkout', '--', '.');
  if (isChecked) await output('status', '--follow');
  const comments = await output('list') as Comment[];
  for (const { file, line } of comments) repository.edit(file, (text) => text.split('\n').map((one, i) => i === line - 1 ? `${one} // mended` : one).join('\n'));
  github.push(pull, repository.commit());
  if (isChecked) await output('resolve', ...comments.map(({ id }) => id), '--outcome', 'fixed');
  for (const thread of pull.reviewThreads) thread.isResolved = true;
  github.intercept = answerOnce;

  const run = async (): Promise<void> => {
    github.requests.length = 0;
    const status = await output('status') as Status;
    if (status.state !== 'ready') throw new Error(`the status is wrong: ${JSON.stringify(status)}`);
  };
  await run();
  return { run, requests: () => github.requests.length, stop: github.stop };
}

heading('A piped `status` with closed threads on 10 files, at 150 ms a request');
for (const threads of [50, 100, 200]) {
  const [plain, checked] = [await statusAfterFixing(threads, false), await statusAfterFixing(threads, true)];
  const pairs = [];
  for (let i = 0; i < RUNS; i++) pairs.push({ without: await milliseconds(plain.run), with: await milliseconds(checked.run) });
  report(`checking ${threads}, against checking none`, median(pairs.map((pair) => pair.with / pair.without)), 'x', threads === 50 ? 1.2 : undefined);
  report('  the time that it adds', median(pairs.map((pair) => pair.with - pair.without)), 'ms');
  report('  the requests that it adds', checked.requests() - plain.requests(), '', 0);
  plain.stop();
  checked.stop();
}
