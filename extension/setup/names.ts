// The coding agents, by the names of their programs.

export const AGENT_NAMES = ['claude', 'codex', 'gemini', 'copilot'] as const;

export type AgentName = typeof AGENT_NAMES[number];
