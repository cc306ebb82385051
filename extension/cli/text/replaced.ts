// Fetches the lines that suggestions would replace, which a result leaves out while they still stand in the file.
import path from 'node:path';
import type { Bytes } from '../../core/protocol';
import { utf16Encoding } from '../../system/bytes';
import type { Door } from '../../toolbox/toolbox';
import type { Comment } from '../results';
import type { Replaced } from './comments';

function textOf(content: Bytes): string {
  const bytes = typeof content === 'string' ? Buffer.from(content) : Buffer.from(content.base64, 'base64');
  return new TextDecoder(utf16Encoding(bytes) ?? 'utf-8').decode(bytes);
}

export async function replacedLines(comments: Comment[], door: Door): Promise<Replaced> {
  // Only a file that the core could read inside the repository gives `exact`.
  const wanted = comments.filter(({ suggestion, anchor, applied }) => suggestion !== undefined && anchor === 'exact' && !applied);
  const { folders: [folder] } = await door.environment();
  const { readSource } = door.handlers(() => undefined);
  const replaced: Replaced = new Map();
  if (!folder || !readSource) return replaced;

  await Promise.all([...new Set(wanted.map(({ file }) => file))].map(async (file) => {
    const root = path.resolve(folder.realPath, /^(\.\.\/)*/.exec(file)?.[0] ?? '');
    let lines: string[];
    try {
      lines = textOf((await readSource({ root, path: path.resolve(folder.realPath, file) }, new AbortController().signal)).content).split(/\r\n|\r|\n/);
    } catch {
      return; // as in a sparse checkout; the suggestion is still shown
    }
    for (const comment of wanted) if (comment.file === file) replaced.set(comment.id, lines.slice(comment.line - 1, comment.endLine).join('\n'));
  }));
  return replaced;
}
