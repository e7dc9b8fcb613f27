import { findNodeAtLocation, parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';
import type { Phrase } from '../../locales/catalogue';
import { withoutBom } from './text/decode';

/** Deeper than any real file, and far from what would exhaust the stack. */
const MAX_DEPTH = 64;
const LENIENT = { allowTrailingComma: true };

export type JsonObject = Readonly<Record<string, unknown>>;

export interface TextProblem {
  readonly line: number;
  readonly column: number;
  readonly cause: Phrase;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function membersOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

/**
 * Renames an object's keys to the spelling in `keys`, ignoring case, spaces, `_` and `-`: `Route Map` becomes
 * `route_map`.
 */
export function withStandardKeys(object: JsonObject, keys: readonly string[]): JsonObject {
  const comparable = (key: string) => key.toLowerCase().replace(/[ _-]/g, '');
  const lacking = keys.filter((key) => !(key in object));
  return Object.fromEntries(
    Object.entries(object).map(([written, value]) => [
      lacking.find((key) => comparable(key) === comparable(written)) ?? written,
      value,
    ]),
  );
}

/**
 * Reads JSON as people write it: with a BOM, comments and trailing commas. After a problem, `value` holds the part that
 * could be read.
 */
export function readJson(source: string): { value: unknown; problem?: TextProblem } {
  const text = withoutBom(source);
  const tooDeep = { line: 1, column: 1, cause: (t) => t.input.tooDeep(MAX_DEPTH) } satisfies TextProblem;
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parseLeniently(text, errors);
  } catch {
    return { value: undefined, problem: tooDeep };
  }
  if (isDeeperThan(value, MAX_DEPTH)) return { value: undefined, problem: tooDeep };
  const [error] = errors;
  if (!error) return { value };
  const fullWidth = /^[“”‘’：，｛｝［］]/.exec(text.slice(error.offset, error.offset + 1))?.[0];
  const cause: Phrase = (t) =>
    fullWidth ? t.input.fullWidth(fullWidth) : t.input.jsonSyntax(printParseErrorCode(error.error));
  return { value, problem: { ...positionOf(text, error.offset), cause } };
}

/** Gives the line and column of a value, or of its nearest parent if it is missing. */
export function locateInJson(source: string, keys: readonly PropertyKey[]): Omit<TextProblem, 'cause'> {
  const text = withoutBom(source);
  let node = parseTree(text, [], LENIENT);
  for (const key of keys) {
    const child = node && findNodeAtLocation(node, [typeof key === 'number' ? key : String(key)]);
    if (!child) break;
    node = child;
  }
  return positionOf(text, node?.offset ?? 0);
}

export interface JsonMember {
  /** The names that lead to it from the root. */
  readonly keys: string[];
  readonly value: unknown;
  /** The value's node, with offsets into the text after any BOM. */
  readonly node: Node;
  position(): Omit<TextProblem, 'cause'>;
}

/** Lists the members of nested objects in valid JSON, also those that a later member of the same name hides. */
export function membersInJson(source: string): JsonMember[] {
  const text = withoutBom(source);
  const below = (parent: Node | undefined, keys: string[]): JsonMember[] =>
    (parent?.type === 'object' ? (parent.children ?? []) : []).flatMap(
      ({ offset, children: [key, node] = [] }) => {
        if (!node) return [];
        const member = {
          keys: [...keys, String(key?.value)],
          value: valueOf(node),
          node,
          position: () => positionOf(text, offset),
        };
        return [member, ...below(node, member.keys)];
      },
    );
  return below(parseTree(text, [], LENIENT), []);
}

function parseLeniently(text: string, errors: ParseError[]): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return valueOf(parseTree(text, errors, LENIENT));
  }
}

/**
 * Replaces jsonc-parser's `parse`, which turns a `__proto__` member into the prototype. A schema would see that data,
 * and a hash would not.
 */
function valueOf(node: Node | undefined): unknown {
  const children = node?.children ?? [];
  if (node?.type === 'array') return children.map(valueOf);
  if (node?.type !== 'object') return node?.value;
  return Object.fromEntries(
    children.flatMap(({ children: [key, value] = [] }) =>
      value ? [[String(key?.value), valueOf(value)]] : [],
    ),
  );
}

function positionOf(text: string, offset: number): Omit<TextProblem, 'cause'> {
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length, column: (lines[lines.length - 1]?.length ?? 0) + 1 };
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((member) => isDeeperThan(member, depth - 1));
}
