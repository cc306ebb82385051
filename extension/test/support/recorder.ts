// Records what the host answers, so that the same run can be replayed as a fixture.
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Call, type Description, Failure, type Handlers, type Memory, messageOf, type Requests } from '../../core/protocol';
import { askedFor, type Exchange, type Recording } from '../../core/replay';

type Handler = (params: unknown, signal: AbortSignal) => unknown;

/** These only keep a table or wait for other processes, and a replay does without them. */
const NEVER_RECORDED = ['remember', 'lock'];

export interface Recorder {
  handlers: Handlers;
  recording: Recording;
  /** Every object that the search could reach, not only those that it asked about. */
  wholeGraph(): Promise<Description[]>;
}

export function record(call: Call, memory: Memory, live: Handlers): Recorder {
  const exchanges: Exchange[] = [];
  let mark: string | undefined;
  const recorded = (kind: keyof Requests, handler: Handler): Handler => async (params, signal) => {
    const exchange: Exchange = { kind, params: askedFor(kind, params) };
    if (kind === 'describe') ({ mark } = params as { mark: string });
    else if (!NEVER_RECORDED.includes(kind)) exchanges.push(exchange);
    try {
      exchange.value = await handler(params, signal);
      if (kind === 'recall' && exchange.value === '{}') exchanges.splice(exchanges.indexOf(exchange), 1); // a table that is not recorded is empty
      return exchange.value;
    } catch (error) {
      exchange.failure = { code: error instanceof Failure ? error.code : 'other', message: messageOf(error) };
      throw error;
    }
  };

  return {
    handlers: Object.fromEntries(Object.entries(live).map(([kind, handler]) => [kind, recorded(kind as keyof Requests, handler as Handler)])),
    recording: { call, memory, exchanges },
    async wholeGraph() {
      const status = exchanges.find(({ kind }) => kind === 'copilot')?.value as ReturnType<Requests['copilot']> | undefined;
      const ids = new Set(status?.roots?.map(({ id }) => id));
      const graph: Description[] = [];
      for (const id of mark === undefined ? [] : ids) {
        graph.push(...await live.describe?.({ ids: [id], mark: mark ?? '' }, new AbortController().signal) ?? []);
        for (const child of graph.at(-1)?.children ?? []) ids.add(child);
      }
      return graph;
    },
  };
}

/** Requests that run side by side come in any order. Equal ones keep theirs, which is the order of their answers. */
function inFixedOrder(exchanges: Exchange[]): Exchange[] {
  const key = ({ kind, params }: Exchange): string => `${kind} ${JSON.stringify(params)}`;
  return [...exchanges].sort((a, b) => Number(key(a) > key(b)) - Number(key(a) < key(b)));
}

/**
 * Writes testdata/fixtures/<name> if RECORD_FIXTURES is "all" or a list, such as "pr-none,sample", with that name.
 * Nothing of this machine or this moment stays in it.
 */
export function saveFixture(name: string, scratch: string, recording: Recording, graph: Description[]): void {
  const wanted = process.env.RECORD_FIXTURES?.split(',') ?? [];
  if (!wanted.includes('all') && !wanted.includes(name)) return;
  const folder = path.join('testdata', 'fixtures', name);
  const now = Date.UTC(2026, 0, 2);
  const timeless = (key: string, value: unknown): unknown =>
    key === 'now' ? now : key === 'modified' ? now - Math.floor((Date.now() - Number(value)) / 60_000) * 60_000 : value;
  const portable = JSON.parse(JSON.stringify(recording, timeless).replace(new RegExp(`${scratch}/t\\w{6}`, 'g'), '/projects')) as Recording;
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, 'input.json'), `${JSON.stringify({ ...portable, exchanges: inFixedOrder(portable.exchanges) }, undefined, 2)}\n`);
  if (graph.length > 0) fs.writeFileSync(path.join(folder, 'graph.json.gz'), gzipSync(JSON.stringify(graph)));
}
