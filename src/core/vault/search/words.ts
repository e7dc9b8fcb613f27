import { lazy } from '../../base/lazy';
import { toSimplified } from './chinese';

const CJK =
  '\\u1100-\\u11ff\\u3005-\\u3007\\u3040-\\u30fa\\u30fc-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af\\u{20000}-\\u{3ffff}';
const THAI_LAO_BURMESE_KHMER = '\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff';
const UNSPACED_RUN = new RegExp(`([${CJK}${THAI_LAO_BURMESE_KHMER}]+)`, 'u');
const HANGUL = /^[\uac00-\ud7af]+$/;
const SEPARATORS = /[\s"“”、。・「」『』《》〈〉【】«»]+/;
/** Punctuation to trim from a word. It leaves what belongs to words such as C++, C#, #tag and .env. */
const EDGE_PUNCTUATION = /^[[({<'‘*`,;:!?¿¡/|-]+|[\])}>'’*`,;:!?.…/|،؟-]+$/g;
/** Words joined as in `self-hosted` or `pros/cons`. Dates, versions and ids have digits, and stay whole. */
const JOINED = /^[a-z\u00c0-\u1fff]{2,}(?:[-–—/,;][a-z\u00c0-\u1fff]{2,})+$/i;
const POSSESSIVE = /\b['’]s$/i;
export const TAG = /^#[^#]+$/;

const segmenter = lazy(() => new Intl.Segmenter('zh', { granularity: 'word' }));

/** Splits a text where it was typed with spaces or punctuation. A sentence in Chinese is one such word. */
export function typedWordsIn(text: string): string[] {
  // People write `Obsidian插件` and `Obsidian 插件` alike, so a change of script ends a word.
  return text
    .split(SEPARATORS)
    .flatMap((word) => (TAG.test(word) ? word : word.split(UNSPACED_RUN)))
    .flatMap((word) => word.replace(EDGE_PUNCTUATION, '') || []);
}

/** Splits a typed word into those that a note may hold apart. */
export function partsOf(word: string): string[] {
  if (TAG.test(word)) return [word];
  if (JOINED.test(word)) return word.split(/[-–—/,;]/);
  if (!UNSPACED_RUN.test(word)) return [word.replace(POSSESSIVE, '')];
  const characters = [...word];
  if (characters.length < 3) return [word];
  // The segmenter has no dictionary of Korean, whose particles are joined to their nouns.
  if (HANGUL.test(word)) return characters.slice(1).map((_, at) => word.slice(at, at + 2));
  // Cutting the Simplified form gives the same words for both ways to write it.
  const segments = segmenter().segment(toSimplified(word));
  return Array.from(segments, ({ segment }) => characters.splice(0, [...segment].length).join(''));
}
