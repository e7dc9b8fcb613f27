import { isObject, type JsonObject } from '../text/json';

type Shape = 'text' | 'list' | 'names' | 'flag' | 'any';

/** By field: its shape, then the other names that it goes by. Case, spaces, hyphens and underscores never matter. */
export type FieldTable = Readonly<Record<string, readonly [Shape, ...string[]]>>;

export interface FieldReader {
  /** The fields under their proper names, from whichever spellings were used. */
  normalize(raw: JsonObject): JsonObject;
  /** Tells a submission from any other note or JSON. */
  recognizes(fields: JsonObject): boolean;
}

/** The product sets these itself, so a sender's are discarded. */
const NOT_THE_SENDERS =
  /^(?:signoff.*|status|state|approv(?:al|als|ed.*)|trail|secretscanstatus|redactionapplied)$/;

function foldFieldName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_:*-]/g, '');
}

/** Reads the spellings that agents really use. Unknown fields are kept, and a wrong shape is left for the schema to report. */
export function normalizeFields(raw: JsonObject, table: FieldTable): JsonObject {
  const fields = new Map<string, unknown>();
  for (const [name, value] of Object.entries(raw)) {
    const folded = foldFieldName(name);
    if (value === null || value === undefined || NOT_THE_SENDERS.test(folded)) continue;
    const known = Object.entries(table).find(([field, [, ...others]]) =>
      [field, ...others].some((each) => foldFieldName(each) === folded),
    );
    if (!known) {
      fields.set(name, value);
      continue;
    }
    const [field, [shape]] = known;
    // Of two spellings of one field, the proper one counts and the other stays as it was sent.
    if (name !== field && (fields.has(field) || (raw[field] ?? null) !== null)) fields.set(name, value);
    else fields.set(field, SHAPES[shape](value));
  }
  return Object.fromEntries(fields);
}

const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s+(?:\[.\]\s+)?/;

const SHAPES: Record<Shape, (value: unknown) => unknown> = {
  any: (value) => value,
  text: (value) => (Array.isArray(value) ? value.map(asText).join('\n') : asText(value)),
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
  flag: (value) => {
    const word = typeof value === 'string' ? value.trim().toLowerCase() : '';
    return ['true', 'yes'].includes(word) ? true : ['false', 'no'].includes(word) ? false : value;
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
  if (typeof value !== 'string') return value;
  const items: string[] = [];
  const lines = value.split(/\r?\n/).filter((line) => line.trim() !== '');
  const isBulleted = lines.some((line) => LIST_ITEM.test(line));
  for (const line of lines) {
    const continues = isBulleted && items.length > 0 && !LIST_ITEM.test(line);
    items.push(continues ? `${items.pop() ?? ''} ${line.trim()}` : line.replace(LIST_ITEM, '').trim());
  }
  return items;
}
