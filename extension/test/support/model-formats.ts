// How each coding agent is pointed at a model on loopback, and what that model's requests and answers look like.
import type { AgentName } from '../../setup/names';

/** What a model is asked. `prompts` holds all that the user, the client and its hooks have said. */
export interface Turn { tools: string[]; prompts: string[]; results: string[] }

/** A call of a tool, or else the text that ends the turn. */
export interface Move { id: string; name?: string; input?: object; text?: string }

interface Format {
  env?: (url: string) => Record<string, string>;
  /** By their paths in the home folder. */
  files?: (url: string) => Record<string, string>;
  /** For one prompt, with nobody there to approve anything. */
  args: (prompt: string) => string[];
  route: RegExp;
  read: (request: never) => Turn;
  write: (move: Move) => string;
}

type Content = string | { type?: string; text?: string; content?: Content }[];

const textOf = (content: Content = ''): string => typeof content === 'string' ? content : content.map(({ text = '' }) => text).join('\n');
const namedEvents = (...events: ({ type: string } & Record<string, unknown>)[]): string => events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
const plainEvents = (...events: object[]): string => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');

const claude: Format = {
  env: (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'made-up', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', ENABLE_TOOL_SEARCH: 'false' }),
  args: (prompt) => ['--print', prompt, '--allowedTools', 'Bash,Skill,mcp__review-reader'],
  route: /\/v1\/messages(\?|$)/,
  read({ tools = [], messages }: { tools?: { name: string }[]; messages: { role: string; content: Content }[] }) {
    const parts = messages.filter(({ role }) => role !== 'assistant').flatMap(({ content }) => typeof content === 'string' ? [{ text: content }] : content);
    return {
      tools: tools.map(({ name }) => name), prompts: parts.flatMap(({ text }) => text ?? []),
      results: parts.flatMap((part) => 'content' in part ? textOf(part.content) : []),
    };
  },
  write: ({ id, name, input, text }) => namedEvents(
    { type: 'message_start', message: { id: `msg_${id}`, role: 'assistant', model: 'scripted', content: [], usage: { input_tokens: 1, output_tokens: 1 } } },
    { type: 'content_block_start', index: 0, content_block: name ? { type: 'tool_use', id, name, input: {} } : { type: 'text', text: '' } },
    { type: 'content_block_delta', index: 0, delta: name ? { type: 'input_json_delta', partial_json: JSON.stringify(input) } : { type: 'text_delta', text } },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: name ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 1 } },
    { type: 'message_stop' },
  ),
};

const codex: Format = {
  files: (url) => ({
    '.codex/config.toml': `model = "scripted"\nmodel_provider = "scripted"\n\n[model_providers.scripted]\nname = "scripted"\nbase_url = "${url}/v1"\nwire_api = "responses"\n`,
  }),
  args: (prompt) => ['exec', '--skip-git-repo-check', '--dangerously-bypass-approvals-and-sandbox', '--dangerously-bypass-hook-trust', prompt],
  route: /\/responses$/,
  read: ({ tools = [], input }: { tools?: { name?: string; tools?: { name: string }[] }[]; input: { type: string; role?: string; content?: Content; output?: Content }[] }) => ({
    tools: tools.flatMap(({ name, tools: inner }) => inner?.map((tool) => `${name}/${tool.name}`) ?? name ?? []),
    prompts: input.filter(({ type, role }) => type === 'message' && role !== 'assistant').map(({ content }) => textOf(content)),
    results: input.filter(({ type }) => type === 'function_call_output').map(({ output }) => textOf(output)),
  }),
  write: ({ id, name, input, text }) => namedEvents(
    { type: 'response.created', response: { id } },
    {
      type: 'response.output_item.done',
      item: name
        ? { type: 'function_call', call_id: id, namespace: name.split('/').at(-2), name: name.split('/').at(-1), arguments: JSON.stringify(input) }
        : { type: 'message', role: 'assistant', id, content: [{ type: 'output_text', text }] },
    },
    { type: 'response.completed', response: { id } },
  ),
};

interface GeminiPart { text?: string; functionResponse?: { response: { output?: string; error?: string } } }

const gemini: Format = {
  env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'made-up', GEMINI_CLI_TRUST_WORKSPACE: 'true' }),
  files: () => ({
    '.gemini/settings.json': JSON.stringify({
      security: { auth: { selectedType: 'gemini-api-key' } }, privacy: { usageStatisticsEnabled: false }, general: { enableAutoUpdate: false },
    }, undefined, 2),
  }),
  args: (prompt) => ['--yolo', '--model', 'gemini-2.5-pro', '--prompt', prompt],
  route: /:streamGenerateContent/,
  read({ tools = [], contents }: { tools?: { functionDeclarations: { name: string }[] }[]; contents: { role: string; parts: GeminiPart[] }[] }) {
    const parts = contents.filter(({ role }) => role === 'user').flatMap((content) => content.parts);
    return {
      tools: tools.flatMap(({ functionDeclarations }) => functionDeclarations.map(({ name }) => name)), prompts: parts.flatMap(({ text }) => text ?? []),
      results: parts.flatMap(({ functionResponse }) => functionResponse?.response.output ?? functionResponse?.response.error ?? []),
    };
  },
  write: ({ name, input, text }) =>
    plainEvents({ candidates: [{ content: { role: 'model', parts: [name ? { functionCall: { name, args: input } } : { text }] }, finishReason: 'STOP' }] }),
};

const copilot: Format = {
  env: (url) => ({ COPILOT_OFFLINE: 'true', COPILOT_PROVIDER_BASE_URL: `${url}/v1`, COPILOT_MODEL: 'scripted', COPILOT_AUTO_UPDATE: 'false' }),
  args: (prompt) => ['--allow-all-tools', '--prompt', prompt],
  route: /\/chat\/completions$/,
  read({ tools = [], messages }: { tools?: { function?: { name: string } }[]; messages: { role: string; content: Content }[] }) {
    const saidBy = (who: string): string[] => messages.filter(({ role }) => role === who).map(({ content }) => textOf(content));
    return { tools: tools.flatMap((tool) => tool.function?.name ?? []), prompts: saidBy('user'), results: saidBy('tool') };
  },
  write({ id, name, input, text }) {
    const said = name ? { tool_calls: [{ index: 0, id, type: 'function', function: { name, arguments: JSON.stringify(input) } }] } : { content: text };
    const chunk = (choice: object): object => ({ id, object: 'chat.completion.chunk', model: 'scripted', choices: [{ index: 0, ...choice }] });
    return `${plainEvents(chunk({ delta: { role: 'assistant', ...said } }), chunk({ delta: {}, finish_reason: name ? 'tool_calls' : 'stop' }))}data: [DONE]\n\n`;
  },
};

export const FORMATS: Record<AgentName, Format> = { claude, codex, gemini, copilot };
