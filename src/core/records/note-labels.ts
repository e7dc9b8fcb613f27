import { toPlainForms } from '../base/text/normalize';

/** `**Tool:** codex`, `- Tool: codex`, or `**Changes:**` with its value on the lines below. */
export interface Label {
  readonly name: string;
  readonly value: string;
  readonly isBold: boolean;
  readonly isListed: boolean;
}

const BULLET = /^(?:[-*+]|\d{1,2}[.)]) /;
const BOLD_LABEL =
  /^[^\p{L}\p{N}*_`>|]{0,8}(\*\*|__)([^*:：]{2,40}?)(?:[:：] ?\1|\1 ?[:：]|\1$|[:：](?=[^*]+\1$))/u;
const PLAIN_LABEL = /^[^\p{L}\p{N}\s`>|"]{0,8} ?(\p{L}[\p{L}\p{M} _-]{1,29})[:：](?!\/\/)/u;

const NUMBERING = /^(?:\d+(?:\.\d+)*|[一二三四五六七八九十]+(?=[、.)\s])|[IVX]+(?=[.)]))/;
const LONGEST_TITLE = 80;

export function labelOf(line: string): Label | undefined {
  // An indented line belongs to the item above it.
  if (/^\s/.test(line)) return undefined;
  const text = line.replace(BULLET, '').trim();
  const isListed = BULLET.test(line);
  const [bold, marks = '', boldName] = BOLD_LABEL.exec(text) ?? [];
  if (bold && boldName) {
    const isClosed = bold.lastIndexOf(marks) > bold.indexOf(marks);
    const value = text.slice(bold.length, isClosed ? undefined : -marks.length).trim();
    return { name: boldName.trim(), value, isBold: true, isListed };
  }
  const [plain, name] = PLAIN_LABEL.exec(text) ?? [];
  if (!plain || !name) return undefined;
  return { name: name.trim(), value: text.slice(plain.length).trim(), isBold: false, isListed };
}

export function isSameStyle(a: Label, b: Label): boolean {
  return a.isBold === b.isBold && a.isListed === b.isListed;
}

/** The names in a heading or label, without emoji and numbering. `1. 摘要 (Summary)` has two. */
export function namesIn(title: string): string[] {
  if (title.length > LONGEST_TITLE) return [];
  const undecorated = (text: string) => text.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, '');
  return undecorated(toPlainForms(title)).replace(NUMBERING, '').split(/[(/|]/).map(undecorated);
}
