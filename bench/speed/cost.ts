// What long batches and long lists cost on GitHub, with the real gh and the real pause between writes.
import path from 'node:path';
import { builtFiles, Core } from '../../extension/core/core';
import type { Operation, Options, Result } from '../../extension/core/protocol';
import { Programs } from '../../extension/system/programs';
import { environmentOf, systemHandlers } from '../../extension/system/system';
import { GitHub } from '../../extension/test/support/github';
import { numbered, Repository } from '../../extension/test/support/repository';
import { threadOn } from '../../extension/test/support/scenarios';
import { heading, milliseconds, report } from './report';

type Run = (operation: Operation, input: object, options?: Options) => Promise<Result<{ id: string; success?: boolean }[]>>;

async function withThreads(count: number, measure: (run: Run, github: GitHub) => Promise<void>): Promise<void> {
  const repository = Repository.create({ 'a.js': numbered(count) });
  const github = await GitHub.start([], repository.root);
  const thread = threadOn(repository, 'a.js', 4, '');
  const reviewThreads = Array.from({ length: count }, (_, i) =>
    ({ ...thread, comments: thread.comments.map((first) => ({ ...first, body: `Point ${i}. ${'This needs another look. '.repeat(12)}` })) }));
  github.addPull({ number: 7, headRefName: 'topic', reviewThreads });
  github.latencyMs = 150;
  const env = { PATH: process.env.PATH, ...github.env };
  const handlers = systemHandlers(new Programs({ env, ghPath: () => path.join(process.env.REVIEW_READER_E2E ?? '', 'tools/bin/gh') }));
  const environment = await environmentOf([{ name: 'r', path: repository.root }], [], env);
  const core = new Core(builtFiles('dist'));
  try {
    await measure((operation, input, options) => core.run({ operation, input, options, environment: { ...environment, now: Date.now() } }, handlers), github);
  } finally {
    await core.dispose();
    github.stop();
  }
}

const resolving = (name: string, count: number, reply?: string, targetSeconds?: number): Promise<void> => withThreads(count, async (run, github) => {
  const items = (await run('read', {})).value.map(({ id }) => ({ id, reply }));
  const taken = await milliseconds(async () => {
    if ((await run('resolve', { items })).value.filter(({ success }) => success).length !== count) throw new Error(`${name}: not all were resolved`);
  });
  report(name, taken / 1000, 's', targetSeconds);
  report('  writes', github.writes.length, '');
});

const paging = (count: number): Promise<void> => withThreads(count, async (run, github) => {
  const ids = new Set<string>();
  let pages = 0;
  const taken = await milliseconds(async () => {
    for (let cursor: string | undefined; pages === 0 || cursor; pages++) {
      const { value, notes } = await run('read', { cursor });
      for (const { id } of value) ids.add(id);
      cursor = /cursor "(.+?)"/.exec(notes.join(' '))?.[1];
    }
  });
  if (ids.size !== count) throw new Error(`only ${ids.size} of ${count} threads were returned`);
  report(`reading ${count} threads in ${pages} pages`, taken / 1000, 's');
  report('  requests', github.requests.length, '');
});

heading('Cost on GitHub, with the real gh at 150 ms a request');
await resolving('resolving 60 threads', 60, undefined, 10);
await resolving('replying to 15 threads and resolving them', 15, 'Done.');
await paging(1000);
await paging(2000);
