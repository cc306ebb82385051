// Copies Copilot's comments as they are, field by field. The core makes sense of them.
// Unlike the search, this runs getters, because `range.start` and a MarkdownString's `value` are getters.
// It runs only those of the fields that are named here.
import { setImmediate } from 'node:timers/promises';
import { types } from 'node:util';
import type { ThreadsCopy } from '../core/protocol';
import { isObject } from './describe';

export function field(object: unknown, ...keys: string[]): unknown {
  try {
    return keys.reduce((value, key) => isObject(value) ? Reflect.get(value, key) as unknown : undefined, object);
  } catch {
    return undefined;
  }
}

export function stringAt(object: unknown, ...keys: string[]): string | undefined {
  const value = field(object, ...keys);
  return typeof value === 'string' ? value : undefined;
}

export function listAt(object: unknown, ...keys: string[]): unknown[] | undefined {
  const value = field(object, ...keys);
  return !types.isProxy(value) && Array.isArray(value) ? [...value as unknown[]] : undefined;
}

function copyRange(range: unknown): unknown {
  const point = (end: string): unknown => {
    const [line, character] = [field(range, end, 'line'), field(range, end, 'character')];
    return typeof line === 'number' && typeof character === 'number' ? { line, character } : undefined;
  };
  return { start: point('start'), end: point('end') };
}

function copyMarkdown(markdown: unknown): unknown {
  return typeof markdown === 'string' ? markdown : { value: stringAt(markdown, 'value') };
}

async function copySuggestion(suggestion: unknown): Promise<unknown> {
  if (types.isPromise(suggestion)) {
    const pending = Symbol();
    const settled = await Promise.race([suggestion, setImmediate(pending)]).catch(() => undefined);
    return settled === pending ? { pending: true } : copySuggestion(settled);
  }
  if (!isObject(suggestion)) return typeof suggestion === 'string' ? { markdown: suggestion } : undefined;
  return {
    markdown: copyMarkdown(field(suggestion, 'markdown') ?? ''),
    edits: listAt(suggestion, 'edits')?.map((edit) => ({
      range: copyRange(field(edit, 'range')), oldText: stringAt(edit, 'oldText'), newText: stringAt(edit, 'newText'),
    })),
  };
}

export interface Entry {
  comment: unknown;
  /** Names the thread in a later `discard`. */
  handle?: number;
  /** These replace the comment's own URI and text, as when Copilot was handed a staged text under a URI of ours. */
  uri?: unknown;
  text?: string;
}

const MAX_TEXT_CHARACTERS = 16 << 20;

/** All must fit into one message to the core, so the longest texts become null. */
function withoutLongest(texts: string[]): (string | null)[] {
  let room = MAX_TEXT_CHARACTERS;
  const kept = new Set([...texts].sort((a, b) => a.length - b.length).filter((text) => (room -= text.length) >= 0));
  return texts.map((text) => kept.has(text) ? text : null);
}

/** Each file's text is sent once, in `texts`, and an entry's `text` is an index into that list. */
export async function copyThreads(entries: Entry[]): Promise<ThreadsCopy> {
  const texts = new Map<string, number>();
  const copies = await Promise.all(entries.map(async ({ comment, handle, uri = field(comment, 'uri'), text = stringAt(comment, 'document', '_text') }) => {
    if (text !== undefined && !texts.has(text)) texts.set(text, texts.size);
    return {
      handle,
      uri: { scheme: stringAt(uri, 'scheme'), authority: stringAt(uri, 'authority'), path: stringAt(uri, 'path') },
      range: copyRange(field(comment, 'range')),
      body: copyMarkdown(field(comment, 'body')),
      severity: stringAt(comment, 'severity'),
      request: Object.fromEntries(['source', 'messageId', 'inputType'].map((key) => [key, stringAt(comment, 'request', key)])),
      text: text === undefined ? undefined : texts.get(text),
      suggestion: await copySuggestion(field(comment, 'suggestion')),
    };
  }));
  return { texts: withoutLongest([...texts.keys()]), entries: copies };
}
