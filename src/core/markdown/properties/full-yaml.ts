import {
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  Lexer,
  parseDocument,
  Parser,
  visit,
  type Document,
} from 'yaml';
import { en } from '../../../locales/en';
import { causeOf } from '../../base/errors';
import type { Damage, Properties } from '../note-index';

/**
 * Parses YAML with source positions. Warnings are off, since the package would print one for a template's `{{date}}`.
 */
export function parseYaml(source: string): Document.Parsed {
  return parseDocument(source, {
    logLevel: 'error',
    prettyErrors: false,
    keepSourceTokens: true,
    uniqueKeys: false,
  });
}

export function readFullYaml(source: string): { properties: Properties; damage?: Damage } {
  const damaged = (cause: string, offset = 0) => {
    // The opening fence is line 1, and an error at the very end belongs to the last line of YAML.
    const line = source.slice(0, Math.min(offset, source.length - 1)).split('\n').length + 1;
    const damage: Damage = { part: 'properties', cause: cause.split(/[\r\n]/, 1).join(''), line };
    return { properties: {}, damage };
  };
  const limit = exceededLimit(source);
  if (limit) return damaged(limit);
  try {
    const parsed = parseYaml(source);
    const [error] = parsed.errors;
    if (error) return damaged(error.message, error.pos[0]);
    const duplicate = offsetOfDuplicateKey(parsed);
    if (duplicate !== undefined) return damaged(en.notes.duplicateKey, duplicate);
    const aliasLimit = source.includes('*') && exceededAliasLimit(parsed.contents);
    if (aliasLimit) return damaged(aliasLimit);
    const value: unknown = parsed.toJS();
    if (value === null) return { properties: {} };
    if (!isMap(parsed.contents)) return damaged(en.notes.notNamesAndValues, parsed.contents?.range[0]);
    // An alias can make a value contain itself, which no later reader would survive. This throws on one.
    if (source.includes('*')) JSON.stringify(value);
    return { properties: value as Properties };
  } catch (error) {
    return damaged(causeOf(error));
  }
}

/** Finds a duplicate key. The package's own check compares every key with every other, which can take seconds. */
export function offsetOfDuplicateKey(parsed: Document.Parsed): number | undefined {
  let offset: number | undefined;
  visit(parsed, {
    Map(_role, map) {
      const seen = new Set<unknown>();
      for (const { key } of map.items) {
        if (!isScalar(key) || Number.isNaN(key.value)) continue;
        if (seen.has(key.value)) offset ??= key.range?.[0] ?? 0;
        seen.add(key.value);
      }
    },
  });
  return offset;
}

/** The package recurses, and V8 ends the whole process when the stack runs out inside a regular expression. */
const MAX_DEPTH = 64;
/** Each token costs the package about a kilobyte of memory. */
const MAX_TOKENS = 500_000;
/** The package's own limit misses aliases of empty lists, which can double in size without end. */
const MAX_REPEATED_VALUES = 10_000;

/** Says which limit the YAML exceeds, if it is too large or too deep to be parsed safely. */
export function exceededLimit(source: string): string | undefined {
  // Each level of nesting needs one of these marks, so everyday properties pass without being tokenised.
  if (source.length < MAX_TOKENS / 4 && source.split(/[-?:[{]/, MAX_DEPTH).length < MAX_DEPTH)
    return undefined;
  const parser = new Parser();
  let count = 0;
  for (const token of new Lexer().lex(source)) {
    Array.from(parser.next(token));
    if (++count > MAX_TOKENS) return en.notes.tooManyTokens(MAX_TOKENS);
    if (parser.stack.filter((open) => 'items' in open).length > MAX_DEPTH) return en.notes.tooDeep(MAX_DEPTH);
  }
  return undefined;
}

/** Says so if expanding a parsed document's aliases would make too many values. */
export function exceededAliasLimit(contents: unknown): string | undefined {
  const anchored = new Map<string, number>();
  let repeated = 0;
  const sizeOf = (node: unknown): number => {
    if (isPair(node)) return sizeOf(node.key) + sizeOf(node.value);
    if (isAlias(node)) {
      const size = anchored.get(node.source) ?? 1;
      repeated += size;
      return size;
    }
    const size = isCollection(node) ? node.items.reduce<number>((sum, item) => sum + sizeOf(item), 1) : 1;
    if (isNode(node) && node.anchor) anchored.set(node.anchor, size);
    return size;
  };
  sizeOf(contents);
  return repeated > MAX_REPEATED_VALUES ? en.notes.tooManyAliased(MAX_REPEATED_VALUES) : undefined;
}
