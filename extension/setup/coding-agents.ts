// The one table of coding agents: where each keeps its settings, and how it spells them.
import { homedir } from 'node:os';
import path from 'node:path';
import type { AgentName } from './names';
import { byClaudesCommand, inJson, inToml, type Registry } from './servers';

/** What gh and a wait depend on. Codex passes a server none of these unless it is told to. */
const SERVER_VARIABLES = [
  'GH_TOKEN', 'GITHUB_TOKEN', 'GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN', 'GH_HOST', 'GH_CONFIG_DIR', 'XDG_CONFIG_HOME',
  'HTTPS_PROXY', 'https_proxy', 'NO_PROXY', 'no_proxy', 'SSL_CERT_FILE', 'DBUS_SESSION_BUS_ADDRESS', 'XDG_RUNTIME_DIR', 'GITHUB_RUN_ID', 'GITHUB_JOB',
];

/** Gemini CLI withholds only these, unless the server's entry names them. */
const TOKENS = Object.fromEntries(SERVER_VARIABLES.filter((name) => name.endsWith('_TOKEN')).map((name) => [name, `\${${name}}`]));

export interface CodingAgent {
  title: string;
  /** Holds its `skills`. */
  folder: string;
  server: { file: string; registry: Registry };
  hooks: {
    file: string;
    stopEvent: string;
    toolEvent: string;
    timeout: (seconds: number) => object;
    /** Set if a hook stands in its event's list by itself, and not in a group. The file then has a version. */
    isFlat?: true;
  };
  toDo: string[];
}

export function agentsIn(env: NodeJS.ProcessEnv): Record<AgentName, CodingAgent> {
  const claude = env.CLAUDE_CONFIG_DIR || path.join(homedir(), '.claude');
  const codex = env.CODEX_HOME || path.join(homedir(), '.codex');
  const gemini = path.join(env.GEMINI_CLI_HOME || homedir(), '.gemini');
  const copilot = env.COPILOT_HOME || path.join(homedir(), '.copilot');
  const usual = { stopEvent: 'Stop', toolEvent: 'PostToolUse', timeout: (timeout: number): object => ({ timeout }) };
  return {
    claude: {
      title: 'Claude Code',
      folder: claude,
      server: { file: path.join(env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json'), registry: byClaudesCommand },
      hooks: { ...usual, file: path.join(claude, 'settings.json') },
      toDo: [],
    },
    codex: {
      title: 'Codex',
      folder: codex,
      server: { file: path.join(codex, 'config.toml'), registry: inToml({ env_vars: SERVER_VARIABLES }) },
      hooks: { ...usual, file: path.join(codex, 'hooks.json') },
      toDo: ['In Codex, type /hooks and trust the two hooks. Until then they do not run.'],
    },
    gemini: {
      title: 'Gemini CLI',
      folder: gemini,
      server: { file: path.join(gemini, 'settings.json'), registry: inJson({ env: TOKENS }) },
      hooks: { file: path.join(gemini, 'settings.json'), stopEvent: 'AfterAgent', toolEvent: 'AfterTool', timeout: (seconds) => ({ timeout: seconds * 1000 }) },
      toDo: ['In Gemini CLI, trust your repository\'s folder. It starts no MCP server in any other.'],
    },
    copilot: {
      title: 'Copilot CLI',
      folder: copilot,
      server: { file: path.join(copilot, 'mcp-config.json'), registry: inJson({ type: 'local', tools: ['*'] }) },
      hooks: { ...usual, file: path.join(copilot, 'hooks', 'review-reader.json'), timeout: (timeoutSec) => ({ timeoutSec }), isFlat: true },
      toDo: [],
    },
  };
}
