// The hooks that Copilot CLI and both of VS Code's chat harnesses run: every file in one folder.
import { homedir } from 'node:os';
import path from 'node:path';
import type { HookFormat } from './hooks';
import { shellFor } from './shell';

export const COPILOT_HOOKS: HookFormat = {
  events: { stop: 'Stop', asked: 'PostToolUse' }, needsAsked: true, timeout: { key: 'timeoutSec', perSecond: 1 }, shell: shellFor(true), isFlat: true,
};

export const SETUP_HOOKS_FILE = 'review-reader.json';

export function usualCopilotFolder(): string {
  return path.join(homedir(), '.copilot');
}
