import { decodeText } from '../../base/text/decode';
import { toPlainCaseless, toPlainForms, withoutAccents } from '../../base/text/normalize';

/*
 * Search compares keys. A key is a text's UTF-8 in lower case and plain forms, held as a string with one character for
 * each byte. Normalising bytes by a table takes a fraction of the time, and half the memory, of decoding a vault and
 * normalising its strings. A key has the same line ends as its text.
 */

export interface KeyBytes {
  /** The buffer is reused, so this is valid only until the next key is made. */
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
  /** Whether it combines with the character before it, and so cannot be normalised alone. */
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
/**
 * By Unicode's own bound, NFKC makes UTF-8 at most this many times longer. Memory that is never written costs nothing.
 */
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

/**
 * Copies bytes up to the next one that must be looked up. Nearly all the time goes here, and V8 optimises a small
 * function soonest.
 */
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

/** Makes the key of a short text, such as a query, a name or a few lines. */
export function searchKey(text: string, spelling: Spelling = 'plain'): string {
  if (!/[^\t-~]/.test(text)) return text.toLowerCase();
  const { bytes } = keyBytesOf(encoded(text), spelling);
  let key = '';
  for (let at = 0; at < bytes.length; at += 4096) {
    key += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 4096)) as string;
  }
  return key;
}

/** Encodes into a shared buffer, since making an array for each title would cost more than normalising it. */
function encoded(text: string): Uint8Array {
  if (text.length * 3 > shortInput.length) return encoder.encode(text);
  return shortInput.subarray(0, encoder.encodeInto(text, shortInput).written);
}

/**
 * Decodes a character of two or three bytes. An invalid sequence gives 0, which is one byte wide, so the caller moves
 * on by one.
 */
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
