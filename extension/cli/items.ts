// What `resolve` is to do, from its flags or from a file.
import { readFile } from 'node:fs/promises';
import { addAbortSignal } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { BadInput, messageOf } from '../core/protocol';
import { utf16Encoding } from '../system/bytes';

export interface ResolveFlags { reply?: string; keepOpen?: boolean; reopen?: boolean; outcome?: string; commit?: string; older?: boolean; items?: string }

const EXAMPLE = '[{"id": "…", "reply": "Done."}]';

export async function resolveInput(ids: string[], { reply, keepOpen, reopen, outcome, commit, older, items }: ResolveFlags, signal: AbortSignal): Promise<object> {
  if (older) {
    if (ids.length > 0) throw new BadInput('--older cannot go with ids, as it stands for all the older comments that were read.');
    return { items: [{ older, outcome }] };
  }
  if (items !== undefined) {
    if (ids.length > 0) throw new BadInput('--items cannot go with ids; put them in the file.');
    return readItems(items, signal);
  }
  if (reply?.trim() === '') throw new BadInput('--reply is empty; give it some text, or leave it out.'); // as from an unset "$REPLY"
  if (outcome === '' || commit === '') throw new BadInput(`--${outcome === '' ? 'outcome' : 'commit'} is empty; give it a value, or leave it out.`);
  if (keepOpen && reply === undefined) throw new BadInput('--keep-open needs --reply.');
  if (ids.includes('')) throw new BadInput('An id is empty; take ids from `review-reader list`.'); // the reply would become a plain comment
  if (ids.length > 0) return { items: ids.map((id) => ({ id, reply, ...keepOpen && { resolve: false }, reopen, outcome, commit })) };
  for (const [flag, value] of Object.entries({ reopen, outcome, commit })) if (value) throw new BadInput(`--${flag} needs the id of a comment.`);
  if (reply === undefined) throw new BadInput('Give the ids to resolve, --reply for a plain comment, --older, or --items.');
  return { items: [{ reply }] };
}

async function readItems(file: string, signal: AbortSignal): Promise<object> {
  const name = file === '-' ? 'standard input' : file;
  const fail = (problem: string, cause?: unknown): never => { throw new BadInput(`--items: ${name} ${problem}`, { cause }); };
  const bytes = await (file === '-' ? buffer(addAbortSignal(signal, process.stdin)) : readFile(file, { signal }))
    .catch((error: unknown) => fail(`could not be read (${messageOf(error)}).`, error));
  let parsed: unknown;
  try {
    // Windows PowerShell's > writes UTF-16. The decoder drops a byte order mark.
    parsed = JSON.parse(new TextDecoder(utf16Encoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    fail(`is not JSON in UTF-8 or UTF-16 (${messageOf(error)}). It should look like ${EXAMPLE}.`, error);
  }
  if (Array.isArray(parsed)) return { items: parsed };
  return typeof parsed === 'object' && parsed !== null && 'items' in parsed ? parsed : fail(`must hold an array such as ${EXAMPLE}, or {"items": […]}.`);
}
