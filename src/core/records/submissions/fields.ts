import { isObject, type JsonObject } from '../../base/json';
import { redactJson, wasRedacted } from '../../base/secrets/redact';
import { redactSplitSecrets } from '../../base/secrets/split-secrets';
import { linesOf } from '../../base/text/lines';
import { toComposed, toPlainCaseless, withoutAccents } from '../../base/text/normalize';
import { readHeading } from '../../markdown/blocks/headings';

/**
 * The form of a field's value. A `line` is a name or an id, and `pairs` are `key: value` lines that resemble labels.
 */
type Shape = 'line' | 'text' | 'list' | 'names' | 'pairs' | 'flag' | 'any';

/** Maps each field to its shape and its aliases. Case, accents, spaces, hyphens and underscores in names are ignored. */
export type FieldTable = Readonly<Record<string, readonly [Shape, ...string[]]>>;

export interface KnownField {
  readonly field: string;
  readonly shape: Shape;
}

export interface FieldReader {
  /** The field that a key, heading or label stands for. */
  readonly fieldNamed: (name: string) => KnownField | undefined;
  /** Knows further words, which count only as a heading or label. */
  readonly fieldTitled?: (title: string) => KnownField | undefined;
  /** Fills in what a note says in other places than its fields, such as its title. */
  completeNote?(fields: JsonObject, title: string): JsonObject;
  /** Renames the fields from their aliases to their proper names. */
  normalize(raw: JsonObject): JsonObject;
  /** Tells a submission from any other note or JSON. */
  recognizes(fields: JsonObject): boolean;
}

/** The product sets these itself, so a sender's are discarded. */
const NOT_THE_SENDERS =
  /^(?:signoff.*|status|state|approv(?:al|als|ed.*)|trail|secretscanstatus|redactionapplied)$/;

function comparableFieldName(name: string): string {
  return withoutAccents(toPlainCaseless(name)).replace(/[\s_:*-]/g, '');
}

export function fieldFinder(table: FieldTable): FieldReader['fieldNamed'] {
  const known = new Map(
    Object.entries(table).flatMap(([field, [shape, ...others]]) =>
      [field, ...others].map((name) => [comparableFieldName(name), { field, shape }] as const),
    ),
  );
  return (name) => known.get(comparableFieldName(name));
}

/**
 * Renames and reshapes fields as agents really send them. Unknown fields are kept, and a wrong shape is left for the
 * schema to report.
 */
export function normalizeFields(raw: JsonObject, table: FieldTable): JsonObject {
  const fields = new Map<string, unknown>();
  const fieldNamed = fieldFinder(table);
  for (const [name, value] of Object.entries(raw)) {
    if (value === null || value === undefined || NOT_THE_SENDERS.test(comparableFieldName(name))) continue;
    const known = fieldNamed(name);
    if (!known) {
      fields.set(name, value);
      continue;
    }
    const { field, shape } = known;
    // If a field is sent under two names, the proper name wins and the other is kept as an unknown field.
    if (name !== field && (fields.has(field) || (raw[field] ?? null) !== null)) fields.set(name, value);
    else fields.set(field, SHAPES[shape](value));
  }
  return Object.fromEntries(fields);
}

const LIST_ITEM = /^\s*(?:(?:[-*+•]|\d+[.)])\s+|\d+、)(?:\[.\]\s+)?/;

const asSent = (value: unknown) => value;
const asLines = (value: unknown) => (Array.isArray(value) ? value.map(asText).join('\n') : asText(value));

const SHAPES: Record<Shape, (value: unknown) => unknown> = {
  any: asSent,
  pairs: asSent,
  flag: asSent,
  text: asLines,
  line: (value) => {
    const text = asLines(value);
    // A Mac may send Vietnamese letters decomposed, and an id must match its typed, composed form.
    return typeof text === 'string' ? toComposed(text) : text;
  },
  list: asList,
  names: (value) => {
    const list = asList(value);
    if (!Array.isArray(list)) return list;
    const split = (item: unknown) => (typeof item === 'string' ? item.split(/[,;，；、]/) : []);
    return list
      .flatMap(split)
      .map((name) => name.replaceAll('`', '').trim())
      .filter((name) => name !== '');
  },
};

function asText(value: unknown): unknown {
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (!isObject(value)) return value;
  return Object.entries(value)
    .map(([key, member]) => `${key}: ${typeof member === 'string' ? member : JSON.stringify(member)}`)
    .join(', ');
}

function asList(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asText);
  if (isObject(value)) return [asText(value)];
  return typeof value === 'string' ? itemsIn(value) : value;
}

export function withoutListMark(line: string): string {
  return line.replace(LIST_ITEM, '').trim();
}

/** Splits text into one item per bullet or sub-heading, with the lines that follow it, or else one item per line. */
export function itemsIn(text: string): string[] {
  const items: string[] = [];
  let joint: string | undefined;
  for (const { text: line, fence } of linesOf(text)) {
    if (line.trim() === '') continue;
    // An indented heading belongs to the list item above it.
    const heading = fence === null && line.startsWith('#') ? readHeading(line) : undefined;
    const subtitle = heading && heading.level > 1 ? heading.title : '';
    if (subtitle || (fence === null && LIST_ITEM.test(line))) {
      items.push(withoutListMark(subtitle || line));
      joint = subtitle && !/[:：]$/.test(subtitle) ? ': ' : ' ';
    } else if (joint === undefined) items.push(line.trim());
    else {
      items.push(`${items.pop() ?? ''}${joint}${line.trim()}`);
      joint = ' ';
    }
  }
  return items;
}

/**
 * Wraps a reader so that it redacts secrets twice: before reading, which may split a multi-line key into a list, and
 * after, for secrets that only their field's name reveals.
 */
export function redacting(reader: FieldReader): FieldReader {
  return {
    ...reader,
    normalize(raw) {
      const fields = redactSplitSecrets(reader.normalize(redactJson(raw)));
      return wasRedacted(fields) ? { ...fields, redaction_applied: true } : fields;
    },
  };
}
