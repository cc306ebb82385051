// The hook when nothing is followed, which is at the end of nearly every turn, against a Node that does nothing.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { journalFile, journalFolder } from '../../extension/system/places';
import { Repository, temporaryFolder } from '../../extension/test/support/repository';
import { heading, median, report } from './report';

const RUNS = 101;
const repository = Repository.create({ 'src/deep/a.js': '' });
const empty = path.join(temporaryFolder(), 'empty.cjs');
fs.writeFileSync(empty, '');
fs.mkdirSync(journalFolder(repository.path('.git')));
fs.writeFileSync(journalFile(repository.path('.git'), 'following'), JSON.stringify({ lapsed: { ticket: 'old', until: '2026-01-01T00:00:00Z' } }));

const input = JSON.stringify({ cwd: repository.path('src/deep'), session_id: 'A', hook_event_name: 'Stop' });
function time(...args: string[]): number {
  const started = performance.now();
  try {
    execFileSync(process.execPath, args, { input, env: {} });
  } catch (error) {
    if ((error as { code?: string }).code !== 'EPIPE') throw error; // the empty program reads nothing
  }
  return performance.now() - started;
}

const pairs = Array.from({ length: RUNS }, () => ({ node: time(empty), hook: time('dist/cli.cjs', 'hook', 'stop') }));
heading('The hook when nothing is followed');
report('an empty Node start', median(pairs.map(({ node }) => node)), 'ms');
report('the hook, against that', median(pairs.map(({ node, hook }) => hook / node)), 'x', 1.5);
