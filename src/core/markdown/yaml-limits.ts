import { isAlias, isCollection, isNode, isPair, Lexer, Parser } from 'yaml';
import { en } from '../../locales/en';

/** The package recurses, and V8 ends the whole process when the stack runs out inside a regular expression. */
const MAX_DEPTH = 64;
/** Each takes the package about a kilobyte of memory. */
const MAX_TOKENS = 500_000;
/** The package's own limit lets aliases of empty lists double for ever. */
const MAX_REPEATED_VALUES = 10_000;

/** The limit that keeps YAML from being parsed, if one does. */
export function limitPassedBy(source: string): string | undefined {
  // Each level takes one of these marks, so everyday properties need no second reading.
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

/** The same for turning a parsed document's contents into values. */
export function limitPassedByAliases(contents: unknown): string | undefined {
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
