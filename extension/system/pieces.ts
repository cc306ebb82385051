// Hands a program's output to the core piece by piece, as a job's log can be larger than the module's memory.
import { PassThrough } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { Failure, type Output, type Piece } from '../core/protocol';

const PIECE_BYTES = 1 << 20;

/** Runs a program that writes to `sink`. What it returns as `stdout` comes after that. */
export type Producer = (sink: PassThrough) => Promise<Output>;

/** The program waits while the core is behind, so only a few pieces are held at a time. Bytes that are not UTF-8 become U+FFFD. */
async function* piecesOf(produce: Producer): AsyncGenerator<string, Output> {
  const sink = new PassThrough({ highWaterMark: PIECE_BYTES });
  const ended = produce(sink).then((output) => {
    sink.write(typeof output.stdout === 'string' ? output.stdout : Buffer.from(output.stdout.base64, 'base64'));
    return output;
  });
  void ended.catch(() => undefined).then(() => sink.end());

  const decoder = new StringDecoder();
  let piece = '';
  for await (const chunk of sink as AsyncIterable<Buffer>) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      piece += decoder.write(chunk.subarray(at, at + PIECE_BYTES));
      if (piece.length < PIECE_BYTES) continue;
      yield piece;
      piece = '';
    }
  }
  return { ...await ended, stdout: piece + decoder.end() };
}

/** The outputs that the core has begun to read. */
export class Pieces {
  private readonly open = new Map<number, { pieces: AsyncGenerator<string, Output>; forget: () => void }>();
  private lastHandle = 0;

  first(produce: Producer, signal: AbortSignal): Promise<Piece> {
    const handle = ++this.lastHandle;
    const forget = (): void => {
      this.open.delete(handle);
      signal.removeEventListener('abort', forget);
    };
    signal.addEventListener('abort', forget);
    this.open.set(handle, { pieces: piecesOf(produce), forget });
    return this.next(handle);
  }

  async next(handle: number): Promise<Piece> {
    const output = this.open.get(handle);
    if (!output) throw new Failure('missing', 'that output has ended');
    try {
      const next = await output.pieces.next();
      if (!next.done) return { stdout: next.value, rest: handle };
      output.forget();
      return next.value;
    } catch (error) {
      output.forget();
      throw error;
    }
  }
}
