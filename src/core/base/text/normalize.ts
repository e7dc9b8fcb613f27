/*
 * One text can be stored in several ways: a Mac saves `é` as two characters, and a Chinese keyboard types `Ａ` for `A`.
 * Only this module calls `String.normalize`. Stored ids and hashes depend on these results, so they must never change.
 */
import { oneLine } from './inert';

const ZERO_WIDTH = /[\u200b-\u200d\u2060-\u2064\ufeff]/g;

/** Joins each letter and its accents into one character (NFC). The text looks the same, so it may be stored. */
export function toComposed(text: string): string {
  return text.normalize('NFC');
}

/** Splits each letter from its accents (NFD), as some file systems store names. */
export function toDecomposed(text: string): string {
  return text.normalize('NFD');
}

/** Composes the text and replaces full-width letters, ligatures and the like with their ordinary forms (NFKC). */
export function toPlainForms(text: string): string {
  return text.normalize('NFKC');
}

/** Gives the same result for texts that differ only in letter case or in how their accents are stored. */
export function toCaseless(text: string): string {
  return toComposed(text).toLowerCase();
}

/** Like `toCaseless`, and also ignores width. It suits words that a person may have typed with any keyboard. */
export function toPlainCaseless(text: string): string {
  return toPlainForms(text).toLowerCase();
}

/** Gives plain forms without accents. Unicode does not take the Vietnamese đ apart, so that is replaced by hand. */
export function withoutAccents(text: string): string {
  const bare = text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '');
  return toComposed(bare).replaceAll('đ', 'd').replaceAll('Đ', 'D');
}

/** Puts a plain space, quote, dash or comma for each character that looks like one. The text keeps its length. */
export function withoutLookAlikes(text: string): string {
  return text
    .replace(/[\u00a0\u2000-\u200a\u202f\u3000]/g, ' ')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[\u2010-\u2014\u2212]/g, '-')
    .replace(/[！（），：；？]/g, toPlainForms);
}

const CYRILLIC_AND_GREEK = 'аеорсухіјѕАВЕКМНОРСТХІοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ';
const LATIN = 'aeopcyxijsABEKMHOPCTXIoABEZHIKMNOPTYX';

/** Puts a Latin letter for each Cyrillic or Greek one that looks the same. */
export function withLatinLetters(text: string): string {
  return text.replace(/[\u0391-\u0458]/g, (letter) => LATIN[CYRILLIC_AND_GREEK.indexOf(letter)] ?? letter);
}

export function withoutZeroWidth(text: string): string {
  return text.replace(ZERO_WIDTH, '');
}

/** Gives the same result for values that differ only in spacing, in backticks or in how their accents are stored. */
export function comparableValue(text: string): string {
  return toComposed(oneLine(withoutZeroWidth(text).replaceAll('`', '')));
}

/** Like `comparableValue`, and also ignores letter case and width. It suits names, such as the key of a fact. */
export function comparableName(name: string): string {
  return toPlainCaseless(comparableValue(name));
}
