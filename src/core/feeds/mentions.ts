import { readInertLine } from '../text/inert';
import { keyOf } from './item-key';

/** Up to a space, a quote, or the punctuation of Chinese, which has no space after it. */
const ADDRESS =
  /(?:https?:\/\/|(?<![\w@./-])(?=(?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,}[/?]|www\.))[^\s<>"`|\u2014\u2018-\u201f\u2026\u3000-\u303f\uff01-\uff0f\uff1a-\uff20\uff3b-\uff3e\uff5b-\uff65]+/gi;
const PAPER = /(?<![\w./-])(?:\d{4}\.\d{4,5}|[a-z-]{2,12}(?:\.[a-z]{2})?\/\d{7})(?:v\d+)?(?!\w|\.\d)/gi;

/** The keys of all the pages and papers that a note mentions. */
export function keysIn(note: string): string[] {
  // `[address](address)` holds two.
  const text = readInertLine(note).replaceAll('&amp;', '&').replaceAll('](', '] (');
  const addresses = (text.match(ADDRESS) ?? []).flatMap(readingsOf);
  return [...addresses, ...(text.match(PAPER) ?? [])].flatMap((each) => keyOf(each) ?? []);
}

/** The sentence's own brackets and marks are no part of an address. Chinese right after one may be either. */
function readingsOf(found: string): string[] {
  let depth = 0;
  const end = found
    .split('')
    .findIndex((mark) => (depth += '(['.includes(mark) ? 1 : ')]'.includes(mark) ? -1 : 0) < 0);
  const whole = end < 0 ? found : found.slice(0, end);
  const bare = (address: string) => address.replace(/[.,;:!?'*~]{1,8}$/, '');
  const beforeWords = /^[!-~]+?[a-z\d](?=[\u4e00-\u9fff])/i.exec(whole)?.[0];
  const isAfterId = beforeWords && /^\/[^/]*$|\d{4}(?:v\d+)?$|\.(?:html?|pdf)$/.test(beforeWords);
  return [whole, bare(whole), ...(isAfterId ? [beforeWords] : [])];
}

export function foldText(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ');
}

/** Whether an id stands by itself in folded text: `v1.2` is not in `v1.20`, `v1.2.1`, `v1.2-rc1` or `0.v1.2`. */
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
