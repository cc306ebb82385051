// Puts the hooks into a client's settings, after the user's own.
import type { JSONPath } from 'jsonc-parser';
import type { SettingsFile } from './file';
import { valueOf, withFlag } from './flags';
import { Json } from './json';
import { isPlainStart, type Launch, withFolders } from './launch';
import { lineOf, type Shell, wordsOf } from './shell';

/** The hook ignores this flag. It tells our hooks from all others, wherever the program is installed. */
const MARK = '--from-review-reader-setup';
/** Claude Code and Copilot CLI allow eight blocks in a row, so even the four hours of following do not use them up. */
const SECONDS = { stop: 3600, asked: 30 };
/** Copilot CLI goes by this. VS Code's Local harness, for which `hook asked` is there, runs it after every tool. */
const STATUS_TOOL = '.*review.reader.*reviewStatus';

/** How a client spells its hooks. */
export interface HookFormat {
  events: { stop: string; asked: string };
  /** Set if the client's transcript can lack what a tool has returned. */
  needsAsked?: true;
  timeout: { key: string; perSecond: number };
  shell: Shell;
  /** Set if a hook stands in its event's list by itself, and not in a group. The file then has a version. */
  isFlat?: true;
  /** The variables that the client gives a hook only if its entry names them. */
  env?: Record<string, string>;
}

export interface Hook {
  entry: Record<string, unknown>;
  command: string;
  matcher?: unknown;
  /** Its group's place in the event's list, and its own in the group. */
  position: [number, number];
  path: JSONPath;
  /** What goes with it. That is its group, if it is alone there. */
  whole: JSONPath;
}

const listOf = (value: unknown): Record<string, unknown>[] => Array.isArray(value) ? value.map((item: object | null) => ({ ...item })) : [];

export function hooksIn(json: Json, event: string): Hook[] {
  return listOf(json.get(['hooks', event])).flatMap((group, i) => {
    const outer = ['hooks', event, i];
    const inside = 'hooks' in group ? listOf(group.hooks) : [group];
    return inside.map((entry, j): Hook => {
      const path = 'hooks' in group ? [...outer, 'hooks', j] : outer;
      const command = [entry.command, entry.bash, entry.powershell].find((line) => typeof line === 'string') ?? '';
      return { entry, command, matcher: group.matcher, position: [i, j], path, whole: inside.length === 1 ? outer : path };
    });
  });
}

/** The user may have written or wrapped it. */
export function runsUs({ command }: Hook): boolean {
  return command.includes(MARK) || /review-reader\S* hook (stop|asked)\b/.test(command);
}

/** Gives the program and the flags of a hook that is as `setup` writes one. */
export function partsOf({ entry, command }: Hook, shell: Shell, launch?: Launch): { start: string[]; flags: string[] } | undefined {
  const words = command === entry.command ? wordsOf(command, shell) ?? [] : [];
  const start = words.slice(0, 2);
  const isPlain = isPlainStart(start, launch) || shell.asNode !== '' && command.startsWith(shell.asNode);
  return isPlain && words[2] === 'hook' && words.includes(MARK) ? { start, flags: words.slice(4).filter((word) => word !== MARK) } : undefined;
}

/** Its line lacks the ending that keeps a missing program harmless. */
export function isFromOlderVersion({ command }: Hook, shell: Shell): boolean {
  return !command.endsWith(shell.after);
}

/** Version 0.3.0 put its hooks first, each in a group of its own, which in Codex switched off the user's. */
function wasPutFirst(hook: Hook, shell: Shell): boolean {
  const hasOwnGroup = hook.whole.length === 3;
  return hasOwnGroup && hook.position[0] === 0 && isFromOlderVersion(hook, shell);
}

function newGroup(kind: keyof typeof SECONDS, format: HookFormat): object {
  const filter = kind === 'asked' ? { matcher: STATUS_TOOL } : {};
  const hook = { type: 'command', command: '', [format.timeout.key]: SECONDS[kind] * format.timeout.perSecond };
  return format.isFlat ? { ...filter, ...hook } : { ...filter, hooks: [hook] };
}

function commandFor(kind: keyof typeof SECONDS, format: HookFormat, launch: Launch, before?: Hook): string {
  let flags = (before && partsOf(before, format.shell, launch)?.flags) ?? [];
  if (kind === 'stop') {
    // The hook must answer before the client gives up on it.
    const allowed = Math.floor(Number(before?.entry[format.timeout.key]) / format.timeout.perSecond) || SECONDS.stop;
    flags = withFolders(withFlag(flags, '--timeout', String(Math.min(Number(valueOf(flags, '--timeout')) || SECONDS.stop, allowed))), launch);
    if (launch.editor) flags = withFlag(flags, '--gh', launch.editor.gh);
  }
  return lineOf([launch.node, launch.script, 'hook', kind, ...flags, MARK], format.shell, launch.editor !== undefined);
}

/**
 * Without `launch` it removes them. `isPinned` says whether another hook would stop running if it were moved.
 * It returns whether it has left one as it is, because the user has written or wrapped it.
 */
export function editHooks(file: SettingsFile, format: HookFormat, launch?: Launch, isPinned: (event: string, hook: Hook) => boolean = () => false): boolean {
  const json = new Json(file);
  let hasUsersOwn = false;
  for (const kind of ['asked', 'stop'] as const) {
    const event = format.events[kind];
    const all = hooksIn(json, event);
    const ours = all.filter((hook) => partsOf(hook, format.shell, launch));
    const isUsersOwn = all.some((hook) => runsUs(hook) && !ours.includes(hook));
    const isWanted = !isUsersOwn && (kind === 'stop' || format.needsAsked);
    hasUsersOwn ||= isUsersOwn;

    const [first] = ours;
    const later = first ? all.slice(all.indexOf(first) + 1) : [];
    const mustStay = later.some((hook) => isPinned(event, hook));
    const isInTheWay = first && later.length > 0 && wasPutFirst(first, format.shell);
    const kept = launch && (mustStay || isWanted && !isInTheWay) ? first : undefined;
    const group = first && json.get(first.whole) as object;
    for (const hook of ours.filter((one) => one !== kept).reverse()) json.remove(hook.whole);
    if (!launch || !kept && !isWanted) continue;

    if (!kept) json.append(['hooks', event], group ?? newGroup(kind, format));
    const path = (kept ?? hooksIn(json, event).at(-1))?.path ?? [];
    json.set([...path, 'command'], commandFor(kind, format, launch, first));
    if (format.env) json.fill([...path, 'env'], format.env);
  }
  if (format.isFlat && launch) json.fill([], { version: 1 });
  else if (format.isFlat && json.get(['hooks']) === undefined) json.remove(['version']);
  return hasUsersOwn;
}
