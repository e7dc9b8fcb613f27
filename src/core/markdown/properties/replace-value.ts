import { isScalar, isSeq, Parser, type Pair, type ParsedNode } from 'yaml';
import type { Edit, Span } from '../../base/text/splice';
import { doubleQuoted, scalarText, type PropertyValue } from './yaml-text';

export type YamlEntry = Pair<ParsedNode, ParsedNode | null>;

export interface YamlLayout {
  readonly lineEnd: string;
  /** The indentation of the keys. */
  readonly indent: string;
  /** `inline` when the properties are written as one `{…}`. */
  readonly style: 'block' | 'inline';
}

/** A line below the key, with the line end that comes before it. */
interface Row {
  readonly text: string;
  /** The value, when the line is one whole list item. */
  readonly item: unknown;
  /** The comment or blank line that is kept when the value is removed. */
  readonly remains: string;
}

/** Makes the edit that gives an entry a new value. Its comments and its unchanged list items are kept as written. */
export function replaceValue(
  source: string,
  entry: YamlEntry,
  value: PropertyValue,
  layout: YamlLayout,
): Edit {
  const colon = entry.srcToken?.sep?.find((token) => token.type === 'map-value-ind');
  const start = colon ? colon.offset + 1 : entry.key.range[1];
  const old = entry.value;
  const isEmpty = !old || old.range[0] === old.range[1];
  const valueEnd = isEmpty ? start : endOfContent(source, old.range[1]);
  const gap = (isEmpty ? undefined : /^[ \t]+(?=[^\s#])/.exec(source.slice(start))?.[0]) ?? ' ';
  if (layout.style === 'inline') {
    return { start, end: valueEnd, text: gap + inlineText(source, old, value, 'inline') };
  }

  const comments = commentsIn([...new Parser().parse(source)]);
  const end = endOfLine(source, valueEnd);
  const keyLineEnd = endOfLine(source, start);
  const keyLineTail =
    keyLineEnd === end ? source.slice(valueEnd, end) : commentOn(source, comments, start, keyLineEnd);
  const rows = rowsOf(source, { start: keyLineEnd, end }, old, comments);

  if (typeof value !== 'object' || value.length === 0 || (isSeq(old) && old.flow)) {
    const text = gap + inlineText(source, old, value, 'block') + keyLineTail + remainsOf(rows);
    return { start, end, text };
  }
  const firstItem = rows.find((row) => row.item !== undefined);
  const indent = /\n( *)/.exec(firstItem?.text ?? '')?.[1] ?? `${layout.indent}  `;
  const items = value.map((item) => {
    const index = rows.findIndex((row) => row.item === item);
    if (index < 0) return `${layout.lineEnd}${indent}- ${scalarText(item, 'block')}`;
    return remainsOf(rows.splice(0, index)) + (rows.shift()?.text ?? '');
  });
  return { start, end, text: keyLineTail + items.join('') + remainsOf(rows) };
}

export function inlineText(
  source: string,
  old: ParsedNode | null,
  value: PropertyValue,
  style: YamlLayout['style'],
): string {
  if (typeof value === 'string' && isScalar(old) && !old.tag) {
    if (old.type === 'QUOTE_DOUBLE') return doubleQuoted(value);
    if (old.type === 'QUOTE_SINGLE' && doubleQuoted(value) === `"${value}"`)
      return `'${value.replaceAll("'", "''")}'`;
  }
  if (typeof value !== 'object') return scalarText(value, style);
  const oldItems = isSeq<ParsedNode>(old) ? old.items : [];
  const items = value.map((item) => {
    const same = oldItems.find((node) => isScalar(node) && node.value === item && !node.tag);
    return same ? source.slice(same.range[0], same.range[1]) : scalarText(item, 'inline');
  });
  return `[${items.join(', ')}]`;
}

function rowsOf(source: string, span: Span, old: ParsedNode | null, comments: Set<number>): Row[] {
  const items = isSeq<ParsedNode>(old) && !old.flow ? old.items : [];
  const isText = isScalar(old);
  return [...source.slice(span.start, span.end).matchAll(/(\r?\n[ \t]*)([^\r\n]*)/g)].map((match) => {
    const [text, lead = '', content = ''] = match;
    const start = span.start + match.index + lead.length;
    const end = start + content.length;
    const node = items.find(({ range }) => range[0] > start && range[1] <= end);
    const comment = commentOn(source, comments, start, end).trimStart();
    const remains = comment ? lead + comment : content === '' && !isText ? text : '';
    return { text, item: isScalar(node) && content.startsWith('-') ? node.value : undefined, remains };
  });
}

function remainsOf(rows: readonly Row[]): string {
  return rows.map((row) => row.remains).join('');
}

/** Collects the offsets at which comments start. Only the parser can tell a comment from a `#` in a value. */
function commentsIn(token: unknown, offsets = new Set<number>()): Set<number> {
  if (typeof token !== 'object' || token === null) return offsets;
  if ('type' in token && token.type === 'comment' && 'offset' in token) offsets.add(Number(token.offset));
  for (const child of Object.values(token)) commentsIn(child, offsets);
  return offsets;
}

/** Gives the comment between two offsets with the spaces before it, or `''` if there is none. */
function commentOn(source: string, comments: Set<number>, start: number, end: number): string {
  for (let at = start; at < end; at++) {
    if (comments.has(at)) return source.slice(Math.max(start, endOfContent(source, at)), end);
  }
  return '';
}

function endOfContent(source: string, end: number): number {
  let at = end;
  while (/[ \t\r\n]/.test(source.charAt(at - 1))) at--;
  return at;
}

function endOfLine(source: string, from: number): number {
  return from + source.slice(from).search(/\r?\n|$/);
}
