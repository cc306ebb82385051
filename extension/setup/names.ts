// The coding agents, by the names of their programs.

export const CLIENT_NAMES = ['claude', 'codex', 'gemini', 'copilot'] as const;

export type ClientName = typeof CLIENT_NAMES[number];
