import { nameOf } from '../../base/paths';
import { toPlainForms } from '../../base/text/normalize';
import { patternOf, type SearchPattern } from './pattern';
import { searchKey } from './search-key';
import { tagKey } from './tags';

export interface SearchTerm {
  readonly plain: SearchPattern;
  /** The term with its accents as typed. It is the same object as `plain` when there are none. */
  readonly accented: SearchPattern;
  readonly isQuoted: boolean;
  /** The tag that `#word` names, without the sign, as properties spell it. */
  readonly tag: string | null;
  /** The query names a file, so a note's folders and `.md` count as its name. */
  readonly mayBeInPath: boolean;
}

export interface Query {
  /** The whole query as one term, to compare with titles and to find its words side by side. */
  readonly whole: SearchTerm;
  readonly terms: readonly SearchTerm[];
  /**
   * The terms with Chinese, Japanese and Korean cut into pairs of characters, since such a term may be a whole
   * sentence.
   */
  readonly looseTerms: readonly SearchTerm[];
}

const MAX_TERMS = 32;
const QUOTED = /["“”„「『«]([^"“”」』»]*)["“”」』»]/g;
const TAG = /^#[^#]+$/;
const FILE_NAME = /\S\.md(?![\w.])/i;
const CJK =
  '\\u1100-\\u11ff\\u3005-\\u3007\\u3040-\\u30fa\\u30fc-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af\\u{20000}-\\u{3ffff}';
const CJK_RUN = new RegExp(`([${CJK}]+)`, 'u');
const SEPARATORS = /[\s"“”、。・「」『』《》〈〉【】«»]+/;
/** Punctuation to trim from a word. It leaves what belongs to words such as C++, C#, #tag and .env. */
const EDGE_PUNCTUATION = /^[[({<'‘*`,;:!?/|-]+|[\])}>'’*`,;:!?.…/|-]+$/g;

export function parseQuery(typed: string): Query {
  const text = toPlainForms(typed).trim();
  const phrases = [...text.matchAll(QUOTED)].flatMap(([, phrase = '']) => phrase.trim() || []);
  // People write `Obsidian插件` and `Obsidian 插件` alike, so a change of script ends a word.
  const words = text
    .replace(QUOTED, ' ')
    .split(SEPARATORS)
    .flatMap((word) => (TAG.test(word) ? word : word.split(CJK_RUN)))
    .flatMap((word) => word.replace(EDGE_PUNCTUATION, '') || []);
  // A query of nothing but punctuation is looked for as it is.
  if (words.length + phrases.length === 0) words.push(text);
  const namesFile = FILE_NAME.test(text);
  const termsOf = (unquoted: readonly string[]) =>
    distinct([
      ...phrases.map((each) => termOf(each, true, namesFile)),
      ...unquoted.map((each) => termOf(each, false, namesFile)),
    ]);
  const whole = words.length === 0 ? phrases.join(' ') : text;
  return {
    whole: termOf(/^(.+)\.md$/i.exec(nameOf(whole))?.[1] ?? whole, false, false),
    terms: termsOf(words),
    looseTerms: termsOf(words.flatMap(inPairs)),
  };
}

function inPairs(word: string): string[] {
  const characters = [...word];
  if (characters.length < 3 || !CJK_RUN.test(word) || TAG.test(word)) return [word];
  return characters.slice(1).map((second, at) => `${characters[at] ?? ''}${second}`);
}

/** Drops repeated terms and puts the longest first. That is likely the rarest, so it rules out most notes at once. */
function distinct(terms: readonly SearchTerm[]): SearchTerm[] {
  return terms
    .filter(({ plain }) => plain.key !== '')
    .filter((term, at, all) => all.findIndex(({ accented }) => accented.key === term.accented.key) === at)
    .sort((a, b) => b.plain.key.length - a.plain.key.length)
    .slice(0, MAX_TERMS);
}

function termOf(text: string, isQuoted: boolean, mayBeInPath: boolean): SearchTerm {
  const words = text.replace(/\s+/g, ' ');
  const plain = patternOf(searchKey(words), isQuoted);
  const accented = searchKey(words, 'accented');
  return {
    plain,
    accented: accented === plain.key ? plain : patternOf(accented, isQuoted),
    isQuoted,
    tag: (!isQuoted && TAG.test(words) && tagKey(words)) || null,
    mayBeInPath,
  };
}
