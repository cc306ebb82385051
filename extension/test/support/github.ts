// A stand-in for GitHub. The real gh reaches it over a Unix socket, and the in-process gh directly.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Fields, GitHubData, type PullSpec } from './github-data';
import { answerGraphQL } from './github-graphql';
import { type HttpReply, type HttpRequest, type RawReply, type RawRequest, running } from './github-http';
import { answerRest } from './github-rest';
import { temporaryFolder } from './repository';

export type { HttpReply, HttpRequest };

export class GitHub extends GitHubData {
  readonly requests: HttpRequest[] = [];
  readonly configDir = temporaryFolder();
  readonly env = { GH_CONFIG_DIR: this.configDir, GH_TOKEN: 'made-up', GH_TELEMETRY: 'false' };
  latencyMs = 0;
  /** Answers in GitHub's place, or returns undefined. `answer` gives what GitHub would do, and does it. */
  intercept: (request: HttpRequest, answer: () => Promise<HttpReply>) => HttpReply | undefined | Promise<HttpReply | undefined> = () => undefined;

  private readonly server = http.createServer((incoming, response) => void this.serve(incoming, response));

  /** `gitDir` is the repository that commits and blobs are served from. */
  static async start(pulls: PullSpec[] = [], gitDir?: string): Promise<GitHub> {
    const github = new GitHub('acme', 'widgets');
    github.commits.gitDir = gitDir;
    for (const pull of pulls) github.addPull(pull);
    const socket = path.join(github.configDir, 'api.sock');
    fs.writeFileSync(path.join(github.configDir, 'config.yml'), `version: "1"\nhttp_unix_socket: ${socket}\n`);
    running.set(github.configDir, (request) => github.respond(request));
    if (process.platform !== 'win32') await once(github.server.listen(socket), 'listening');
    return github;
  }

  get writes(): HttpRequest[] {
    return this.requests.filter(({ method, url, query }) => url.endsWith('/graphql') ? query.startsWith('mutation') : method !== 'GET');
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
    const answer = (): Promise<HttpReply> => request.url.endsWith('/graphql') ? answerGraphQL(this, request) : Promise.resolve(answerRest(this, request));
    const reply = await this.intercept(request, answer) ?? await answer();
    const headers = Object.entries({ 'content-type': 'application/json; charset=utf-8', ...reply.headers });
    return {
      status: reply.status ?? 200, headers: Object.fromEntries(headers.map(([name, value]) => [name.toLowerCase(), value])),
      body: typeof reply.body === 'string' ? reply.body : JSON.stringify(reply.body ?? {}),
    };
  }
}
