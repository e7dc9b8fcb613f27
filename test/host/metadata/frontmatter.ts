import type * as Api from 'obsidian';
import { parse, stringify } from 'yaml';
import { markdown, referenceOf } from './markdown';

export interface Frontmatter {
  /** The number of lines that it takes, fences included; 0 when there is none. */
  lineCount: number;
  /** Absent when the YAML is invalid, or is not a map. */
  properties?: Record<string, unknown>;
}

export function parseYaml(text: string): unknown {
  return parse(text, { logLevel: 'error' });
}

/** Guess: CRLF line ends and spaces after the closing fence do not hide the block from the indexer. */
export function readFrontmatter(lines: string[]): Frontmatter {
  const isFence = (line: string, index: number) => index > 0 && line.trimEnd() === '---';
  const closing = /^---\r?$/.test(lines[0] ?? '') ? lines.findIndex(isFence) : -1;
  const lineCount = closing + 1;
  if (lineCount === 0) return { lineCount };
  try {
    const value = parseYaml(`${lines.slice(1, closing).join('\n')}\n`);
    const isMap = typeof value === 'object' && value !== null && !Array.isArray(value);
    return isMap ? { lineCount, properties: value as Record<string, unknown> } : { lineCount };
  } catch {
    return { lineCount };
  }
}

/** Writes the whole block anew, as the app does: comments go, quoting changes, and inline lists become block lists. */
export function changeProperties(
  text: string,
  change: (properties: Record<string, unknown>) => Record<string, unknown>,
): string {
  const lines = text.split('\n');
  const { lineCount, properties = {} } = readFrontmatter(lines);
  const changed = change(properties);
  const yaml = stringify(changed, { lineWidth: 0, nullStr: '', aliasDuplicateObjects: false });
  return (Object.keys(changed).length > 0 ? `---\n${yaml}---\n` : '') + lines.slice(lineCount).join('\n');
}

/** The link that makes up the whole of a property's text. */
export function wholeLink(text: string): Api.Reference | undefined {
  if (!text.startsWith('[')) return undefined;
  const first = markdown.parseInline(text, {})[0]?.children?.[0];
  const reference = first && referenceOf(first);
  return reference?.original === text ? reference : undefined;
}

/** Links at any depth, under keys such as `related.0`. YAML aliases can make a value contain itself. */
export function linksInProperties(
  value: unknown,
  key = '',
  outer: unknown[] = [],
): Api.FrontmatterLinkCache[] {
  if (typeof value === 'string') {
    const reference = wholeLink(value);
    return reference ? [{ key, ...reference }] : [];
  }
  if (typeof value !== 'object' || value === null || outer.includes(value)) return [];
  return Object.entries(value).flatMap(([name, inner]) =>
    linksInProperties(inner, key === '' ? name : `${key}.${name}`, [...outer, value]),
  );
}
