// Puts the hooks into a client's settings, beside the user's own.
import type { JSONPath } from 'jsonc-parser';
import type { CodingAgent } from './coding-agents';
import type { SettingsFile } from './file';
import { Json } from './json';
import { commandLine, type Launch } from './launch';

/** The hook ignores this flag. It tells our hooks from all others, wherever the program is installed. */
const MARK = '--from-review-reader-setup';
/** Claude Code and Copilot CLI allow eight blocks in a row, so even the four hours of following do not use them up. */
const STOP_SECONDS = 3600;
const ASKED_SECONDS = 30;
/** Each client spells the tool's full name in its own way. */
const STATUS_TOOL = '.*review.reader.*reviewStatus';

const listOf = (value: unknown): unknown[] => Array.isArray(value) ? value : [];
const isOurs = (hook: unknown): boolean => String((hook as { command?: unknown } | null)?.command).includes(MARK);

/** Without `launch` it removes them. */
export function editHooks(file: SettingsFile, { stopEvent, toolEvent, timeout, isFlat }: CodingAgent['hooks'], launch?: Launch): void {
  const json = new Json(file);
  const hooks = [
    { event: toolEvent, args: ['asked'], seconds: ASKED_SECONDS, filter: { matcher: STATUS_TOOL } },
    { event: stopEvent, args: ['stop', '--timeout', String(STOP_SECONDS), ...launch?.pathFlag ?? []], seconds: STOP_SECONDS, filter: {} },
  ];
  for (const { event, args, seconds, filter } of hooks) {
    const found = placesOfOurs(json, event);
    const kept = launch && found.pop();
    for (const place of found) json.remove(place);
    if (!launch) continue;
    const hook = { type: 'command', command: commandLine(launch, ['hook', ...args, MARK]), ...timeout(seconds) };
    if (kept) json.set([...kept, ...json.get([...kept, 'hooks']) ? ['hooks', 0] : [], 'command'], hook.command);
    else json.set(['hooks', event, 0], isFlat ? { ...filter, ...hook } : { ...filter, hooks: [hook] });
  }
  if (isFlat && launch) json.set(['version'], 1);
  else if (isFlat && json.get(['hooks']) === undefined) json.remove(['version']);
}

/** The last comes first, so that removing one moves no other. A group that has only our hook stands for it. */
function placesOfOurs(json: Json, event: string): JSONPath[] {
  return listOf(json.get(['hooks', event])).flatMap((entry, i) => {
    const inside = listOf((entry as { hooks?: unknown } | null)?.hooks);
    if (isOurs(entry) || inside.length === 1 && isOurs(inside[0])) return [['hooks', event, i]];
    return inside.flatMap((hook, j) => isOurs(hook) ? [['hooks', event, i, 'hooks', j]] : []);
  }).reverse();
}
