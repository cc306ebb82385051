// Failed jobs' logs, from the GitHub stand-in through the real gh into the module. Each read is the first of a new worker.
import path from 'node:path';
import { builtFiles, Core } from '../../extension/core/core';
import { Programs } from '../../extension/system/programs';
import { environmentOf, systemHandlers } from '../../extension/system/system';
import { GitHub } from '../../extension/test/support/github';
import { Repository } from '../../extension/test/support/repository';
import { heading, milliseconds, report } from './report';

const CAUSE = 'expected 4 columns, but got 3';

/** A test run with colour, warnings and a failure two thirds of the way through. */
function logOf(bytes: number): string {
  const lines = ['##[group]Run npm test', 'npm test', '##[endgroup]'];
  const count = bytes / 88;
  for (let i = 0; i < count; i++) {
    if (i === Math.floor(count * 2 / 3)) lines.push('FAIL src/grid.test.js', `AssertionError: ${CAUSE}`, '    at src/grid.test.js:12:5');
    lines.push(i % 20 ? `  \u001b[32m✓\u001b[0m renders row ${i} of the wide grid again (${i % 97} ms)` : `warning: option ${i} is deprecated, and will soon be an error`);
  }
  return [...lines, '##[error]Process completed with exit code 1.'].map((line) => `2026-01-01T10:00:00.0000000Z ${line}\n`).join('');
}

async function measure(name: string, jobs: number, bytes: number, targetSeconds?: number): Promise<void> {
  const repository = Repository.create({ 'src/grid.test.js': '\n'.repeat(20) });
  const github = await GitHub.start([], repository.root);
  github.addPull({ number: 7, headRefName: 'topic', headRefOid: repository.head });
  const log = logOf(bytes);
  github.setChecks(repository.head, Array.from({ length: jobs }, (_, i) => ({ name: `test (${i})`, conclusion: 'FAILURE', log })));
  const env = { PATH: process.env.PATH, ...github.env };
  const handlers = systemHandlers(new Programs({ env, ghPath: () => path.join(process.env.REVIEW_READER_E2E ?? '', 'tools/bin/gh') }));
  const environment = await environmentOf([{ name: 'r', path: repository.root }], [], env);
  const core = new Core(builtFiles('dist'));
  const read = async (): Promise<void> => {
    const { value, notes, failed } = await core.run<{ body: string }[]>({ operation: 'read', input: { source: 'checks' }, environment }, handlers);
    if (failed || value.length !== 1 || !value[0]?.body.includes(CAUSE)) throw new Error(`${name}: the cause is missing. ${notes.join(' ')}`);
  };
  try {
    report(`${name} (${(Buffer.byteLength(log) * jobs / 1e6).toFixed(0)} MB)`, await milliseconds(read) / 1000, 's', targetSeconds);
    report("  the module's memory", core.memoryBytes / (1 << 20), 'MiB', 256);
    report('  again, from the cache', await milliseconds(read) / 1000, 's');
  } finally {
    await core.dispose();
    github.stop();
  }
}

heading('Failed checks, with the real gh');
await measure('one log', 1, 50e6, 5);
await measure('five logs at once', 5, 50e6);
await measure('200 failed jobs', 200, 200e3);
