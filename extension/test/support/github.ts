// A stand-in for GitHub that the real gh reaches over a Unix socket. Queries run against GitHub's published
// schema, so a field that GitHub lacks fails here too.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { schema as published } from '@octokit/graphql-schema';
import {
  buildClientSchema, getNullableType, graphql, type GraphQLFieldResolver, type IntrospectionQuery, isEnumType, isNamedType, isNonNullType,
} from 'graphql';
import { type Fields, GitHubData, type PullSpec, VIEWER } from './github-data';
import { type HttpReply, type HttpRequest, type RawReply, type RawRequest, running } from './github-http';
import { temporaryFolder } from './repository';

export type { HttpReply, HttpRequest };

const introspection = published.json as IntrospectionQuery & { data?: IntrospectionQuery };
const schema = buildClientSchema(introspection.data ?? introspection, { assumeValid: true });

/** Arrays become paged connections, and a required field that a scenario omits gets its zero value. */
const fieldResolver: GraphQLFieldResolver<Fields, unknown, { first?: number; after?: string }> = (source, args, _context, info) => {
  const own = source[info.fieldName];
  const value: unknown = typeof own === 'function' ? (own as (args: unknown) => unknown)(args) : own;
  const type = getNullableType(info.returnType);
  const typeName = isNamedType(type) ? type.name : '';
  if (typeName.endsWith('Connection')) {
    if (!args.first || args.first > 100) throw new Error(`The \`${info.fieldName}\` connection needs a first of at most 100.`);
    const items = (value ?? []) as unknown[];
    const start = Number(args.after ?? 0);
    const end = Math.min(start + args.first, items.length);
    return { nodes: items.slice(start, end), pageInfo: { hasNextPage: end < items.length, endCursor: String(end) } };
  }
  if (value !== undefined || !isNonNullType(info.returnType)) return value ?? null;
  return isEnumType(type) ? type.getValues()[0]?.value as unknown : { Int: 0, Boolean: false }[typeName] ?? '';
};

export class GitHub extends GitHubData {
  readonly requests: HttpRequest[] = [];
  readonly configDir = temporaryFolder();
  readonly env = { GH_CONFIG_DIR: this.configDir, GH_TOKEN: 'made-up', GH_TELEMETRY: 'false' };
  latencyMs = 0;
  /** Answers in GitHub's place, or returns undefined. `answer` gives what GitHub would do, and does it. */
  intercept: (request: HttpRequest, answer: () => Promise<HttpReply>) => HttpReply | undefined | Promise<HttpReply | undefined> = () => undefined;

  private readonly server = http.createServer((incoming, response) => void this.serve(incoming, response));

  static async start(pulls: PullSpec[] = []): Promise<GitHub> {
    const github = new GitHub('acme', 'widgets');
    for (const pull of pulls) github.addPull(pull);
    const socket = path.join(github.configDir, 'api.sock');
    fs.writeFileSync(path.join(github.configDir, 'config.yml'), `version: "1"\nhttp_unix_socket: ${socket}\n`);
    running.set(github.configDir, (request) => github.respond(request));
    if (process.platform !== 'win32') await once(github.server.listen(socket), 'listening');
    return github;
  }

  get writes(): HttpRequest[] {
    return this.requests.filter(({ url, query }) => url.endsWith('/replies') || query.startsWith('mutation'));
  }

  readonly stop = (): void => {
    running.delete(this.configDir);
    this.server.close().closeAllConnections();
  };

  private async serve(incoming: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const { status, headers, body } = await this.respond({ method: incoming.method ?? '', host: incoming.headers.host ?? '', url: incoming.url ?? '', body: await text(incoming) });
    response.sendDate = false;
    response.writeHead(status, headers).end(body);
  }

  private async respond(raw: RawRequest): Promise<RawReply> {
    const body = JSON.parse(raw.body || '{}') as Fields & { query?: string; variables?: Fields };
    const request = { ...raw, query: body.query ?? '', variables: body.variables ?? {}, body };
    this.requests.push(request);
    await sleep(this.latencyMs);
    const answer = (): Promise<HttpReply> => request.url.endsWith('/graphql') ? this.graphql(request) : Promise.resolve(this.rest(request));
    const reply = await this.intercept(request, answer) ?? await answer();
    const headers = Object.entries({ 'content-type': 'application/json; charset=utf-8', ...reply.headers });
    return {
      status: reply.status ?? 200, headers: Object.fromEntries(headers.map(([name, value]) => [name.toLowerCase(), value])),
      body: typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body ?? {}),
    };
  }

  private async graphql({ query, variables }: HttpRequest): Promise<HttpReply> {
    const { data, errors } = await graphql({ schema, source: query, variableValues: variables, rootValue: this.root(), fieldResolver });
    return { body: { data, errors: errors?.map((e) => ({ type: (e.originalError as { type?: string } | undefined)?.type, path: e.path, message: e.message })) } };
  }

  private rest({ url, body }: HttpRequest): HttpReply {
    const [, number, id] = /\/pulls\/(\d+)\/comments\/(\d+)\/replies$/.exec(url) ?? [];
    const thread = this.pulls.find((pull) => String(pull.number) === number)?.reviewThreads.find(({ comments }) => comments[0]?.fullDatabaseId === id);
    if (!thread) return { status: 404, body: { message: 'Not Found' } };
    if (thread.pull.reviews.some((review) => review.state === 'PENDING' && review.viewerDidAuthor)) {
      return { status: 422, body: { message: 'Validation Failed', errors: [{ code: 'custom', message: 'user_id can only have one pending review per pull request' }] } };
    }
    return { status: 201, body: { id: this.addToThread(thread, { author: VIEWER, body: String(body.body) }).databaseId } };
  }
}
