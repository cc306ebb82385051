// Answers the core from a recording, for `--sample` and the fixture tests.
import { isDeepStrictEqual } from 'node:util';
import { type Call, type Command, type Description, Failure, type FailureCode, type Handlers, type Memory, type Requests } from './protocol';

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

/**
 * What a request asks for, which is what a recording holds. A GraphQL request is its operation, such as "query Pull",
 * and its variables, so that a new field in a query leaves the recordings as they are. internal/fixture does the same.
 */
export function askedFor(kind: string, params: unknown): unknown {
  if (kind !== 'gh' && kind !== 'ghWrite') return params;
  const { stdin, ...command } = params as Command;
  if (!stdin || !command.args.includes('graphql')) return params;
  const { query, variables } = JSON.parse(stdin) as { query: string; variables?: unknown };
  return { ...command, graphql: { operation: query.split(/[({]/, 1).join('').trim(), variables: variables ?? {} } };
}

/** Each exchange answers once, and a kind that was never recorded is `unsupported`. `describe` is served from a whole graph, so that the search is free to change. */
export function replay(recording: Recording, graph: Description[] = []): { handlers: Handlers; unused: Exchange[] } {
  const unused = [...recording.exchanges];
  const answer = (kind: keyof Requests) => (request: unknown): unknown => {
    const params = askedFor(kind, request);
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
