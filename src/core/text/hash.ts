import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { compareText } from '../vault/paths';

// Not Web Crypto: that is asynchronous, and hashes are checked inside synchronous edits.
export function sha256Hex(text: string): string {
  return bytesToHex(sha256(new TextEncoder().encode(text)));
}

/** Names one version of a file: the first 16 digits of the SHA-256 of its bytes. */
export function textHash(text: string): string {
  return sha256Hex(text).slice(0, 16);
}

/** The SHA-256 of a value's canonical JSON (RFC 8785), so that layout and key order do not matter. */
export function jsonHash(value: unknown): string {
  return sha256Hex(canonicalJson(value));
}

function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .sort(([a], [b]) => compareText(a, b))
    .map(([key, member]) => `${JSON.stringify(key)}:${canonicalJson(member)}`);
  return `{${members.join(',')}}`;
}
