// Edits files on disk, where there is no editor to do it.
import { access, constants, readFile, realpath, stat } from 'node:fs/promises';
import { type EditResult, type FileEdit, messageOf, type Span } from '../core/protocol';
import { utf16Encoding } from './bytes';
import { replaceFile } from './replace';

const BOM = '\uFEFF';

/** The text keeps its byte order mark, so that encode gives the same bytes back. */
function codecOf(bytes: Buffer): { text: string; encode: (text: string) => Buffer } {
  const wide = utf16Encoding(bytes);
  const encoding = wide ? 'utf16le' : 'utf8';
  const inOrder = (buffer: Buffer): Buffer => wide === 'utf-16be' ? Buffer.from(buffer).swap16() : buffer;
  return { text: inOrder(bytes).toString(encoding), encode: (text) => inOrder(Buffer.from(text, encoding)) };
}

/** The core refuses a file with mixed line ends, and gives the edits in order. */
function edited({ text, edits }: FileEdit): string {
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  const offset = ({ line, character }: Span['start']): number => (starts[line] ?? text.length) + character;
  return edits.reduceRight((result, { range, newText }) =>
    result.slice(0, offset(range.start)) + newText.replaceAll('\n', lineEnd) + result.slice(offset(range.end)), text);
}

async function editFile(file: FileEdit): Promise<EditResult> {
  const target = await realpath(file.path); // replacing a link would make it a plain file
  await access(target, constants.W_OK); // a rename would get round a read-only file
  const [bytes, like] = await Promise.all([readFile(target), stat(target)]);
  const { text, encode } = codecOf(bytes);
  const mark = text.startsWith(BOM) ? BOM : '';
  if (text !== mark + file.text || !encode(text).equals(bytes)) return 'changed';
  await replaceFile(target, encode(mark + edited(file)), { like });
  return 'saved';
}

/** Each file is replaced whole or not at all, and fails alone. Once begun, the edit is not cancelled. */
export async function editOnDisk({ files }: { files: FileEdit[] }, signal: AbortSignal): Promise<EditResult[]> {
  signal.throwIfAborted();
  const results: EditResult[] = [];
  for (const file of files) results.push(await editFile(file).catch((error: unknown) => ({ failure: messageOf(error) })));
  return results;
}
