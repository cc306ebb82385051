// The SDK's client, connected to the real server in this process, so that gh can be answered in process too.
import assert from 'node:assert/strict';
import type { TestContext } from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { Limits } from '../../mcp/limits';
import { serverOf } from '../../mcp/server';
import { folderClient } from '../../toolbox/folder-client';
import { type Client as ToolboxClient, Toolbox } from '../../toolbox/toolbox';
import { dist, type Headless } from './headless';

export interface Answer { isError: boolean; texts: string[]; value: unknown; note: string; cursor?: string }

export interface Connection {
  client: Client;
  /** Fails if the client would cut the answer. */
  call: (name: string, input?: Record<string, unknown>, options?: RequestOptions) => Promise<Answer>;
}

interface Setting { name?: string; cutsAt?: number; isReadOnly?: boolean; mayBeSession?: boolean; limits?: Limits; overrides?: Partial<ToolboxClient> }

export const cursorIn = (note: string): string | undefined => /cursor "([^"]+)"/.exec(note)?.[1];

export async function connect(t: TestContext, host: Headless, setting: Setting = {}): Promise<Connection> {
  const { name = 'unknown', cutsAt = 8192, isReadOnly = false, mayBeSession = false, limits, overrides } = setting;
  const [folder = ''] = host.folders;
  const toolbox = new Toolbox(host.core, { ...folderClient('mcp', folder, [], host.programs), ...overrides });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await serverOf(toolbox, { dist, folder, isReadOnly, mayBeSession }, limits && (() => limits)).connect(far);
  const client = new Client({ name, version: '1' });
  await client.connect(near);
  t.after(() => client.close());
  const call: Connection['call'] = async (tool, input, options) => {
    const { content, isError } = await client.callTool({ name: tool, arguments: input }, undefined, options);
    const bytes = Buffer.byteLength(JSON.stringify(content));
    assert.ok(bytes <= cutsAt, `${tool} gave ${bytes} bytes`);
    const texts = (content as { text: string }[]).map(({ text }) => text);
    const [first = '', note = ''] = texts;
    return { isError: isError === true, texts, value: /^[[{]/.test(first) ? JSON.parse(first) : undefined, note, cursor: cursorIn(note) };
  };
  return { client, call };
}
