// The one table of coding agents: where each keeps its settings, and how it spells them.
import { homedir } from 'node:os';
import path from 'node:path';
import { isTrustedByCodex } from './codex-trust';
import { COPILOT_HOOKS, SETUP_HOOKS_FILE, usualCopilotFolder } from './copilot-hooks';
import type { SettingsFile } from './file';
import type { Hook, HookFormat } from './hooks';
import type { AgentName } from './names';
import { byClaudesCommand, inJson, inToml, type Registry } from './servers';
import { shellFor } from './shell';

/** What gh and a wait depend on. Codex passes a server none of these unless it is told to. */
const SERVER_VARIABLES = [
  'GH_TOKEN', 'GITHUB_TOKEN', 'GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN', 'GH_HOST', 'GH_CONFIG_DIR', 'XDG_CONFIG_HOME',
  'HTTPS_PROXY', 'https_proxy', 'NO_PROXY', 'no_proxy', 'SSL_CERT_FILE', 'DBUS_SESSION_BUS_ADDRESS', 'XDG_RUNTIME_DIR', 'GITHUB_RUN_ID', 'GITHUB_JOB',
];

/** In GitHub Actions, Gemini CLI gives a server or a hook only those that its entry names. One that is not set must come out empty. */
const FOR_GEMINI = Object.fromEntries(SERVER_VARIABLES.map((name) => [name, `\${${name}:-}`]));

/** A setting that switches off all of a client's hooks. */
interface OffSwitch { file: string; keys: string[]; value: boolean }

export interface CodingAgent {
  title: string;
  /** Holds its `skills`. */
  folder: string;
  server: { file: string; registry: Registry };
  hooks: HookFormat & { file: string; offSwitches: OffSwitch[] };
  /** For a client that runs only the hooks that the user has trusted. It keeps that record in the server's file. */
  isTrusted?: (serverFile: SettingsFile, event: string, hook: Hook) => boolean;
  toDo?: string;
}

export function agentsIn(env: NodeJS.ProcessEnv): Record<AgentName, CodingAgent> {
  const claude = env.CLAUDE_CONFIG_DIR || path.join(homedir(), '.claude');
  const codex = env.CODEX_HOME || path.join(homedir(), '.codex');
  const gemini = path.join(env.GEMINI_CLI_HOME || homedir(), '.gemini');
  const copilot = env.COPILOT_HOME || usualCopilotFolder();
  const usual: HookFormat = { events: { stop: 'Stop', asked: 'PostToolUse' }, timeout: { key: 'timeout', perSecond: 1 }, shell: shellFor(false) };
  const [claudeSettings, codexConfig, geminiSettings] = [path.join(claude, 'settings.json'), path.join(codex, 'config.toml'), path.join(gemini, 'settings.json')];
  const copilotHooks = path.join(copilot, 'hooks', SETUP_HOOKS_FILE);
  const allOffIn = (file: string): OffSwitch => ({ file, keys: ['disableAllHooks'], value: true });
  return {
    claude: {
      title: 'Claude Code',
      folder: claude,
      server: { file: path.join(env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json'), registry: byClaudesCommand },
      hooks: { ...usual, file: claudeSettings, offSwitches: [allOffIn(claudeSettings)] },
    },
    codex: {
      title: 'Codex',
      folder: codex,
      server: { file: codexConfig, registry: inToml({ env_vars: SERVER_VARIABLES }) },
      hooks: {
        ...usual, file: path.join(codex, 'hooks.json'),
        offSwitches: ['hooks', 'codex_hooks'].map((name) => ({ file: codexConfig, keys: ['features', name], value: false })),
      },
      isTrusted: isTrustedByCodex,
    },
    gemini: {
      title: 'Gemini CLI',
      folder: gemini,
      server: { file: geminiSettings, registry: inJson({}, FOR_GEMINI) },
      hooks: {
        events: { stop: 'AfterAgent', asked: 'AfterTool' }, timeout: { key: 'timeout', perSecond: 1000 }, shell: shellFor(true), env: FOR_GEMINI,
        file: geminiSettings, offSwitches: [{ file: geminiSettings, keys: ['hooksConfig', 'enabled'], value: false }],
      },
      toDo: 'In Gemini CLI, trust your repository\'s folder. It starts no MCP server in any other.',
    },
    copilot: {
      title: 'Copilot CLI',
      folder: copilot,
      server: { file: path.join(copilot, 'mcp-config.json'), registry: inJson({ type: 'local', tools: ['*'] }) },
      hooks: { ...COPILOT_HOOKS, file: copilotHooks, offSwitches: [path.join(copilot, 'settings.json'), path.join(copilot, 'config.json'), copilotHooks].map(allOffIn) },
    },
  };
}
