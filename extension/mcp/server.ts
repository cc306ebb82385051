// `review-reader mcp`: the toolbox over the Model Context Protocol, on standard input and output.
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { version } from '../../package.json';
import { builtFiles, Core } from '../core/core';
import { withMorePath } from '../system/locate';
import { Programs } from '../system/programs';
import { folderClient } from '../toolbox/folder-client';
import { Toolbox } from '../toolbox/toolbox';
import { callTool, toolError } from './calls';
import { limitsOf } from './limits';
import { instructionsFor, listingOf, offeredTools } from './offers';
import { offerPrompt } from './prompt';
import { escapingInto } from './separators';

/** What VS Code's Agent Host puts in AI_AGENT. It can start a server in the window's folder for a session that has its own worktree. */
const AGENT_HOST = 'github_copilot_vscode_agent';

export interface Serving {
  /** The folder of the built files. */
  dist: string;
  directory?: string;
  morePath?: string;
  isReadOnly?: boolean;
  trusted?: string[];
}

/** Settles when the input has closed or the signal has come, and all work has stopped. */
export async function serve({ dist, directory, morePath, isReadOnly = false, trusted }: Serving, signal: AbortSignal): Promise<void> {
  const folder = path.resolve(directory || process.env.CLAUDE_PROJECT_DIR || '.');
  const core = new Core(builtFiles(dist));
  const client = folderClient('mcp', folder, trusted, new Programs({ env: withMorePath(process.env, morePath) }));
  const server = serverOf(new Toolbox(core, client), { dist, folder, isReadOnly, mayBeSession: process.env.AI_AGENT === AGENT_HOST });
  const ended = new Promise<void>((resolve) => {
    const end = (): void => { resolve(); };
    process.stdin.once('end', end).once('close', end);
    process.stdout.on('error', end); // EPIPE, when the client has gone
    signal.addEventListener('abort', end);
    server.server.onclose = end;
    if (signal.aborted) end();
  });
  server.server.onerror = (error) => { console.error(`review-reader: ${error.message}`); };
  await server.connect(new StdioServerTransport(process.stdin, escapingInto(process.stdout)));
  await ended;
  await server.close(); // which cancels the calls that are running
  await core.dispose();
  process.stdin.destroy();
}

interface Setting { dist: string; folder: string; isReadOnly: boolean; mayBeSession: boolean }

/** The handlers are set by hand, as the core checks all input and the SDK's own way would check it against Zod first. */
export function serverOf(toolbox: Toolbox, { dist, folder, isReadOnly, mayBeSession }: Setting, limitsFor = limitsOf): McpServer {
  const tools = offeredTools(isReadOnly);
  const mcp = new McpServer({ name: 'review-reader', title: 'Review Reader', version }, { capabilities: { tools: {} }, instructions: instructionsFor(isReadOnly) });
  const { server } = mcp;
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [...tools].map(([name, tool]) => listingOf(name, tool)) }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params: { name, arguments: given = {}, _meta: meta } }, { signal, sendNotification }) => {
    const tool = tools.get(name);
    if (!tool) return toolError(`The tools are ${[...tools.keys()].join(', ')}${isReadOnly ? ', as the server was started with --read-only' : ''}. There is no ${name}.`);
    if (!await stat(folder).then((found) => found.isDirectory(), () => false)) {
      return toolError(`${folder} is not a folder. Give the repository's path with --directory in this MCP server's configuration.`);
    }
    const input = { ...given };
    if (tool.only) {
      const { input: field, value } = tool.only;
      if ((input[field] ||= value) !== value) return toolError(`Bad input, so nothing was done: \`${field}\` must be "${value}", as any other needs VS Code.`);
    }
    let progress = 0;
    const onProgress = (message: string): void => {
      const progressToken = meta?.progressToken;
      if (progressToken === undefined) return;
      sendNotification({ method: 'notifications/progress', params: { progressToken, progress: ++progress, message } }).catch(() => undefined);
    };
    const place = { folders: [folder], mayBeSession };
    return callTool(toolbox, tool, { input, place, limits: limitsFor(server.getClientVersion()?.name), signal, onProgress });
  });
  if (!isReadOnly) offerPrompt(mcp, dist); // its steps need the writes
  return mcp;
}
