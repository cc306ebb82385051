// Starts a real VS Code server with the packaged .vsix installed, and opens it in headless Chromium.
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildSync } from 'esbuild';
import { type Browser, chromium, type Page } from 'playwright-core';
import type * as VSCode from 'vscode';
import { type Harness, MODELS } from './copilot-service';
import { testEnv } from './headless';
import { temporaryFolder } from './repository';
import { endProcessesUsing } from './strays';

/** A command that opens a dialog never returns. */
const RUN_MS = 300_000;
/** VS Code shows only three toasts in this time. A fourth notification goes to its list unseen. */
const TOAST_WINDOW_MS = 800;

const programs = process.env.REVIEW_READER_E2E ?? '';
const codeServer = (folder: string) => (port: number) => ({
  node: `${programs}/tools/bin/node`, entry: `${programs}/${folder}/out/node/entry.js`,
  serve: ['--auth=none', `--bind-addr=127.0.0.1:${port}`, '--disable-telemetry', '--disable-update-check'],
});
const servers = {
  /** VS Code 1.139 with Copilot Chat 0.67 built in. */
  newest: codeServer('newest'),
  /** VS Code 1.151 with Copilot Chat 0.79. Its tools and reviews run, and its chat does not. */
  next: codeServer('next'),
  /** VS Code 1.96 on Node 18, without Copilot. */
  oldest: (port: number) => ({
    node: `${programs}/oldest/bin/node`, entry: `${programs}/oldest/share/openvscode-server/out/server-main.js`,
    serve: ['--without-connection-token', '--host=127.0.0.1', `--port=${port}`, '--telemetry-level=off'],
  }),
};

export interface EditorOptions {
  folder: string;
  version?: keyof typeof servers;
  env?: NodeJS.ProcessEnv;
  settings?: Record<string, unknown>;
  /** The ids of extensions to install as empty stand-ins, which only a test activates. */
  standIns?: string[];
}

export async function until<T>(what: string, check: () => T | Promise<T>, seconds = 90): Promise<NonNullable<T>> {
  let lastError: unknown;
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(100)) {
    const value = await Promise.resolve().then(check).catch((error: unknown) => { lastError = error; });
    if (value) return value;
  }
  throw new Error(`timed out waiting for ${what}`, { cause: lastError });
}

async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), 'close');
  return port;
}

function prepareProfile(home: string, env: NodeJS.ProcessEnv, settings: object): void {
  const driver = `${home}/extensions/test.driver-0.0.1`;
  buildSync({ entryPoints: ['extension/test/support/driver/main.ts'], outfile: `${driver}/main.cjs`, bundle: true, platform: 'node', target: 'node18', external: ['vscode'] });
  fs.copyFileSync('extension/test/support/driver/package.json', `${driver}/package.json`);
  // The extension host takes its PATH from a login shell.
  fs.writeFileSync(`${home}/.profile`, `export PATH='${env.PATH ?? ''}'\n`);
  fs.mkdirSync(`${home}/data/User`, { recursive: true });
  fs.writeFileSync(`${home}/data/User/settings.json`, JSON.stringify({ 'workbench.startupEditor': 'none', 'telemetry.telemetryLevel': 'off', ...settings }));
}

function installStandIn(home: string, id: string): void {
  const [publisher, name] = id.split('.');
  const folder = `${home}/extensions/${id}-0.0.1`;
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(`${folder}/main.cjs`, '');
  fs.writeFileSync(`${folder}/package.json`, JSON.stringify({ publisher, name, version: '0.0.1', engines: { vscode: '^1.96.0' }, main: 'main.cjs', activationEvents: [] }));
}

export class Editor {
  private constructor(
    readonly page: Page, readonly home: string, readonly harness: Harness, private readonly browser: Browser, private readonly server: ChildProcess,
  ) {}

  static async start({ folder, version = 'newest', env: extra, settings = {}, standIns = [] }: EditorOptions): Promise<Editor> {
    const home = temporaryFolder();
    const port = await freePort();
    const { node, entry, serve } = servers[version](port);
    const harness = settings['chat.defaultToCopilotHarness'] ? 'copilot' : 'local';
    if (harness === 'copilot') serve.push('--vscode-option=enable-smoke-test-driver'); // only then is the made-up token taken
    const common = [entry, `--user-data-dir=${home}/data`, `--extensions-dir=${home}/extensions`];
    const env = testEnv({ HOME: home, TEST_DRIVER_SOCKET: `${home}/driver.sock`, EXTENSIONS_GALLERY: '{}', ...extra });
    prepareProfile(home, env, settings);
    for (const id of standIns) installStandIn(home, id);
    const { name, version: release } = JSON.parse(fs.readFileSync('package.json', 'utf8')) as Record<string, string>;
    execFileSync(node, [...common, '--install-extension', path.resolve(`${name}-${release}.vsix`)], { env, stdio: 'pipe' });

    const log = fs.openSync(`${home}/server.log`, 'w');
    const server = spawn(node, [...common, ...serve, '--disable-workspace-trust'], { env, stdio: ['ignore', log, log], detached: true });
    process.prependOnceListener('exit', () => { killGroup(server); });
    server.unref();
    await until('the server', () => fetch(`http://127.0.0.1:${port}/`, { redirect: 'manual' }));

    const executablePath = execFileSync('sh', ['-c', 'command -v google-chrome || command -v chromium']).toString().trim();
    const browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-background-networking'] });
    const editor = new Editor(await browser.newPage({ viewport: { width: 1500, height: 900 } }), home, harness, browser, server);
    await editor.page.goto(`http://127.0.0.1:${port}/?${folder.endsWith('.code-workspace') ? 'workspace' : 'folder'}=${encodeURIComponent(folder)}`);
    await until('the extension host', () => editor.run(() => true));
    return editor;
  }

