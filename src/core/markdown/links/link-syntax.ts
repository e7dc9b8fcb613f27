import { nameOf } from '../../base/paths';
import { toComposed } from '../../base/text/normalize';
import type { Span } from '../../base/text/splice';

/** `start` and `end` enclose the whole link, with the `!` of an embed. */
export interface Link extends Span {
  /** The target, decoded and composed, without subpath or label. It is empty for a link within the same note. */
  readonly target: string;
  /** The heading or block that it names, without the first `#`. */
  readonly subpath?: string;
  /** Where the target is written. */
  readonly targetStart: number;
  readonly targetEnd: number;
  readonly syntax: 'wikilink' | 'markdown';
  readonly embed: boolean;
}

/** The part of a Markdown link in parentheses. The span is the address alone, without angle brackets. */
export interface LinkAddress extends Span {
  readonly linkEnd: number;
}

/** Obsidian's "New link format". */
export const LINK_FORMATS = ['shortest', 'relative', 'absolute'] as const;
export type LinkFormat = (typeof LINK_FORMATS)[number];

/** CommonMark allows a limit on nested parentheses. It keeps the time linear for a run of unclosed links. */
const MAX_PARENTHESES = 32;
const OPENING = /\([ \t\r\n]*/y;
const IN_ANGLE_BRACKETS = /<[^<>\n]*>/y;
const NOT_PLAIN_ADDRESS = /[ \t\r\n()]|\\[()\\]/g;
const TITLE_AND_CLOSING =
  /(?:[ \t\r\n]+(?:"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|\([^()]*\)))?[ \t\r\n]*\)/y;
/** Anything but ASCII and unified Chinese characters, which normalising never changes. */
const MAY_BE_LISTED_OTHERWISE = /[^ -~\u4e00-\u9fff]/;
const ESCAPED = /\\([!-/:-@[-`{-~])/g;

/** Reads a wikilink. `open` is the offset of `[[`, and `close` that of `]]`. */
export function wikilinkAt(text: string, open: number, close: number, embed: boolean): Link | undefined {
  const padded = text.slice(open + 2, close);
  const inner = padded.trimStart();
  if (inner === '') return undefined;
  // Obsidian takes a leading pipe for part of the name. In a table the pipe has a backslash before it.
  const pipe = inner.indexOf('|');
  const address = pipe > 0 ? inner.slice(0, inner[pipe - 1] === '\\' ? pipe - 1 : pipe) : inner;
  const written = withoutSubpath(address).trimEnd();
  const targetStart = close - inner.length;
  const link: Link = {
    start: embed ? open - 1 : open,
    end: close + 2,
    target: normalizeLinkName(written),
    targetStart,
    targetEnd: targetStart + written.length,
    syntax: 'wikilink',
    embed,
  };
  return withSubpath(link, address);
}

/** Reads the address of a Markdown link. `open` is the offset of `(`. */
export function linkAddressAt(text: string, open: number): LinkAddress | undefined {
  const start = endOfMatch(OPENING, text, open);
  if (start < 0) return undefined;
  const brackets = text[start] === '<' ? 1 : 0;
  const end = brackets ? endOfMatch(IN_ANGLE_BRACKETS, text, start) : endOfBareAddress(text, start);
  const linkEnd = end < 0 ? -1 : endOfMatch(TITLE_AND_CLOSING, text, end);
  return linkEnd < 0 ? undefined : { start: start + brackets, end: end - brackets, linkEnd };
}

/** Reads a Markdown link. Gives undefined when its address lies outside the vault, or Obsidian could not decode it. */
export function markdownLinkAt(text: string, start: number, addressSpan: LinkAddress): Link | undefined {
  const address = text.slice(addressSpan.start, addressSpan.end);
  if (address === '' || (address.includes(':') && !isRelative(address))) return undefined;
  let decoded: string;
  try {
    decoded = decodeURI(address.replace(ESCAPED, '$1'));
  } catch {
    return undefined;
  }
  const link: Link = {
    start,
    end: addressSpan.linkEnd,
    target: normalizeLinkName(withoutSubpath(decoded).trim()),
    targetStart: addressSpan.start,
    targetEnd: addressSpan.start + withoutSubpath(address).length,
    syntax: 'markdown',
    embed: text[start] === '!',
  };
  return withSubpath(link, decoded);
}

export function isRelative(linkpath: string): boolean {
  return linkpath.startsWith('./') || linkpath.startsWith('../');
}

/** What a link must end in to reach a file. It gives the same for the link. */
export function linkName(path: string): string {
  return nameOf(path).toLowerCase().replace(/\.md$/, '');
}

/** Spells a name as Obsidian lists it: composed, and with ordinary spaces for no-break ones. */
export function normalizeLinkName(name: string): string {
  return MAY_BE_LISTED_OTHERWISE.test(name) ? toComposed(name.replace(/[\u00a0\u202f]/g, ' ')) : name;
}

function withSubpath(link: Link, address: string): Link {
  const hash = address.indexOf('#');
  return hash < 0 ? link : { ...link, subpath: address.slice(hash + 1).trim() };
}

function withoutSubpath(address: string): string {
  const hash = address.indexOf('#');
  return hash < 0 ? address : address.slice(0, hash);
}

function endOfBareAddress(text: string, start: number): number {
  NOT_PLAIN_ADDRESS.lastIndex = start;
  for (let depth = 0; depth <= MAX_PARENTHESES;) {
    const match = NOT_PLAIN_ADDRESS.exec(text);
    if (!match) break;
    if (match[0].startsWith('\\')) continue;
    if (match[0] === '(') depth++;
    else if (depth === 0) return match.index;
    else if (match[0] === ')') depth--;
    else break;
  }
  return -1;
}

function endOfMatch(sticky: RegExp, text: string, at: number): number {
  sticky.lastIndex = at;
  return sticky.test(text) ? sticky.lastIndex : -1;
}
