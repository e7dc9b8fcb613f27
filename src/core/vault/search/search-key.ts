import { decodeText } from '../../base/text/decode';
import { toPlainCaseless, toPlainForms, withoutAccents } from '../../base/text/normalize';

/*
 * Search compares keys: UTF-8 in lower case and plain forms, as a string with one character for each byte.
 * Folding bytes by table takes a fraction of the time of decoding, normalising and lower-casing a vault,
 * and half the memory. A key has the line ends of its text.
 */

export interface KeyBytes {
  /** Valid until the next fold. */
  readonly bytes: Uint8Array;
  readonly lostAccents: boolean;
}

/** `plain` drops accents, and `accented` keeps them. */
export type Spelling = 'plain' | 'accented';

interface Form {
  readonly bytes: Uint8Array;
  /** How many bytes it replaces. */
  readonly width: number;
  readonly lostAccent: boolean;
  /** It makes one character with the one before it, so it cannot be folded alone. */
  readonly composes: boolean;
}

const ACCENT = /[\u0300-\u036f]/;
const VOICING_OR_JAMO = /[\u1161-\u11ff]|\u3099|\u309a|\uff9e|\uff9f/;
const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufeff]|\ufe0e|\ufe0f/;
const SAME: Readonly<Record<string, string>> = { '‘': "'", '’': "'", '“': '"', '”': '"', ς: 'σ', '‐': '-' };
/** Letters that Unicode does not take apart, but people type without their stroke or ligature. */
const BARE: Readonly<Record<string, string>> = {
  ð: 'd',
  ø: 'o',
  ł: 'l',
  ı: 'i',
  œ: 'oe',
  æ: 'ae',
  ß: 'ss',
};
/** Unicode's own bound for NFKC in UTF-8. Memory that is never written costs nothing. */
const MAX_GROWTH = 11;
const LOOK_UP = -1;

/** ASCII needs only its case changed. Chinese characters (from E4 to E9) and emoji need nothing. */
const BY_BYTE = Int16Array.from({ length: 256 }, (_, byte) => {
  if (byte >= 0x41 && byte <= 0x5a) return byte + 0x20;
  return (byte >= 0xc2 && byte <= 0xe3) || (byte >= 0xea && byte <= 0xef) ? LOOK_UP : byte;
});

const encoder = new TextEncoder();
const forms = { plain: new Map<number, Form>(), accented: new Map<number, Form>() };
const shortInput = new Uint8Array(4096);
const usualOutput = new Uint8Array(2 ** 21);

export function keyBytesOf(utf8: Uint8Array, spelling: Spelling, isComposed = false): KeyBytes {
  const most = utf8.length * MAX_GROWTH;
  const output = most <= usualOutput.length ? usualOutput : new Uint8Array(most);
  const known = forms[spelling];
  let growth = 0;
  let lostAccents = false;
  for (let at = 0; (at = copyPlain(utf8, at, output, growth)) < utf8.length;) {
    const code = codePointAt(utf8, at);
    const form = known.get(code) ?? learnForm(code, spelling);
    if (form.composes && !isComposed) return composedKeyBytesOf(utf8, spelling);
    lostAccents ||= form.lostAccent;
    const { bytes, width } = form;
    for (let each = 0; each < bytes.length; each++) output[at + growth + each] = bytes[each] ?? 0;
    growth += bytes.length - width;
    at += width;
  }
  return { bytes: output.subarray(0, utf8.length + growth), lostAccents };
}

/** Up to the next byte to look up. Nearly all the time goes here, and V8 optimises a small function soonest. */
function copyPlain(utf8: Uint8Array, from: number, output: Uint8Array, growth: number): number {
  const table = BY_BYTE;
  const { length } = utf8;
  let at = from;
  for (; at < length; at++) {
    const byte = table[utf8[at] ?? 0] ?? 0;
    if (byte < 0) break;
    output[at + growth] = byte;
  }
  return at;
}

function composedKeyBytesOf(utf8: Uint8Array, spelling: Spelling): KeyBytes {
  return keyBytesOf(encoder.encode(toPlainForms(decodeText(utf8))), spelling, true);
}

/** For a query, a name or a few lines. */
export function searchKey(text: string, spelling: Spelling = 'plain'): string {
  if (!/[^\t-~]/.test(text)) return text.toLowerCase();
  const { bytes } = keyBytesOf(encoded(text), spelling);
  let key = '';
  for (let at = 0; at < bytes.length; at += 4096) {
    key += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 4096)) as string;
  }
  return key;
}

/** Making an array for each title would cost more than folding it. */
function encoded(text: string): Uint8Array {
  if (text.length * 3 > shortInput.length) return encoder.encode(text);
  return shortInput.subarray(0, encoder.encodeInto(text, shortInput).written);
}

/** Of a sequence of two or three bytes. 0, which is one byte wide, stands in for a byte that starts none. */
function codePointAt(utf8: Uint8Array, at: number): number {
  const first = utf8[at] ?? 0;
  const second = (utf8[at + 1] ?? 0) - 0x80;
  if (second >>> 6 !== 0) return 0;
  if (first < 0xe0) return ((first & 0x1f) << 6) | second;
  const third = (utf8[at + 2] ?? 0) - 0x80;
  return third >>> 6 === 0 ? ((first & 0x0f) << 12) | (second << 6) | third : 0;
}

function learnForm(code: number, spelling: Spelling): Form {
  const character = String.fromCharCode(code);
  const lower = INVISIBLE.test(character) ? '' : toPlainCaseless(character);
  const accented = SAME[lower] ?? lower;
  const bare = withoutAccents(accented);
  const text = spelling === 'plain' ? (BARE[bare] ?? bare) : accented;
  const isAccent = ACCENT.test(character);
  const form = {
    bytes: encoder.encode(text),
    width: encoder.encode(character).length,
    lostAccent: text !== accented,
    composes: VOICING_OR_JAMO.test(character) || (isAccent && spelling === 'accented'),
  };
  forms[spelling].set(code, form);
  return form;
}
