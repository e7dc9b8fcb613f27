/*
 * Search compares keys: UTF-8 in lower case and plain forms, as a string with one character for each byte.
 * Folding bytes by table takes a fraction of the time of decoding, normalising and lower-casing a vault,
 * and half the memory. A key has the line ends of its text.
 */

export interface Folded {
  /** Valid until the next fold. */
  readonly bytes: Uint8Array;
  readonly lostAccents: boolean;
}

/** `plain` drops accents, and `accented` keeps them. */
export type Spelling = 'plain' | 'accented';

interface Form {
  readonly bytes: Uint8Array;
  readonly lostAccent: boolean;
  /** It makes one character with the one before it, so it cannot be folded alone. */
  readonly composes: boolean;
}

const ACCENTS = /[\u0300-\u036f]/g;
const VOICING_OR_JAMO = /[\u1161-\u11ff\u3099\u309a\uff9e\uff9f]/;
const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufeff]|\ufe0e|\ufe0f/;
const SAME: Readonly<Record<string, string>> = { '‘': "'", '’': "'", '“': '"', '”': '"', ς: 'σ', '‐': '-' };
/** Letters that Unicode does not take apart, but people type without their stroke or ligature. */
const BARE: Readonly<Record<string, string>> = {
  đ: 'd',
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
const usualOutput = new Uint8Array(2 ** 21);

export function foldBytes(utf8: Uint8Array, spelling: Spelling, isComposed = false): Folded {
  const most = utf8.length * MAX_GROWTH;
  const output = most <= usualOutput.length ? usualOutput : new Uint8Array(most);
  const known = forms[spelling];
  let length = 0;
  let lostAccents = false;
  for (let at = 0; at < utf8.length; at++) {
    const byte = utf8[at] ?? 0;
    const same = BY_BYTE[byte] ?? 0;
    const code = same === LOOK_UP ? codePointAt(utf8, at) : 0;
    if (code === 0) {
      output[length++] = same === LOOK_UP ? byte : same;
      continue;
    }
    const form = known.get(code) ?? learnForm(code, spelling);
    if (form.composes && !isComposed) {
      return foldBytes(encoder.encode(new TextDecoder().decode(utf8).normalize('NFKC')), spelling, true);
    }
    lostAccents ||= form.lostAccent;
    for (let each = 0; each < form.bytes.length; each++) output[length++] = form.bytes[each] ?? 0;
    at += byte < 0xe0 ? 1 : 2;
  }
  return { bytes: output.subarray(0, length), lostAccents };
}

/** For a query, a name or a few lines. */
export function keyOf(text: string, spelling: Spelling = 'plain'): string {
  if (!/[^\t-~]/.test(text)) return text.toLowerCase();
  const { bytes } = foldBytes(encoder.encode(text), spelling);
  let key = '';
  for (let at = 0; at < bytes.length; at += 4096) {
    key += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + 4096)) as string;
  }
  return key;
}

/** Of a sequence of two or three bytes; 0 when it is not UTF-8. */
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
  const lower = INVISIBLE.test(character) ? '' : character.normalize('NFKC').toLowerCase();
  const accented = SAME[lower] ?? lower;
  const bare = accented.normalize('NFD').replace(ACCENTS, '').normalize('NFC');
  const text = spelling === 'plain' ? (BARE[bare] ?? bare) : accented;
  const isAccent = character.search(ACCENTS) === 0;
  const form = {
    bytes: encoder.encode(text),
    lostAccent: text !== accented,
    composes: VOICING_OR_JAMO.test(character) || (isAccent && spelling === 'accented'),
  };
  forms[spelling].set(code, form);
  return form;
}
