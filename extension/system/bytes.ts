import type { Bytes } from '../core/protocol';

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Loses nothing, so that the core can count git's bytes and tell encodings apart. */
export function toBytes(buffer: Buffer): Bytes {
  try {
    return utf8.decode(buffer);
  } catch {
    return { base64: buffer.toString('base64') };
  }
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
