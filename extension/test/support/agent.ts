// Runs a real coding agent in a new home folder, with a made-up key and a script in place of its model.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import type { TestContext } from 'node:test';
import type { AgentName } from '../../setup/names';
import { FORMATS, type Move, type Turn } from './model-formats';
import { temporaryFolder } from './repository';
import type { Ran } from './terminal';

const programs = process.env.REVIEW_READER_E2E ?? 'no-programs';

/** Yields the end of a tool's name with its input, or a text that ends the turn. It is given the model's next request. */
export type Script = AsyncGenerator<[string, object] | string, void, Turn>;

/** For a script: calls a tool, and gives its result and its note as the model receives them. */
export function* call(name: string, input: object): Generator<[string, object], { value: unknown; received: string }, Turn> {
  const received = (yield [name, input]).results.at(-1) ?? '';
  assert.doesNotMatch(received, /truncated|omitted|too large/i);
  return { value: JSON.parse(/^[[{].*/m.exec(received)?.[0] ?? assert.fail(received)), received };
}

export class Agent {
  readonly home = temporaryFolder();
  env: Record<string, string> = {};
  /** The first request of the last conversation, as it was sent. */
  firstRequest = '';
  /** The scripts of the conversations that are under way, by their prompts. */
  private readonly scripts = new Map<string, Script>();
  private readonly failures: unknown[] = [];
  private moves = 0;

  private constructor(readonly name: AgentName, readonly folder: string) {}

  static async start(t: Pick<TestContext, 'after'>, name: AgentName, folder: string): Promise<Agent> {
    assert.deepEqual(Object.keys(networkInterfaces()), ['lo'], 'The agents have outside addresses of their own, so they run only with loopback alone.');
    const agent = new Agent(name, folder);
    const model = http.createServer((request, response) => void agent.answer(request, response)).listen(0, '127.0.0.1');
    await once(model, 'listening');
    t.after(() => { model.close().closeAllConnections(); });

    const url = `http://127.0.0.1:${(model.address() as AddressInfo).port}`;
    const { env, files } = FORMATS[name];
    for (const [file, content] of Object.entries(files?.(url) ?? {})) agent.write(file, content);
    const PATH = [path.join(programs, 'agents/node_modules/.bin'), path.join(programs, 'tools/bin'), '/usr/bin', '/bin'].join(path.delimiter);
    agent.env = { PATH, HOME: agent.home, ...env?.(url) };
    return agent;
  }

  write(file: string, content: string): void {
    fs.mkdirSync(path.dirname(path.join(this.home, file)), { recursive: true });
    fs.writeFileSync(path.join(this.home, file), content);
  }

  /** Runs a program in the agent's folder and environment. */
  run(program: string, args: string[], env = this.env): Promise<Ran> {
    return new Promise((resolve) => {
      const child = execFile(program, args, { cwd: this.folder, env, timeout: 300_000, maxBuffer: 1 << 28 }, (_, stdout, stderr) => {
        resolve({ status: child.exitCode, stdout, stderr });
      });
      child.stdin?.end();
    });
  }

  /** Has a script answer the conversation with this prompt, such as a subagent's. */
  expect(prompt: string, script: Script): void {
    this.scripts.set(prompt, script);
  }

  /** Holds one conversation, which must end just when the script does. */
  async converse(prompt: string, script: Script, env = this.env): Promise<Ran> {
    this.expect(prompt, script);
    this.firstRequest = '';
    const { status, stdout, stderr } = await this.run(path.join(programs, 'agents/node_modules/.bin', this.name), FORMATS[this.name].args(prompt), env);
    this.scripts.delete(prompt);
    if (this.failures.length > 0) throw this.failures[0];
    assert.equal(status, 0, stdout + stderr);
    assert.ok((await script.next()).done, `${this.name} stopped before the script did.\n${stdout}${stderr}`);
    return { status, stdout, stderr };
  }

  private async answer(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const { route, read, write } = FORMATS[this.name];
    if (!route.test(request.url ?? '')) {
      response.writeHead(404).end('{}');
      return;
    }
    const body = await text(request);
    const turn = read(JSON.parse(body) as never);
    const id = `call_${++this.moves}`;
    let move: Move = { id, text: 'Done.' }; // which also serves as a conversation's title, asked for without tools
    if (turn.tools.length > 0) {
      this.firstRequest ||= body;
      move = await this.nextMove(turn, id).catch((error: unknown) => (this.failures.push(error), move));
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(write(move));
  }

  private async nextMove(turn: Turn, id: string): Promise<Move> {
    const [, script] = [...this.scripts].find(([prompt]) => turn.prompts.some((said) => said.includes(prompt))) ?? [];
    const { value } = await script?.next(turn) ?? {};
    assert.ok(value !== undefined, `${this.name} went on after the script had ended: ${turn.prompts.at(-1) ?? ''}`);
    if (typeof value === 'string') return { id, text: value };
    const [name, input] = value;
    return { id, name: turn.tools.find((tool) => tool.endsWith(name)) ?? name, input };
  }
}
