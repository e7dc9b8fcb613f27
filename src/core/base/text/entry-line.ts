import { inertCode, inertLine, readInertCode, readInertLine } from './inert';

/**
 * The one line format of logs, trails and every other list that the product appends to:
 *
 *     - 2026-12-25T10:00:00.000+08:00 **job.approve** Deploy the post · by `person` · path `A.md`
 *
 * Readers ignore fields that they do not know, so that later versions can add some.
 */
export interface EntryLine {
  readonly at: string;
  readonly action: string;
  readonly text: string;
  /** A list is written by repeating its field. */
  readonly fields: Readonly<Record<string, string | readonly string[] | undefined>>;
}

export interface ParsedEntryLine extends Omit<EntryLine, 'fields'> {
  readonly first: (field: string) => string | undefined;
  readonly all: (field: string) => string[];
}

// Any list marker and either kind of bold is accepted, because formatters swap them.
const HEAD = /^[-*+] +(\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)) (?:\*\*|__)([a-z.-]+)(?:\*\*|__)/;
/** A formatter wraps a long line, and indents the rest. A list item or a quote there is someone's remark. */
const WRAPPED = /\r?\n {2,4}(?![\s>]|[-*+] )/g;
const FIELD = / · ([a-z]+) `([^`]*)`/g;

export function formatEntryLine({ at, action, text, fields }: EntryLine): string {
  const tail = Object.entries(fields).flatMap(([name, value]) =>
    [value ?? []]
      .flat()
      .filter((item) => item !== '')
      .map((item) => ` · ${name} ${inertCode(item)}`),
  );
  return `- ${at} **${action}** ${inertLine(text)}`.trimEnd() + tail.join('');
}

export function parseEntryLine(line: string): ParsedEntryLine | null {
  const found = HEAD.exec(line);
  const [head, at, action] = [found?.[0], found?.[1], found?.[2]];
  if (!head || !at || !action || Number.isNaN(Date.parse(at))) return null;
  const names: string[] = [];
  const values: string[] = [];
  const firsts = new Map<string, string>();
  let textEnd: number | undefined;
  for (let field; (field = FIELD.exec(line));) {
    textEnd ??= field.index;
    const [name, value] = [field[1] ?? '', readInertCode(field[2] ?? '')];
    names.push(name);
    values.push(value);
    if (!firsts.has(name)) firsts.set(name, value);
  }
  return {
    at,
    action,
    text: readInertLine(line.slice(head.length, textEnd).trim()),
    all: (name) => values.filter((_, index) => names[index] === name),
    first: (name) => firsts.get(name),
  };
}

/** Picks the first value of each named field. */
export function fieldsIn<Name extends string>(line: ParsedEntryLine, names: readonly Name[]) {
  const fields: Partial<Record<Name, string>> = {};
  for (const name of names) {
    const value = line.first(name);
    if (value !== undefined) fields[name] = value;
  }
  return fields;
}

export function entryLinesOf(text: string): string[] {
  return (text.includes('\n  ') ? text.replace(WRAPPED, ' ') : text).split('\n');
}

export function parseEntryLines(text: string, holding = ''): ParsedEntryLine[] {
  if (!text.includes(holding)) return [];
  return entryLinesOf(text).flatMap((line) => (line.includes(holding) && parseEntryLine(line)) || []);
}
