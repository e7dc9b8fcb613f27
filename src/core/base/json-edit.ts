import { createScanner, findNodeAtLocation, parseTree, type Node } from 'jsonc-parser';
import { isObject } from './json';
import { bomLengthOf, lineEndOf } from './text/lines';
import { splice, type Edit } from './text/splice';

/**
 * Sets, adds or, given undefined, removes one member of an object, in JSON that may have comments. Every other byte
 * stays. The package's own `modify` drops the comments beside what it removes, and lays out a whole line anew.
 */
export function withValue(source: string, keys: readonly string[], value: unknown): string {
  const text = source.slice(bomLengthOf(source));
  const root = parseTree(text);
  const name = keys[keys.length - 1] ?? '';
  const parent = root && findNodeAtLocation(root, keys.slice(0, -1));
  if (parent?.type !== 'object') return source;
  // When a name occurs twice, JSON readers take the last.
  const member = parent.children?.filter(({ children }) => children?.[0]?.value === name).pop();
  const old = member?.children?.[1];
  const edits =
    value === undefined
      ? member
        ? removal(text, parent, member)
        : []
      : old
        ? [{ start: old.offset, end: endOfNode(old), text: onOneLine(value) }]
        : addition(text, parent, `${JSON.stringify(name)}: ${onOneLine(value)}`);
  return source.slice(0, bomLengthOf(source)) + splice(text, edits);
}

function onOneLine(value: unknown): string {
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.entries(value).filter(([, each]) => each !== undefined);
  return `{ ${members.map(([key, each]) => `${JSON.stringify(key)}: ${onOneLine(each)}`).join(', ')} }`;
}

/** Adds a member after the last one, on a new line if the last one has a line of its own. */
function addition(text: string, parent: Node, member: string): Edit[] {
  const last = parent.children?.[parent.children.length - 1];
  if (!last) return [insertion(parent.offset + 1, member)];
  const comma = commaAfter(text, last);
  const end = comma === undefined ? endOfNode(last) : comma + 1;
  const indent = indentBefore(text, last);
  const remark = indent === undefined ? '' : (/^[ \t]*\/\/.*/.exec(text.slice(end))?.[0] ?? '');
  const added = (indent === undefined ? ' ' : lineEndOf(text) + indent) + member;
  return [
    {
      start: end,
      end: end + remark.length,
      text: comma === undefined ? `,${remark}${added}` : `${remark}${added},`,
    },
  ];
}

function removal(text: string, { children = [] }: Node, member: Node): Edit[] {
  const own = commaAfter(text, member);
  const previous = children[children.indexOf(member) - 1];
  const comma = own ?? (previous && commaAfter(text, previous));
  const start = text.slice(0, member.offset).trimEnd().length;
  // Remove the line end before the member too, unless what follows would then join the line above, which may end in a
  // comment.
  const isLineKept =
    indentBefore(text, member) !== undefined && !/^[ \t,]*\r?\n/.test(text.slice(endOfNode(member)));
  const cuts = [{ start: isLineKept ? member.offset : start, end: endOfNode(member), text: '' }];
  if (comma !== undefined) cuts.push({ start: comma, end: comma + 1, text: '' });
  return cuts.sort((a, b) => a.start - b.start);
}

export function commaAfter(text: string, member: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOfNode(member));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** Gives a node's indentation, or undefined when the node is not the first thing on its line. */
function indentBefore(text: string, { offset }: Node): string | undefined {
  const before = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  return before.trim() === '' ? before : undefined;
}

const insertion = (at: number, text: string): Edit => ({ start: at, end: at, text });
export const endOfNode = ({ offset, length }: Node) => offset + length;
