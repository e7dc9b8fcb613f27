import { readInertLine } from '../../base/text/inert';
import { toPlainCaseless } from '../../base/text/normalize';
import { keyOf } from './item-key';

/** Up to a space, a quote, or the punctuation of Chinese, which has no space after it. */
const ADDRESS =
  /(?:https?:\/\/|(?<![\w@./-])(?=(?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,}[/?]|www\.))[^\s<>"`|\u2014\u2018-\u201f\u2026\u3000-\u303f\uff01-\uff0f\uff1a-\uff20\uff3b-\uff3e\uff5b-\uff65]{1,4000}/gi;
const PAPER = /(?<![\w./-])(?:\d{4}\.\d{4,5}|[a-z-]{2,12}(?:\.[a-z]{2})?\/\d{7})(?:v\d+)?(?!\w|\.\d)/gi;
/** Chinese right after an address may be part of it, but hardly after a long number or a file's extension. */
const BEFORE_CHINESE = /^[!-~]+?(?:\d{5}(?:v\d+)?|\.html?|\.pdf)(?=[\u4e00-\u9fff])/i;

/** The keys of all the pages and papers that a note mentions. */
export function keysIn(note: string): string[] {
  const text = readInertLine(note).replaceAll('&amp;', '&');
  const found: string[] = [...(text.match(PAPER) ?? [])];
  const address = new RegExp(ADDRESS);
  for (let match; (match = address.exec(text));) {
    const whole = upToItsBracket(match[0]);
    // In `[one](address),[two](address)` the next starts within this match.
    address.lastIndex = match.index + whole.length;
    found.push(whole, whole.replace(/[.,;:!?'*~]{1,8}$/, ''), BEFORE_CHINESE.exec(whole)?.[0] ?? '');
  }
  return found.flatMap((each) => keyOf(each) ?? []);
}

/** A bracket that it did not open is the sentence's. */
function upToItsBracket(address: string): string {
  let depth = 0;
  for (const { 0: mark, index } of address.matchAll(/[()[\]]/g)) {
    depth += '(['.includes(mark) ? 1 : -1;
    if (depth < 0) return address.slice(0, index);
  }
  return address;
}

export function comparableText(text: string): string {
  return toPlainCaseless(text).replace(/\s+/g, ' ');
}

/** Whether an id stands by itself in `comparableText`: `v1.2` is not in `v1.20`, `v1.2.1`, `v1.2-rc1` or `0.v1.2`. */
export function mentionsId(text: string, id: string): boolean {
  const isWordy = (character = '') => /[\p{L}\p{M}\p{N}_]/u.test(character) && character < '\u2e80';
  const goesOn = (edge: string | undefined, next: string | undefined, further: string | undefined) =>
    isWordy(edge) && (isWordy(next) || next === '+' || (/[.-]/.test(next ?? '') && isWordy(further)));
  for (let at = text.indexOf(id); at >= 0; at = text.indexOf(id, at + 1)) {
    const end = at + id.length;
    if (!goesOn(id[0], text[at - 1], text[at - 2]) && !goesOn(id.at(-1), text[end], text[end + 1]))
      return true;
  }
  return false;
}
