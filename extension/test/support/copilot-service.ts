// A loopback stand-in for the service behind the real Copilot Chat: scripted reviews and a scripted model.
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

interface FileContent { path: string; content: string }
export interface ReviewRequest { headFileContents: FileContent[]; baseFileContents: FileContent[] }
export interface ReviewComment { path: string; line: number; start_line?: number; body: string }
export interface ChatRequest { model: string; tools?: { function: { name: string } }[]; messages: { role: string; content: string }[] }
export type ChatStep = string | { name: string; input: object };
/** The agent loop that chat runs in: Copilot Chat's own, or Copilot CLI's in the Agent Host. */
export type Harness = 'local' | 'copilot';

/** The Copilot harness does not list gpt-4.1. */
export const MODELS = { local: { id: 'gpt-4.1' }, copilot: { vendor: 'agent-host-copilotcli', id: 'claude-sonnet-4.6' } };

function model(id: string, isDefault: boolean): object {
  return {
    id, name: id, version: id, vendor: 'Azure OpenAI', object: 'model',
    model_picker_enabled: isDefault, is_chat_default: isDefault, is_chat_fallback: isDefault, billing: { is_premium: false, multiplier: 0 },
    capabilities: {
      type: 'chat', family: id, tokenizer: 'o200k_base',
      limits: { max_prompt_tokens: 128000, max_output_tokens: 4096, max_context_window_tokens: 132096 },
      supports: { tool_calls: true, parallel_tool_calls: true, streaming: true },
    },
  };
}

function stream(response: http.ServerResponse, events: object[]): void {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(`${events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('')}data: [DONE]\n\n`);
}

export class CopilotService {
  readonly reviews: ReviewRequest[] = [];
  /** Returns comments, or an HTTP status. */
  review: (request: ReviewRequest) => ReviewComment[] | number | Promise<ReviewComment[] | number> = () => [];
  /** Returns a tool call, or the final answer. */
  chat: (asked: ChatRequest) => ChatStep | Promise<ChatStep> = () => 'Done.';
  /** Answers a prompt that offers no tools: a chat's title, or a review on an account without the review agent. */
  prose: (prompt: string) => string = () => 'Review comments';
  hasReviewAgent = true;

  private readonly server = http.createServer((request, response) => void this.serve(request, response));

  private constructor(private readonly harness: Harness) {}

  static async start(harness: Harness = 'local'): Promise<CopilotService> {
    const service = new CopilotService(harness);
    await once(service.server.listen(0, '127.0.0.1'), 'listening');
    return service;
  }

  /** Copilot Chat's own automation mode, in which it takes its token from the environment. */
  get env(): Record<string, string> {
    const { url } = this;
    const token = {
      token: `tid=made-up${this.hasReviewAgent ? ';ccr=1' : ''}`, expires_at: 4102444800, refresh_in: 86400, sku: 'test', username: 'viewer',
      individual: true, chat_enabled: true, code_review_enabled: this.hasReviewAgent, copilot_plan: 'individual', isVscodeTeamMember: false,
      organization_login_list: [], endpoints: this.endpoints,
    };
    return {
      IS_SCENARIO_AUTOMATION: '1', GITHUB_OAUTH_TOKEN: 'made-up', VSCODE_COPILOT_CHAT_TOKEN: Buffer.from(JSON.stringify(token)).toString('base64'),
      ...this.harness === 'copilot' && { COPILOT_API_URL: url, COPILOT_DEBUG_GITHUB_API_URL: url, VSCODE_AGENT_HOST_CAPI_URL_OVERRIDE: url, GITHUB_COPILOT_API_TOKEN: 'made-up' },
    };
  }

  get settings(): Record<string, unknown> {
    return {
      'github.copilot.advanced.debug.overrideCapiUrl': this.url, 'github.copilot.advanced.debug.overrideProxyUrl': this.url,
      ...this.harness === 'copilot' && { 'chat.defaultToCopilotHarness': true, 'chat.agentHost.unsafeTestToken': 'made-up', 'chat.allowAnonymousAccess': true },
    };
  }

  readonly stop = (): void => {
    this.server.close().closeAllConnections();
  };

  private get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  private get endpoints(): Record<string, string> {
    const { url } = this;
    return { api: url, proxy: url, telemetry: url, 'origin-tracker': url };
  }

  private async serve(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const body = await text(request);
    const models = [model(MODELS.local.id, true), model('gpt-4o-mini', false), ...this.harness === 'copilot' ? [model(MODELS.copilot.id, true)] : []];
    const user = { login: 'viewer', copilot_plan: 'individual', chat_enabled: true, endpoints: this.endpoints };
    if (request.url === '/models') response.end(JSON.stringify({ data: models }));
    else if (request.url === '/copilot_internal/user' && this.harness === 'copilot') response.end(JSON.stringify(user));
    else if (request.url === '/agents/github-code-review') await this.serveReview(body, response);
    else if (request.url === '/chat/completions') await this.serveChat(JSON.parse(body) as ChatRequest, response);
    else response.writeHead(404).end('{}');
  }

  private async serveReview(body: string, response: http.ServerResponse): Promise<void> {
    const { messages: [{ copilot_references: [{ data: files }] }] } = JSON.parse(body) as { messages: [{ copilot_references: [{ data: ReviewRequest }] }] };
    this.reviews.push(files);
    const comments = await this.review(files);
    if (typeof comments === 'number') response.writeHead(comments).end();
    else stream(response, comments.map((data) => ({ copilot_references: [{ type: 'github.generated-pull-request-comment', data }] })));
  }

  private async serveChat(asked: ChatRequest, response: http.ServerResponse): Promise<void> {
    const step = asked.tools ? await this.chat(asked) : this.prose(JSON.stringify(asked.messages));
    const delta = typeof step === 'string'
      ? { content: step }
      : { tool_calls: [{ index: 0, id: `call_${asked.messages.length}`, type: 'function', function: { name: step.name, arguments: JSON.stringify(step.input) } }] };
    const choices = [{ index: 0, delta: { role: 'assistant', ...delta } }, { index: 0, delta: {}, finish_reason: typeof step === 'string' ? 'stop' : 'tool_calls' }];
    stream(response, choices.map((choice) => ({ id: 'scripted', model: asked.model, choices: [choice] })));
  }
}
