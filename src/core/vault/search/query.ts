import { nameOf } from '../../base/paths';
import { toPlainForms } from '../../base/text/normalize';
import { withoutFillers } from './fillers';
import { soughtOf, type Sought } from './hits';
import { searchKey, type Spelling } from './search-key';
import { tagKey } from './tags';
import { partsOf, TAG, typedWordsIn } from './words';

export interface SearchTerm {
  readonly typed: string;
  readonly plain: Sought;
  /** The term with its accents as typed. It is the same object as `plain` when there are none. */
  readonly accented: Sought;
  readonly isQuoted: boolean;
  /** The tag that `#word` names, without the sign, as properties spell it. */
  readonly tag: string | null;
  /** The query names a file, so a note's folders and `.md` count as its name. */
  readonly mayBeInPath: boolean;
}

export interface Query {
  /** The whole query as one phrase, to compare with names and to find word for word. */
  readonly whole: SearchTerm;
  /** What notes are found and ranked by: the phrases, then the words in their order, without fillers. */
  readonly terms: readonly SearchTerm[];
  /** What else a note must hold to have all that was typed: fillers, and words that were split into terms. */
  readonly rest: readonly SearchTerm[];
}

/** Each costs a pass over the vault. */
const MAX_WORDS = 32;
const QUOTED = /["“”„「『«]([^"“”」』»]*)["“”」』»]/g;
const FILE_NAME = /\S\.md(?![\w.])/i;

export function parseQuery(typed: string): Query {
  const text = toPlainForms(typed).trim();
  const phrases = [...text.matchAll(QUOTED)].flatMap(([, phrase = '']) => phrase.trim() || []);
  const namesFile = FILE_NAME.test(text);
  // The ending of `笔记.md` is a word of its own, which every note's path holds.
  const words = typedWordsIn(text.replace(QUOTED, ' ')).filter((word) => !namesFile || !/^\.md$/i.test(word));
  // A query of nothing but punctuation is looked for as it is.
  if (words.length + phrases.length === 0) words.push(text);
  const termsOf = (texts: readonly string[], isQuoted: boolean) =>
    distinct(texts.map((each) => termOf(each, isQuoted, namesFile)));
  const terms = distinct([
    ...termsOf(phrases, true),
    ...termsOf(withoutFillers(words.flatMap(partsOf)), false).slice(0, MAX_WORDS),
  ]);
  const whole = words.length === 0 ? phrases.join(' ') : text;
  return {
    whole: termOf(/^(.+)\.md$/i.exec(nameOf(whole))?.[1] ?? whole, true, false),
    terms,
    rest: distinct([...terms, ...termsOf(words, false)]).slice(terms.length),
  };
}

/** Drops repeated terms, and those of nothing but accents or invisible characters. */
function distinct(terms: readonly SearchTerm[]): SearchTerm[] {
  return terms
    .filter(({ plain }) => plain.key !== '')
    .filter((term, at, all) => all.findIndex(({ accented }) => accented.key === term.accented.key) === at);
}

export function termOf(text: string, isQuoted: boolean, mayBeInPath: boolean): SearchTerm {
  const typed = text.replace(/\s+/g, ' ');
  const [plainKey, accentedKey] = [trimmedKey(typed, 'plain'), trimmedKey(typed, 'accented')];
  const hasAccents = accentedKey !== plainKey;
  // A word with accents is not English, which is all that the stemmer knows.
  const plain = soughtOf(plainKey, !isQuoted && !hasAccents);
  return {
    typed,
    plain,
    accented: hasAccents ? soughtOf(accentedKey, false) : plain,
    isQuoted,
    tag: (!isQuoted && TAG.test(typed) && tagKey(typed)) || null,
    mayBeInPath,
  };
}

/** A character that a key leaves out may have stood between spaces. `trim` would take bytes for white space. */
function trimmedKey(text: string, spelling: Spelling): string {
  return searchKey(text, spelling).split(' ').filter(Boolean).join(' ');
}
