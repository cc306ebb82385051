// The inbox from process start to exit, against a status of each of its pull requests, and what a wait on it costs.
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import type { InboxRow } from '../../extension/core/results';
import type { HttpRequest } from '../../extension/test/support/github';
import { ManyPulls, pointsOf } from '../../extension/test/support/many-pulls';
import { programs } from '../../scripts/real-programs.js';
import { heading, median, milliseconds, report } from './report';

const RUNS = 5;
const cleanUps: (() => unknown)[] = [];
const points = (requests: HttpRequest[]): number => requests.reduce((sum, request) => sum + pointsOf(request), 0);

async function withUsual(count: number): Promise<ManyPulls> {
  const scene = await ManyPulls.open({ after: (work) => cleanUps.push(work as () => unknown) });
  scene.addUsual(count);
  return scene;
}

for (const count of [30, 300]) {
  const { github, repository } = await withUsual(count);
  github.latencyMs = 150;
  const env = { PATH: [path.join(programs, 'tools/bin'), process.env.PATH].join(path.delimiter), HOME: github.configDir, GH_NO_UPDATE_NOTIFIER: '1', ...github.env };
  const output = async (...args: string[]): Promise<unknown> =>
    JSON.parse((await promisify(execFile)(process.execPath, [path.resolve('dist/cli.cjs'), ...args], { cwd: repository.root, env, maxBuffer: 1 << 26 })
      .catch((error: unknown) => error as { stdout: string })).stdout);
  const inbox = async (): Promise<void> => {
    github.requests.length = 0;
    const rows = await output('inbox') as InboxRow[];
    if (rows.length !== count || rows.some(({ state }) => state === 'unknown')) throw new Error('rows are missing or unknown');
  };
  const thirtyStatuses = async (): Promise<void> => {
    for (let number = 1; number <= 30; number++) await output('status', String(number));
  };

  heading(`The inbox with ${count} usual pull requests, at 150 ms a request`);
  report('the first call', await milliseconds(inbox), 'ms');
  report('  requests', github.requests.length, '', count === 30 ? 8 : undefined);
  report('  points', points(github.requests), '');
  const repeats = [];
  for (let i = 0; i < RUNS; i++) repeats.push(await milliseconds(inbox));
  report('a repeat', median(repeats), 'ms');
  report('  requests', github.requests.length, '', count === 30 ? 1 : undefined);
  report('  points', points(github.requests), '');
  report(`  against ${count} statuses${count === 30 ? '' : ', reckoned from 30'}`, median(repeats) / (await milliseconds(thirtyStatuses) * count / 30), 'x', 0.25);
}

heading('An hour\'s wait, on a fake clock');
const idle = await withUsual(30);
const { requests } = await idle.inbox({ waitSeconds: 3600 });
const single = await withUsual(0);
single.github.setChecks(single.add(1).headRefOid ?? '', [{ name: 'test', status: 'IN_PROGRESS', startedAt: new Date(single.host.now ?? 0).toISOString() }]);
await single.host.run('status', { pr: 1, waitSeconds: 3600 });
report('the points of a status of one pull request', points(single.github.requests), '');
report('the points of the inbox with 30 idle ones', points(requests), '', points(single.github.requests));
report('  requests', requests.length, '');
for (const cleanUp of cleanUps) await cleanUp();
