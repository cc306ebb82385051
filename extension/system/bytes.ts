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

/** The encoding that a UTF-16 byte order mark names, if bytes start with one. */
export function utf16Encoding(bytes: Buffer): string | undefined {
  return { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
}

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
