// Codex runs a hook only if the user has trusted just that hook, at just that place in its list.
import { createHash } from 'node:crypto';
import path from 'node:path';
import type { SettingsFile } from './file';
import type { Hook } from './hooks';
import { tomlAt } from './toml';

const DEFAULTS = { async: false, timeout: 600 };

function withSortedKeys(_key: string, value: unknown): unknown {
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
  return isObject ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => a < b ? -1 : 1)) : value;
}

/** The hash is made as Codex 0.177 makes it. */
export function isTrustedByCodex(config: SettingsFile, event: string, { entry, matcher, position }: Hook): boolean {
  const name = event.replace(/\B[A-Z]/g, '_$&').toLowerCase();
  const identity = { event_name: name, matcher: name === 'stop' ? undefined : matcher, hooks: [{ ...DEFAULTS, ...entry }] };
  const hash = `sha256:${createHash('sha256').update(JSON.stringify(identity, withSortedKeys)).digest('hex')}`;
  const records = Object.entries({ ...tomlAt(config, ['hooks', 'state']) as Record<string, { trusted_hash?: unknown; enabled?: unknown }> });
  // A record names the file with or without the links that lead to it.
  return records.some(([key, record]) => path.basename(key) === ['hooks.json', name, ...position].join(':') && record.trusted_hash === hash && record.enabled !== false);
}
