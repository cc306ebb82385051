// The Review Resolver as an MCP prompt.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { ErrorCode, GetPromptRequestSchema, ListPromptsRequestSchema, McpError } from '@modelcontextprotocol/sdk/types.js';
import { resolverInstructions, SKILL } from '../toolbox/skill';

export function offerPrompt({ server }: McpServer, dist: string): void {
  const { name, description } = SKILL;
  const request = { name: 'request', description: 'Which comments to handle, and whether the agent may push', required: false };
  server.registerCapabilities({ prompts: {} });
  server.setRequestHandler(ListPromptsRequestSchema, () => ({ prompts: [{ name, title: 'Review Resolver', description, arguments: [request] }] }));
  server.setRequestHandler(GetPromptRequestSchema, async ({ params }) => {
    if (params.name !== name) throw new McpError(ErrorCode.InvalidParams, `The only prompt is ${name}.`);
    const instructions = resolverInstructions(await readFile(path.join(dist, 'review-resolver.agent.md'), 'utf8'));
    const asked = params.arguments?.request;
    const text = asked ? `${instructions}\n## The user's request\n\n${asked}\n` : instructions;
    return { description, messages: [{ role: 'user', content: { type: 'text', text } }] };
  });
}
