// Sends a repeat read's request while the module is still starting. The core wrote it down, and the core alone decides
// whether to use the answer: it gets it only by asking for exactly the same.
// It saves 23% of a whole repeated `list` of 30 threads, at 150 ms a request.
import { readFileSync } from 'node:fs';
import type { Core } from '../core/core';
import type { Call, Command, Handlers, Output, Result } from '../core/protocol';
import { cacheFile } from './cache';
import { branchOf, worktreeAround } from './places';

/** As core/source/github/find_head_start.go writes it, if nobody has tampered with it. */
interface LastRead { branch: string; headStarts?: { call: string; hostname: string; body: string }[] }

/** For a process that runs one command. */
export function withHeadStart(core: Pick<Core, 'run'>): Pick<Core, 'run'> {
  return {
    async run<Value>(call: Call, handlers: Handlers, signal?: AbortSignal): Promise<Result<Value>> {
      const { gh } = handlers;
      // A write must read after it has the lock, and the later looks of a wait begin with another request.
      if (!gh || handlers.lock || handlers.ghWrite || call.options?.carry !== undefined || signal?.aborted) return core.run(call, handlers, signal);

      const headStart = JSON.stringify([call.operation, call.input]);
      const named = { ...call, options: { ...call.options, headStart } };
      let unclaimed = requestLeftFor(headStart, call);
      if (!unclaimed) return core.run(named, handlers, signal);

      const ending = new AbortController();
      const early = Promise.resolve(gh(unclaimed, ending.signal));
      const settled = Promise.allSettled([early]);
      const claim = (command: Command, cancelled: AbortSignal): Output | PromiseLike<Output> => {
        if (!unclaimed || command.stdin !== unclaimed.stdin || JSON.stringify(command.args) !== JSON.stringify(unclaimed.args)) return gh(command, cancelled);
        unclaimed = undefined;
        cancelled.addEventListener('abort', () => { ending.abort(); });
        return early;
      };
      try {
        return await core.run(named, { ...handlers, gh: claim }, signal);
      } finally {
        ending.abort();
        await settled;
      }
    },
  };
}

/** Reads synchronously, as nothing else can begin before this. */
function requestLeftFor(key: string, { environment: { folders: [folder], ghHost } }: Call): Command | undefined {
  try {
    const worktree = folder && worktreeAround(folder.realPath); // starting git to ask would use up a part of the head start
    if (!worktree) return undefined;
    const { gitDir } = worktree;
    const { branch, headStarts } = (JSON.parse(readFileSync(cacheFile({ gitDir, table: 'github' }), 'utf8')) as { lastRead: LastRead }).lastRead;
    const left = headStarts?.find(({ call }) => call === key);
    if (!left || !branch || branchOf(worktree) !== branch) return undefined;
    // gh would send an Enterprise token from the environment to any host that it is given.
    if (left.hostname !== 'github.com' && (!ghHost || left.hostname !== ghHost.toLowerCase()) || !onlyReads(left.body)) return undefined;
    return { dir: folder.realPath, args: ['api', 'graphql', '--hostname', left.hostname, '--method', 'POST', '--include', '--input', '-'], stdin: left.body };
  } catch {
    return undefined; // no repository, no cache or a damaged one
  }
}

/** Writing the body anew rules out a second `query` key, and an `operationName` that picks another operation. */
function onlyReads(body: string): boolean {
  const { query, variables } = JSON.parse(body) as { query: string; variables: unknown };
  return body === JSON.stringify({ query, variables }) && query.startsWith('query FindPull(') && !/\b(?:mutation|subscription)\b/.test(query);
}
