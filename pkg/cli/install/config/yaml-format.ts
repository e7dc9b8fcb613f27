import { isCollection, isMap, isNode, isPair, isScalar, isSeq, parseDocument, stringify } from 'yaml';
import { splice, type Span } from '../../../../src/core/base/text/splice';
import {
  exceededAliasLimit,
  exceededLimit,
  offsetOfDuplicateKey,
} from '../../../../src/core/markdown/properties/full-yaml';
import { ConfigProblem, type Format, type Key, type Member } from './format';
import { cutLines, insertLines, lineEndAt, lineStartAt } from './line-blocks';

/** Edits the text itself, since the library's writer would reformat the whole file. */
export const yamlFormat: Format = {
  newFile: '',

  parse(text) {
    const checkLimit = (limit: string | undefined) => {
      if (limit) throw new ConfigProblem(`its YAML is past a limit (${limit})`);
    };
    checkLimit(exceededLimit(text));
    const document = documentOf(text);
    checkLimit(exceededAliasLimit(document.contents));
    const faultAt = document.errors[0]?.pos[0] ?? offsetOfDuplicateKey(document);
    if (faultAt !== undefined) throw ConfigProblem.syntax('YAML', text.slice(0, faultAt).split('\n').length);
    try {
      return document.toJS() as unknown;
    } catch {
      throw ConfigProblem.syntax('YAML', undefined);
    }
  },

  blankAt(text, keys) {
    const blank = blankSpanAt(text, keys);
    if (blank) return text.slice(blank.start, blank.end);
    const inFlow = nodeAt(text, keys);
    return isCollection(inFlow) && inFlow.items.length === 0
      ? text.slice(startOf(inFlow), endOf(inFlow))
      : undefined;
  },

  add(text, keys, member) {
    const blank = blankSpanAt(text, keys);
    if (blank) {
      const bare = splice(text, [{ ...blank, text: '' }]);
      const column = columnOf(text, startOf(itemAt(text, keys))) + indentUnit(text);
      return insertLines(bare, lineEndAt(bare, blank.start), layOut(text, member, column));
    }
    const parent = nodeAt(text, keys);
    if (!isCollection(parent)) return insertLines(text, text.length, layOut(text, member, 0));
    const last = parent.items.at(-1);
    if (!parent.flow) {
      const column = columnOf(text, isMap(parent) ? startOf(last) : dashOf(text, last));
      return insertLines(text, lineEndAt(text, endOf(last) - 1), layOut(text, member, column));
    }
    const at = last ? endOf(last) : startOf(parent) + 1;
    const key = member.name === undefined ? '' : `${JSON.stringify(member.name)}: `;
    return splice(text, [
      { start: at, end: at, text: (last ? ', ' : '') + key + JSON.stringify(member.value) },
    ]);
  },

  remove(text, keys, blank) {
    const above = keys.slice(0, -1);
    const parent = nodeAt(text, above);
    const item = itemAt(text, keys);
    if (!isCollection(parent) || !item) throw ConfigProblem.layout();
    const items: readonly unknown[] = parent.items;
    if (parent.flow) {
      const at = items.findIndex((each) => startOf(each) === startOf(item));
      const [previous, next] = [items[at - 1], items[at + 1]];
      const start = previous ? endOf(previous) : startOf(item);
      return splice(text, [{ start, end: !previous && next ? startOf(next) : endOf(item), text: '' }]);
    }
    const start = lineStartAt(text, isMap(parent) ? startOf(item) : dashOf(text, item));
    const result = cutLines(text, start, lineEndAt(text, endOf(item) - 1));
    const emptied = items.length === 1 && blankSpanAt(result, above);
    return emptied
      ? splice(result, [{ ...emptied, text: blank ?? (isMap(parent) ? ' {}' : ' []') }])
      : result;
  },
};

function documentOf(text: string) {
  return parseDocument(text, { merge: true, logLevel: 'error', uniqueKeys: false, prettyErrors: false });
}

function nodeAt(text: string, keys: readonly Key[]): unknown {
  const document = documentOf(text);
  return keys.length === 0 ? document.contents : document.getIn(keys, true);
}

/** A map's pair, or a list's item. */
function itemAt(text: string, keys: readonly Key[]): unknown {
  const parent = nodeAt(text, keys.slice(0, -1));
  if (isSeq(parent)) return parent.items[Number(keys.at(-1))];
  return isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && key.value === keys.at(-1))
    : undefined;
}

/** What follows the colon in `key:`, `key: ~` or `key: {}`. */
function blankSpanAt(text: string, keys: readonly Key[]): Span | undefined {
  const pair = keys.length > 0 && itemAt(text, keys);
  const parent = nodeAt(text, keys.slice(0, -1));
  if (!isPair(pair) || !isMap(parent) || parent.flow) return undefined;
  const { key, value } = pair;
  const isBlank = isCollection(value) ? value.items.length === 0 : isScalar(value) && value.value === null;
  const start = text.indexOf(':', endOf(key)) + 1;
  return isBlank ? { start, end: startOf(value) === endOf(value) ? start : endOf(value) } : undefined;
}

function startOf(item: unknown): number {
  if (isPair(item)) return startOf(item.key);
  if (isNode(item) && item.range) return item.range[0];
  throw ConfigProblem.layout();
}

/** The end of the item's last value. A block's own range would include the comments below it. */
function endOf(item: unknown): number {
  if (isPair(item)) return endOf(item.value ?? item.key);
  if (isCollection(item) && !item.flow) return endOf(item.items.at(-1));
  if (isNode(item) && item.range) return item.range[1];
  throw ConfigProblem.layout();
}

function dashOf(text: string, item: unknown): number {
  return text.lastIndexOf('-', startOf(item) - 1);
}

function columnOf(text: string, offset: number): number {
  return offset - lineStartAt(text, offset);
}

function indentUnit(text: string): number {
  return /^[\w-]+:\s*\n( +)\w/m.exec(text)?.[1]?.length ?? 2;
}

/** Strings are quoted, since Hermes reads YAML 1.1, where more bare words mean something else. */
function layOut(text: string, { name, value }: Member, column: number): string[] {
  return stringify(name === undefined ? [value] : { [name]: value }, {
    indent: indentUnit(text),
    lineWidth: 0,
    defaultKeyType: 'PLAIN',
    defaultStringType: 'QUOTE_DOUBLE',
    doubleQuotedAsJSON: true,
  })
    .trimEnd()
    .split('\n')
    .map((line) => ' '.repeat(column) + line);
}
