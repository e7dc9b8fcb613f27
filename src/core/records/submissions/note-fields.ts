import type { JsonObject } from '../../base/json';
import { linesOf } from '../../base/text/lines';
import { toPlainForms } from '../../base/text/normalize';
import { readHeading } from '../../markdown/blocks/headings';
import { withoutListMark, type FieldReader, type KnownField } from './fields';

const RULE = /^(?:-{3,}|\*{3,}|_{3,})\s*$/;

interface Section {
  readonly lines: string[];
  readonly known?: KnownField;
  /** The level of the section's heading. Absent when a label opened the section. */
  readonly level?: number;
  readonly label?: Label;
  /** Set for a sub-heading whose text is part of the field above it. */
  readonly isNested?: boolean;
}

/**
 * Reads the fields that a note gives as headings and labels. In an ordinary note a label is often just prose, so under
 * an unknown heading other than the first it counts only when `isSubmission` is set.
 */
export function readNoteFields(body: string, reader: FieldReader, isSubmission: boolean): JsonObject {
  const texts = new Map<string, string[]>();
  const headings: Section[] = [];
  let headingCount = 0;
  let labelled: Section | undefined;

  const knownAs = (title: string) =>
    titleNames(title)
      .map((name) => reader.fieldNamed(name) ?? reader.fieldTitled?.(name))
      .find(Boolean);
  // A repeated list or text is appended to the first, but joining two names would give a wrong name.
  const isRepeat = ({ field, shape }: KnownField) => shape === 'line' && texts.has(field);
  const linesFor = (name: string) => {
    const lines = texts.get(name) ?? [];
    texts.set(name, lines);
    return lines;
  };

  const openHeading = (line: string, level: number, title: string) => {
    const known = knownAs(title);
    const isBelowLabel = level > Math.max(2, headings.at(-1)?.level ?? 0);
    if (labelled?.known && takesMore(labelled.known) && isBelowLabel && !known) {
      labelled.lines.push(line);
      return;
    }
    while ((headings.at(-1)?.level ?? 0) >= level) headings.pop();
    const parent = headings.at(-1);
    const isOwnField = known && (!parent?.isNested || known.shape === 'flag');
    if (parent?.known && !isOwnField && takesMore(parent.known)) {
      parent.lines.push(line);
      // A heading directly below the note's title is not a detail of the title, so fields may still follow it.
      headings.push({ ...parent, level, isNested: parent.level !== 1 });
    } else headings.push({ lines: linesFor(known && !isRepeat(known) ? known.field : title), known, level });
    headingCount++;
    labelled = undefined;
  };

  const openLabel = (label: Label, within: Section | undefined): boolean => {
    const known = knownAs(label.name);
    const counts = within?.known
      ? endsField(label, known, within)
      : known
        ? isSubmission || headingCount <= 1
        : label.value !== '' && headingCount <= 1;
    if ((known && isRepeat(known)) || !counts) return false;
    const lines = linesFor(known?.field ?? label.name);
    lines.push(label.value);
    if (label.value === '' || (known && takesMore(known))) labelled = { lines, known, label };
    return true;
  };

  for (const { text, fence } of linesOf(body)) {
    if (labelled && isOver(labelled, text)) labelled = undefined;
    const within = labelled ?? headings.at(-1);
    // An indented heading belongs to the list item above it.
    const heading = fence === null && text.startsWith('#') ? readHeading(text) : undefined;
    const label = fence === null ? labelOf(text) : undefined;
    if (heading?.title) openHeading(text, heading.level, heading.title);
    else if (label && openLabel(label, within)) continue;
    else if (fence !== null || !RULE.test(text)) within?.lines.push(text);
  }
  const fields = [...texts].map(([name, lines]) => [name, lines.join('\n').trim()] as const);
  return Object.fromEntries(fields.filter(([, text]) => text !== ''));
}

function takesMore({ shape }: KnownField): boolean {
  return !['line', 'flag', 'any'].includes(shape);
}

/**
 * Whether a labelled value ends before this line. Prose runs until the next field, names run while they are listed, and
 * any other value is one line.
 */
function isOver({ known, lines, label }: Section, line: string): boolean {
  if (!known || line.trim() === '' || !lines.some(Boolean)) return false;
  if (known.shape !== 'names') return !takesMore(known);
  const isAfterBreak = label?.value !== '' || lines.at(-1)?.trim() === '';
  return isAfterBreak && withoutListMark(line) === line.trim();
}

/** Whether a label inside a known field starts another one, or is that field's own text, as in `- Tool: nginx`. */
function endsField(label: Label, known: KnownField | undefined, within: Section): boolean {
  // A flag can ask for approval, so it must count wherever it appears.
  if (known?.shape === 'flag') return true;
  const isSibling = within.label !== undefined && isSameStyle(label, within.label);
  if (!known) {
    const followsValue = label.isBold ? within.lines.some(Boolean) : Boolean(within.label?.value);
    return isSibling && followsValue && (label.isBold || label.value !== '');
  }
  if (isSibling || within.isNested) return isSibling;
  if (label.isListed) return within.level === 1 || ['text', 'names'].includes(within.known?.shape ?? '');
  return label.isBold || within.known?.shape !== 'pairs';
}

/** `**Tool:** codex`, `- Tool: codex`, or `**Changes:**` with its value on the lines below. */
interface Label {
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

function labelOf(line: string): Label | undefined {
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

function isSameStyle(a: Label, b: Label): boolean {
  return a.isBold === b.isBold && a.isListed === b.isListed;
}

/** The names in a heading or label, without emoji and numbering. `1. 摘要 (Summary)` has two. */
function titleNames(title: string): string[] {
  if (title.length > LONGEST_TITLE) return [];
  const undecorated = (text: string) => text.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, '');
  return undecorated(toPlainForms(title)).replace(NUMBERING, '').split(/[(/|]/).map(undecorated);
}
