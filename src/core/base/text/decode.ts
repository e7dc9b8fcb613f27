import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

export const BOM = '\ufeff';

/**
 * Reads a file's bytes in the encoding that their byte order mark names, and as UTF-8 without one. Windows PowerShell
 * saves UTF-16 by default. The mark stays in the text, because hashes and edits must account for every byte.
 */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { ignoreBOM: true }).decode(bytes);
}

/** Reads text that will be saved again. Gives null unless saving it as UTF-8 would give the same bytes. */
export function decodeUtf8(bytes: Uint8Array): string | null {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return null;
  }
}

/** Code that scans bytes without decoding them must leave a file with a byte order mark to `decodeText`. */
export function hasBom(bytes: Uint8Array): boolean {
  return getBOMEncoding(bytes) !== null;
}

/** Converts UTF-16 to UTF-8, and leaves any other bytes as they are. */
export function toUtf8(bytes: Uint8Array): Uint8Array {
  return getBOMEncoding(bytes)?.startsWith('utf-16') ? encodeText(decodeText(bytes)) : bytes;
}

export function withoutBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text;
}

export function encodeText(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function byteLength(text: string): number {
  return encodeText(text).length;
}

export function areSameBytes(a: Uint8Array | null, b: Uint8Array | null): boolean {
  return a && b ? a.length === b.length && a.every((byte, at) => byte === b[at]) : a === b;
}