  /** Runs fn in the extension host. It is sent as text, so it captures nothing. */
  async run<Args extends unknown[], T>(fn: (vscode: typeof VSCode, ...args: Args) => T, ...args: Args): Promise<Awaited<T>> {
    const request = http.request({ socketPath: `${this.home}/driver.sock`, method: 'POST', agent: false, signal: AbortSignal.timeout(RUN_MS) })
      .end(JSON.stringify({ source: String(fn), args }));
    const [response] = await once(request, 'response') as [http.IncomingMessage];
    const { value, error } = JSON.parse(await text(response)) as { value: Awaited<T>; error?: string };
    if (error !== undefined) throw new Error(error);
    return value;
  }

  /** A new profile starts with the built-in Copilot switched off. */
  async enableCopilot(): Promise<void> {
    await until('Copilot Chat', () => this.run(async (vscode) => {
      const copilot = vscode.extensions.getExtension('github.copilot-chat');
      if (!copilot) await vscode.commands.executeCommand('workbench.extensions.action.enableAll');
      return copilot?.isActive;
    }));
  }

  /** Calls one of our tools. */
  async tool(name: string, input: object = {}): Promise<{ value: unknown; note: string }> {
    const [json = '', note = ''] = await this.run(async (vscode, name, input) => {
      const { content } = await vscode.lm.invokeTool(`review-reader_${name}`, { input, toolInvocationToken: undefined });
      return content.map((part) => (part as VSCode.LanguageModelTextPart).value);
    }, name, input);
    return { value: JSON.parse(json), note };
  }

  command(command: string): Promise<void> {
    return this.run(async (vscode, command) => { await vscode.commands.executeCommand(command); }, command);
  }

  /** Makes sure that the next notification is the only one, and that it gets a toast however fast the test clicks. */
  async clearNotifications(): Promise<void> {
    await this.command('notifications.clearAll');
    await sleep(TOAST_WINDOW_MS);
  }

  async pickAgent(name: string): Promise<void> {
    await until('the agent in the picker', async () => {
      await this.run((vscode, mode) => vscode.commands.executeCommand('workbench.action.chat.open', { mode }), name);
      return this.page.locator('.interactive-input-part').getByText(name).count();
    });
  }

  /** Sends a chat message through Copilot's real agent loop, and waits for the end of the answer. */
  chat(query: string, mode = 'agent'): Promise<void> {
    return this.run(async (vscode, query, mode, modelSelector) => {
      await vscode.lm.selectChatModels({ vendor: 'copilot' });
      await vscode.commands.executeCommand('workbench.action.chat.open', { query, mode, modelSelector, blockOnResponse: true });
    }, query, mode, MODELS[this.harness]);
  }

  /** The text of each row of the Comments panel. */
  async commentRows(): Promise<string[]> {
    await this.command('workbench.action.focusCommentsPanel');
    return this.page.locator('.comments-panel .comment-thread-container').allInnerTexts();
  }

  async reload(): Promise<void> {
    const before = await this.run(() => process.pid);
    await this.page.reload();
    await until('a new extension host', async () => await this.run(() => process.pid) !== before);
  }

  async widenChat(): Promise<void> {
    const { x = 0 } = await this.page.locator('.part.auxiliarybar').boundingBox() ?? {};
    await this.page.mouse.move(x - 1, 400);
    await this.page.mouse.down();
    await this.page.mouse.move(905, 400, { steps: 5 });
    await this.page.mouse.up();
  }

  /** Opens our side bar, and makes it wider. */
  async arrangeSideBar(): Promise<void> {
    await this.command('reviewReader.review.focus');
    await this.page.locator('.part.sidebar .pane-header[aria-label^="Review"]').waitFor();
    const { x = 0, width = 0 } = await this.page.locator('.part.sidebar').boundingBox() ?? {};
    await this.page.mouse.move(x + width, 400);
    await this.page.mouse.down();
    await this.page.mouse.move(520, 400, { steps: 5 });
    await this.page.mouse.up();
  }

  /** A headless browser always has the focus, so the page is told otherwise. */
  async setFocus(isFocused: boolean): Promise<void> {
    await this.page.evaluate(`document.hasFocus = () => ${isFocused}; window.dispatchEvent(new Event('${isFocused ? 'focus' : 'blur'}'))`);
    await until('the focus to change', async () => await this.run((vscode) => vscode.window.state.focused) === isFocused, 10);
  }

  /** Leaves a picture in build/screenshots for a person to look at. */
  async screenshot(name: string): Promise<void> {
    await sleep(1000); // for animations to end
    await this.page.screenshot({ path: `build/screenshots/${name}.png` });
  }

  readonly stop = async (): Promise<void> => {
    await this.browser.close();
    killGroup(this.server);
    endProcessesUsing(this.home);
  };
}

function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid !== undefined) process.kill(-pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}
