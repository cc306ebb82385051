// Which conversation of a coding agent has started this process.

/** Claude Code, Codex and Copilot CLI set these for a command. Gemini CLI sets none. */
const ID_VARIABLES = ['CLAUDE_CODE_SESSION_ID', 'CODEX_THREAD_ID', 'COPILOT_AGENT_SESSION_ID'];

/** There are several if one agent has started another. */
export function conversationsIn(env: NodeJS.ProcessEnv): string[] {
  return ID_VARIABLES.flatMap((name) => env[name] || []);
}
