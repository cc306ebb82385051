// Looks for tickets in what a client has recorded of a conversation and its subagents.
import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import path from 'node:path';

const CHUNK_BYTES = 1 << 20;
/** More than any word that is looked for. */
const OVERLAP_BYTES = 256;
/** Codex names the conversation that a thread belongs to at the start of its file. */
const HEADER_BYTES = 512;

/** Gives those of the words that the first `most` bytes of a file hold. One that cannot be read holds none. */
function wordsIn(file: string, words: string[], most = Infinity): string[] {
  const found = new Set<string>();
  let handle: number | undefined;
  try {
    if (!statSync(file).isFile()) return [];
    handle = openSync(file, 'r');
    const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, most));
    for (let at = 0; found.size < words.length; at += chunk.length - OVERLAP_BYTES) {
      const read = chunk.subarray(0, readSync(handle, chunk, 0, chunk.length, at));
      for (const word of words) if (read.includes(word)) found.add(word);
      if (read.length < chunk.length || at + chunk.length >= most) break;
    }
  } catch {
    // What was found until then stands.
  } finally {
    if (handle !== undefined) closeSync(handle);
  }
  return [...found];
}

function filesUnder(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => entry.isDirectory() ? filesUnder(path.join(folder, entry.name)) : path.join(folder, entry.name));
  } catch {
    return [];
  }
}

/**
 * Copilot writes a subagent into its parent's transcript. Claude Code and Gemini CLI write it into a folder that is named for the
 * conversation. Codex gives it a file like any other, as sessions/YYYY/MM/DD/rollout-….
 */
function transcriptsOfSubagents(transcript: string, conversation: string): string[] {
  const folder = path.dirname(transcript);
  if (!path.basename(transcript).startsWith('rollout-')) return filesUnder(path.join(folder, conversation)).filter((file) => /\.jsonl?$/.test(file));
  const since = filesUnder(path.resolve(folder, '../../..')).filter((file) => file > folder && file !== transcript);
  return since.filter((file) => wordsIn(file, [`"session_id":"${conversation}"`], HEADER_BYTES).length > 0);
}

/** Gives the ID in Copilot's session-state/ID/events.jsonl, and nothing for another client's transcript. */
export function copilotSessionOf(transcript: string): string | undefined {
  const [folder, id] = path.dirname(transcript).split(/[\\/]/).slice(-2);
  return folder === 'session-state' ? id : undefined;
}

export function ticketsIn(transcript: string, conversation: string, tickets: string[]): string[] {
  const found = wordsIn(transcript, tickets);
  if (found.length === tickets.length) return found;
  return [...found, ...transcriptsOfSubagents(transcript, conversation).flatMap((file) => wordsIn(file, tickets))];
}
