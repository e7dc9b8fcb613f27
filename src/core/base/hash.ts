import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

const encoder = new TextEncoder();

// Web Crypto is of no use here: it is asynchronous, and hashes are checked inside synchronous edits.
export function sha256Hex(text: string): string {
  return bytesToHex(sha256(encoder.encode(text)));
}

/** Identifies one version of a file by the first 16 digits of the SHA-256 of its bytes. */
export function textHash(text: string): string {
  return sha256Hex(text).slice(0, 16);
}

export function hashOf(text: string | null): string | undefined {
  return text === null ? undefined : textHash(text);
}

/** The SHA-256 of a value's canonical JSON (RFC 8785), so that layout and key order do not matter. */
export function jsonHash(value: unknown): string {
  return sha256Hex(canonicalJson(value));
}

function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
  let members = '';
  for (const key of Object.keys(value).sort()) {
    const member = (value as Record<string, unknown>)[key];
    if (member !== undefined) members += `,${JSON.stringify(key)}:${canonicalJson(member)}`;
  }
  return `{${members.slice(1)}}`;
}
