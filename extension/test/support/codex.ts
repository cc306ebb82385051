// Runs the real Codex CLI with our MCP server, and a script in place of its model.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { dist, gh } from './headless';
import { temporaryFolder } from './repository';

const programs = process.env.REVIEW_READER_E2E ?? 'no-programs';
const NAMESPACE = 'mcp__reviews';

/** Yields a tool's name and input, and is given the result as the model receives it. */
export type Script = Generator<[string, object], void, string>;

interface Prompt {
  tools: { name: string; tools?: { name: string }[] }[];
  input: { type: string; output?: string | { text: string }[] }[];
}

/** `env` is for the server. Returns the first request that the model got. */
export async function runCodex(folder: string, env: Record<string, string>, script: Script): Promise<Prompt | undefined> {
  assert.deepEqual(Object.keys(networkInterfaces()), ['lo'], 'Codex has outside addresses of its own, so it runs only with loopback alone.');
  const prompts: Prompt[] = [];
  const failures: unknown[] = [];
  const nextItem = (prompt: Prompt): object => {
    prompts.push(prompt);
    const { output = '' } = prompt.input.findLast(({ type }) => type === 'function_call_output') ?? {};
    try {
      const { done, value } = script.next(typeof output === 'string' ? output : output.map(({ text }) => text).join('\n'));
      if (!done) return { type: 'function_call', call_id: `call_${prompts.length}`, namespace: NAMESPACE, name: value[0], arguments: JSON.stringify(value[1]) };
    } catch (error) {
      failures.push(error);
    }
    return { type: 'message', role: 'assistant', id: 'end', content: [{ type: 'output_text', text: 'Done.' }] };
  };
  const model = http.createServer((request, response) => {
    if (!request.url?.endsWith('/responses')) {
      response.writeHead(404).end('{}');
      return;
    }
    void json(request).then((prompt) => {
      const events = [{ type: 'response.created', response: { id: 'r' } }, { type: 'response.output_item.done', item: nextItem(prompt as Prompt) }, { type: 'response.completed', response: { id: 'r' } }];
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
    });
  }).listen(0, '127.0.0.1');
  await once(model, 'listening');

  const home = temporaryFolder();
  fs.writeFileSync(path.join(home, 'config.toml'), configuration((model.address() as AddressInfo).port, env));
  const PATH = [path.dirname(gh), process.env.PATH].join(path.delimiter);
  const running = promisify(execFile)(path.join(programs, 'codex/node_modules/.bin/codex'), ['exec', 'Go'], {
    cwd: folder, env: { PATH, HOME: home, CODEX_HOME: home }, timeout: 240_000, maxBuffer: 1 << 28,
  });
  running.child.stdin?.end();
  await running.finally(() => { model.close().closeAllConnections(); });
  if (failures.length > 0) throw failures[0];
  assert.ok(script.next('').done, 'Codex stopped before the script did.');
  return prompts[0];
}

function configuration(port: number, env: Record<string, string>): string {
  return `model = "scripted"
model_provider = "scripted"
[model_providers.scripted]
name = "scripted"
base_url = "http://127.0.0.1:${port}/v1"
wire_api = "responses"
[mcp_servers.reviews]
command = ${JSON.stringify(path.join(programs, 'oldest/bin/node'))}
args = ${JSON.stringify([path.join(dist, 'cli.cjs'), 'mcp'])}
required = true
default_tools_approval_mode = "approve"
[mcp_servers.reviews.env]
${Object.entries(env).map(([name, value]) => `${name} = ${JSON.stringify(value)}`).join('\n')}
`;
}
