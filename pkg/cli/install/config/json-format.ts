import { findNodeAtLocation, parseTree, type Node } from 'jsonc-parser';
import { readJson } from '../../../../src/core/base/json';
import { commaAfter, endOfNode } from '../../../../src/core/base/json-edit';
import { lineEndOf } from '../../../../src/core/base/text/lines';
import { splice, type Edit } from '../../../../src/core/base/text/splice';
import { ConfigProblem, type Format, type Key, type Member } from './format';
import { lineStartAt } from './line-blocks';

const SPACE_AND_COMMENTS = /^(?:\s|\/\/.*|\/\*[^]*?\*\/)*/;

/**
 * JSON with comments and trailing commas. jsonc-parser's `modify` is not used, since it reformats neighbouring entries.
 */
export const jsonFormat: Format = {
  newFile: '\n',

  parse(text) {
    if (SPACE_AND_COMMENTS.exec(text)?.[0] === text) return null;
    const { value, problem } = readJson(text);
    if (problem) throw ConfigProblem.syntax('JSON', problem.line);
    return value;
  },

  blankAt(text, keys) {
    const node = nodeAt(text, keys);
    const spelling = node ? text.slice(node.offset, endOfNode(node)) : '';
    return /^(?:[{[]\s*[}\]]|null|)$/.test(spelling) ? spelling : undefined;
  },

  add(text, keys, member) {
    const parent = nodeAt(text, keys);
    if (parent && this.blankAt(text, keys) === undefined) return splice(text, addLast(text, parent, member));
    const { name, value } = member;
    const [start, end] = parent ? [parent.offset, endOfNode(parent)] : [0, 0];
    const filled = name === undefined ? [value] : { [name]: value };
    return splice(text, [{ start, end, text: layOut(text, filled, indentAt(text, start)) }]);
  },

  remove(text, keys, blank) {
    const value = nodeAt(text, keys);
    const node = value?.parent?.type === 'property' ? value.parent : value;
    const parent = node?.parent;
    if (!node || !parent?.children) throw ConfigProblem.layout();
    const previous = parent.children[parent.children.indexOf(node) - 1];
    const comma = commaAfter(text, node) ?? (previous && commaAfter(text, previous));
    // If a `//` comment comes just before the entry, keep its line end, or the comment would swallow what follows.
    const before = text.slice(0, node.offset).trimEnd();
    const keepsLineEnd =
      before.includes('//', Math.max(lineStartAt(before, before.length), before.lastIndexOf('"'))) &&
      !/^,?[ \t]*\r?\n/.test(text.slice(endOfNode(node)));
    const result = splice(text, [
      { start: keepsLineEnd ? node.offset : before.length, end: endOfNode(node), text: '' },
      ...(comma === undefined ? [] : [{ start: comma, end: comma + 1, text: '' }]),
    ]);
    const end = endOfNode(parent) - (text.length - result.length);
    if (result.slice(parent.offset + 1, end - 1).trim() !== '') return result;
    return splice(result, [
      { start: parent.offset, end, text: blank ?? (parent.type === 'array' ? '[]' : '{}') },
    ]);
  },
};

function addLast(text: string, parent: Node, { name, value }: Member): Edit[] {
  const last = parent.children?.at(-1);
  const isOneLine = !text.slice(parent.offset, endOfNode(parent)).includes('\n');
  const startsLine = last && text.slice(lineStartAt(text, last.offset), last.offset).trim() === '';
  const indent = startsLine ? indentAt(text, last.offset) : indentAt(text, parent.offset) + indentUnit(text);
  const lead = isOneLine ? ' ' : lineEndOf(text) + indent;
  const key = name === undefined ? '' : `${JSON.stringify(name)}: `;
  const added = lead + key + (isOneLine ? JSON.stringify(value) : layOut(text, value, indent));
  const at = text.slice(0, endOfNode(parent) - 1).trimEnd().length;
  const insert = (offset: number, inserted: string) => ({ start: offset, end: offset, text: inserted });
  if (!last) return [insert(at, added)];
  return commaAfter(text, last) === undefined
    ? [insert(endOfNode(last), ','), insert(at, added)]
    : [insert(at, `${added},`)];
}

function layOut(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replaceAll('\n', lineEndOf(text) + indent);
}

function nodeAt(text: string, keys: readonly Key[]): Node | undefined {
  const root = parseTree(text, [], { allowTrailingComma: true });
  return root && findNodeAtLocation(root, [...keys]);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStartAt(text, offset), offset))?.[0] ?? '';
}

function indentUnit(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
}
