import type * as Api from 'obsidian';
import { linksInProperties, readFrontmatter } from './frontmatter';
import { parseBlocks, referenceOf, type Block } from './markdown';

const SECTION_TYPES: Record<string, string> = {
  bullet_list_open: 'list',
  ordered_list_open: 'list',
  code_block: 'code',
  fence: 'code',
  hr: 'thematicBreak',
  html_block: 'html',
};

/** A note's text, with the conversions between offsets and lines. */
class Source {
  readonly lines: string[];
  readonly #starts: number[];

  constructor(readonly text: string) {
    this.lines = text.split('\n');
    let next = 0;
    this.#starts = this.lines.map((line) => (next += line.length + 1) - line.length - 1);
  }

  startOf(line: number): number {
    return this.#starts[line] ?? this.text.length;
  }

  spanOfLines(first: number, last: number): Api.Pos {
    const col = (this.lines[last] ?? '').replace(/\r$/, '').length;
    return {
      start: { line: first, col: 0, offset: this.startOf(first) },
      end: { line: last, col, offset: this.startOf(last) + col },
    };
  }

  locate(offset: number, notBeforeLine: number): Api.Loc {
    let line = notBeforeLine;
    while (line + 1 < this.lines.length && this.startOf(line + 1) <= offset) line += 1;
    return { line, col: offset - this.startOf(line), offset };
  }
}

function sectionType({ tokens: [first], firstLine }: Block, source: Source): string {
  if (/^>\s*\[!/.test(source.lines[firstLine] ?? '')) return 'callout';
  return SECTION_TYPES[first.type] ?? first.type.replace(/_open$/, '');
}

/** markdown-it knows lines but no columns, so each link is looked up in the text, after all that came before. */
function referencesIn(block: Block, source: Source): Api.ReferenceCache[] {
  const found: Api.ReferenceCache[] = [];
  const end = source.startOf(block.lastLine + 1);
  let line = block.firstLine;
  let cursor = source.startOf(line);
  const skipPast = (text: string): number => {
    const index = source.text.slice(cursor, end).indexOf(text);
    if (index < 0) return -1;
    cursor += index + text.length;
    return cursor - text.length;
  };

  for (const token of block.tokens) {
    line = token.map?.[0] ?? line;
    cursor = Math.max(cursor, source.startOf(line));
    for (const child of token.children ?? []) {
      if (child.type === 'code_inline' || child.type === 'html_inline') skipPast(child.content);
      const reference = referenceOf(child);
      if (!reference) continue;
      // A table has taken the backslash off a label's pipe by now.
      const isInTable = block.tokens[0].type === 'table_open';
      const original = isInTable ? reference.original.replaceAll('|', '\\|') : reference.original;
      const offset = skipPast(original);
      const start = source.locate(offset < 0 ? cursor : offset, line);
      const position = { start, end: source.locate(start.offset + original.length, line) };
      found.push({ ...reference, original, position });
    }
  }
  return found;
}

function headingOf(
  { tokens: [first, inline], firstLine, lastLine }: Block,
  source: Source,
): Api.HeadingCache[] {
  if (first.type !== 'heading_open') return [];
  const position = source.spanOfLines(firstLine, lastLine);
  return [{ heading: inline?.content ?? '', level: Number(first.tag.slice(1)), position }];
}

/** What the app caches about a note, apart from tags, list items, block ids and footnotes. */
export function parseNote(text: string): Api.CachedMetadata {
  const source = new Source(text);
  const { lineCount, properties } = readFrontmatter(source.lines);
  const blocks = parseBlocks(source.lines, lineCount);
  const references = blocks.flatMap((block) => referencesIn(block, source));
  const sections = blocks.map((block) => ({
    type: sectionType(block, source),
    position: source.spanOfLines(block.firstLine, block.lastLine),
  }));
  // Guess: invalid YAML still makes a section.
  if (lineCount > 0) sections.unshift({ type: 'yaml', position: source.spanOfLines(0, lineCount - 1) });

  const lists = {
    links: references.filter(({ original }) => !original.startsWith('!')),
    embeds: references.filter(({ original }) => original.startsWith('!')),
    headings: blocks.flatMap((block) => headingOf(block, source)),
    sections,
  };
  return {
    // Empty lists are left out, except for the links of a note that has properties.
    ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)),
    ...(properties && {
      frontmatter: properties,
      frontmatterPosition: source.spanOfLines(0, lineCount - 1),
      frontmatterLinks: linksInProperties(properties),
    }),
  };
}

export function linktextsOf({
  frontmatterLinks = [],
  links = [],
  embeds = [],
}: Api.CachedMetadata): string[] {
  return [...frontmatterLinks, ...links, ...embeds].map(({ link }) => link);
}
