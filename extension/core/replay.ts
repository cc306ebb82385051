// Answers the core from a recording, for `--sample` and the fixture tests.
import { isDeepStrictEqual } from 'node:util';
import { type Call, type Description, Failure, type FailureCode, type Handlers, type Memory, type Requests } from './protocol';

export interface Exchange {
  kind: keyof Requests;
  params: unknown;
  value?: unknown;
  failure?: { code: FailureCode; message: string };
}

/** The input.json of a fixture. */
export interface Recording {
  call: Call;
  memory?: Memory;
  exchanges: Exchange[];
}

/** Each exchange answers once. `describe` is served from a whole graph, so that the search is free to change. */
export function replay(recording: Recording, graph: Description[] = []): { handlers: Handlers; unused: Exchange[] } {
  const unused = [...recording.exchanges];
  const answer = (kind: keyof Requests) => (params: unknown): unknown => {
    const index = unused.findIndex((exchange) => exchange.kind === kind && isDeepStrictEqual(exchange.params, params));
    const [exchange] = index < 0 ? [] : unused.splice(index, 1);
    if (!exchange) throw new Error(`the recording has no answer to ${kind} ${JSON.stringify(params)}`);
    if (exchange.failure) throw new Failure(exchange.failure.code, exchange.failure.message);
    return exchange.value;
  };
  const nodes = new Map(graph.map((node) => [node.id, node]));
  const handlers: Handlers = Object.fromEntries(unused.map(({ kind }) => [kind, answer(kind)]));
  handlers.describe = ({ ids }) => ids.flatMap((id) => nodes.get(id) ?? []);
  return { handlers, unused };
}
