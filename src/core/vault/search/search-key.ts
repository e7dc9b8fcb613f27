import { decodeText } from '../../base/text/decode';
import {
  toComposed,
  toDecomposed,
  toPlainCaseless,
  toPlainForms,
  withoutAccents,
} from '../../base/text/normalize';
import { toSimplified, traditionalCodes } from './chinese';

/*
 * Search compares keys. A key is a text's UTF-8 in lower case, plain forms and Simplified Chinese, held as a string with one character for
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

/**
 * Marks that writers may leave out. The voicing of kana, and the vowels and tones of Indic scripts and Thai, are part of
 * the spelling, and are not among them.
 */
const OPTIONAL_MARK = new RegExp(
  [
    // Latin, Greek and Cyrillic
    '0300-036f 0483-0487 1ab0-1aff 1dc0-1dff fe20-fe2f',
    // Hebrew
    '0591-05bd 05bf 05c1-05c2 05c4-05c5 05c7',
    // Arabic and Syriac
    '0610-061a 064b-065f 0670 06d6-06dc 06df-06e4 06e7-06e8 06ea-06ed 0711 0730-074a',
    // The nukta, and Vedic tones
    '093c 09bc 0a3c 0951-0954',
  ]
    .flatMap((ranges) => ranges.split(' '))
    .map((range) => `[${range.replace(/\w{4}/g, '\\u$&')}]`)
    .join('|'),
  'g',
);
const VOICING_OR_JAMO = /[\u1161-\u11ff]|\u3099|\u309a|\uff9e|\uff9f/;
/** Invisible characters, and the tatweel, which only stretches an Arabic word. */
const IGNORED = /[\u00ad\u0640\u200b-\u200f\u2060\ufeff]|\ufe0e|\ufe0f/;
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
const CHINESE = -2;

/** ASCII needs only its case changed. Emoji need nothing, and nor do most Chinese characters (from E4 to E9). */
const BY_BYTE = Int16Array.from({ length: 256 }, (_, byte) => {
  if (byte >= 0x41 && byte <= 0x5a) return byte + 0x20;
  if (byte >= 0xe4 && byte <= 0xe9) return CHINESE;
  return byte >= 0xc2 && byte <= 0xef ? LOOK_UP : byte;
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
  const traditional = traditionalCodes();
  const { length } = utf8;
  let at = from;
  for (; at < length; at++) {
    const first = utf8[at] ?? 0;
    const byte = table[first] ?? 0;
    if (byte >= 0) {
      output[at + growth] = byte;
      continue;
    }
    if (byte === LOOK_UP || at + 2 >= length) break;
    const second = utf8[at + 1] ?? 0;
    const third = utf8[at + 2] ?? 0;
    const code = ((first & 0x0f) << 12) | ((second & 0x3f) << 6) | (third & 0x3f);
    if ((second & third) < 0x80 || traditional[code] === 1) break;
    output[at + growth] = first;
    output[++at + growth] = second;
    output[++at + growth] = third;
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
  const lower = IGNORED.test(character) ? '' : toSimplified(toPlainCaseless(character));
  const accented = SAME[lower] ?? lower;
  const bare = withoutMarks(accented);
  const text = spelling === 'plain' ? (BARE[bare] ?? bare) : accented;
  const isAccent = character.search(OPTIONAL_MARK) === 0;
  const form = {
    bytes: encoder.encode(text),
    width: encoder.encode(character).length,
    lostAccent: text !== accented,
    composes: VOICING_OR_JAMO.test(character) || (isAccent && spelling === 'accented'),
  };
  forms[spelling].set(code, form);
  return form;
}

function withoutMarks(text: string): string {
  return toComposed(toDecomposed(withoutAccents(text)).replace(OPTIONAL_MARK, ''));
}
