import { nameOf } from '../../base/paths';
import { linesOf } from '../../base/text/lines';
import { splice, type Edit, type Span } from '../../base/text/splice';
import type { Link } from './link-syntax';
import type { Retargeter } from './retarget';

const ENCODED_LETTER = /%[c-f][\da-f]/i;

/**
 * Gives the edits, in order, that keep the links in some Markdown working. `scan` finds the links, and is run again on
 * the result, because a name with a backtick or a dollar sign can change what counts as a link.
 */
export function relinkMarkdown(text: string, scan: (text: string) => Link[], retargeter: Retargeter): Edit[] {
  const links = scan(text).map((link) => ({ link, linkpath: retargeter.linkpathFor(link) }));
  const changed = links.filter(({ link, linkpath }) => linkpath !== link.target);
  if (changed.length === 0) return [];

  const tables = tablesOf(text);
  let table = 0;
  const edits = changed.flatMap(({ link, linkpath }) => {
    const { targetStart: start, targetEnd: end } = link;
    if (link.syntax === 'markdown') return [{ start, end, text: encodedLike(link, text, linkpath) }];
    while ((tables[table]?.end ?? Infinity) <= start) table++;
    const inTable = (tables[table]?.start ?? Infinity) <= start;
    return [
      { start, end, text: linkpath },
      ...labelFor(link, text, shownName(link, linkpath, retargeter), inTable),
    ];
  });

  const after = scan(splice(text, edits));
  if (after.length !== links.length || after.some(({ target }, at) => target !== links[at]?.linkpath)) {
    throw retargeter.refusal();
  }
  return edits.sort((a, b) => a.start - b.start);
}

/** A wikilink without a label shows its target. One that showed a plain name, and now needs a path, goes on showing a name. */
function shownName({ target, embed }: Link, linkpath: string, { relinking }: Retargeter): string | undefined {
  if (embed || target.includes('/')) return undefined;
  if (relinking.keepsWording) return target;
  if (!linkpath.includes('/')) return undefined;
  return nameOf(linkpath).toLowerCase() === target.toLowerCase() ? target : nameOf(linkpath);
}

function labelFor(link: Link, text: string, name: string | undefined, inTable: boolean): Edit[] {
  const close = link.end - ']]'.length;
  const rest = text.slice(link.targetEnd, close);
  if (name === undefined || rest.includes('|')) return [];
  const shown = [name, ...rest.trim().split('#')].filter(Boolean).join(' > ');
  return [{ start: close, end: close, text: (inTable ? '\\|' : '|') + shown }];
}

function encodedLike(link: Link, text: string, linkpath: string): string {
  const written = text.slice(link.targetStart, link.targetEnd);
  const inAngleBrackets = text[link.targetStart - 1] === '<';
  const keepsParentheses = !/%2[89]/.test(written) && !/[()]/.test(linkpath.replace(/\([^()]*\)/g, ''));
  const encoded = ENCODED_LETTER.test(written)
    ? encodeURI(linkpath)
    : linkpath.replace(inAngleBrackets ? /[%<>\\]/g : /[%<>\\\s]/g, encodeURI);
  return inAngleBrackets || keepsParentheses
    ? encoded
    : encoded.replaceAll('(', '%28').replaceAll(')', '%29');
}

/** Finds the tables, each from the header above its delimiter row to the next blank line. */
function tablesOf(text: string): Span[] {
  const tables: Span[] = [];
  let table: { start: number; end: number } | undefined;
  let previousStart = 0;
  for (const line of linesOf(text)) {
    if (/^[\s>]*$/.test(line.text)) table = undefined;
    else if (table) table.end = line.end;
    else if (isDelimiterRow(line.text)) tables.push((table = { start: previousStart, end: line.end }));
    previousStart = line.start;
  }
  return tables;
}

function isDelimiterRow(line: string): boolean {
  return /^[\s>|:-]+$/.test(line) && line.includes('|') && line.includes('-');
}
