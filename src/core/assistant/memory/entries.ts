import { textHash } from '../../base/hash';
import { compareText } from '../../base/paths';
import { readInertLine } from '../../base/text/inert';
import { linesOf, type Line } from '../../base/text/lines';
import { toPlainForms } from '../../base/text/normalize';
import { withoutEnding } from '../../base/text/patterns';
import type { Span } from '../../base/text/splice';
import { readHeading } from '../../markdown/blocks/headings';
import { readDate } from '../../markdown/dates/read-date';
import { readProperties } from '../../markdown/properties/read-properties';

/** One thing remembered. */
export interface MemoryEntry {
  /** A hash of the entry's words alone, so it survives edits to other entries and a move to another note. */
  readonly id: string;
  /** Without its bullet, date and author. */
  readonly text: string;
  readonly date?: string;
  readonly author?: string;
  /** The nearest heading above it, other than the note's title. */
  readonly heading?: string;
}

export interface PlacedEntry extends MemoryEntry, Span {}

/** The author given to a hand-written entry when it is promoted. */
export const PROMOTED = 'promoted';

const BULLET = /^(?:[-*+]|\d+[.)])[ \t]+/;
const DATED_ENTRY = /^[-*+] +(\d{4}-\d\d-\d\d) \((?:promoted from [^()]+|([^\s()]+))\)(?: |$)/;
const DIVIDER = /^(?:§|([-*_=])(?: *\1){2,})\s*$/;
const DATE_AT_AN_END = /^\W{0,3}(\d{4}[-/.年]\d\d?[-/.月]\d\d?)|(\d{4}[-/.年]\d\d?[-/.月]\d\d?)\W{0,3}$/;

/** Splits a note into entries: a bullet with its indented lines, a paragraph, or the text between two `§` lines. */
export function entriesIn(note: string): PlacedEntry[] {
  const { bodyStart } = readProperties(note);
  const lines = outsideComments(note.slice(bodyStart));
  const hasSigns = lines.some(({ text, fence }) => !fence && text.trimEnd() === '§');
  const blocks: { lines: Line[]; heading?: string }[] = [];
  let open: Line[] | undefined;
  let heading: string | undefined;
  for (const line of lines) {
    const { text, fence } = line;
    if (text.trim() === '') continue;
    // An indented heading is part of the entry above it.
    const marked = !fence && text.startsWith('#') && readHeading(text);
    if (marked) heading = marked.level > 1 && marked.title ? marked.title : undefined;
    if (marked || (!fence && DIVIDER.test(text))) open = undefined;
    else if (open && continues(open, line, hasSigns)) open.push(line);
    else blocks.push({ lines: (open = [line]), heading });
  }
  return blocks.flatMap(({ lines, heading }) => {
    const [start, end] = [bodyStart + (lines[0]?.start ?? 0), bodyStart + (lines.at(-1)?.end ?? 0)];
    const entry = readBlock(note.slice(start, end).replaceAll('\r\n', '\n'));
    return entry.text === '' ? [] : { ...entry, heading, start, end };
  });
}

/**
 * The lines outside block comments. Moving part of a comment as an entry would leave the rest of the note commented
 * out.
 */
function outsideComments(body: string): Line[] {
  let hiddenUntil = 0;
  const closers = new Map<string, number>();
  const nextOf = (closer: string, from: number) => {
    const known = closers.get(closer) ?? 0;
    const at = known < 0 || known >= from ? known : body.indexOf(closer, from);
    closers.set(closer, at);
    return at;
  };
  return linesOf(body).filter(({ text, fence, start }) => {
    const closer = text.startsWith('%%') ? '%%' : text.startsWith('<!--') ? '-->' : undefined;
    if (closer && !fence && start >= hiddenUntil) {
      const at = nextOf(closer, start + 2);
      const end = at + closer.length;
      if (at >= 0 && /^[ \t]*(?:\r?\n|$)/.test(body.slice(end))) hiddenUntil = end;
    }
    return start >= hiddenUntil;
  });
}

function continues(open: readonly Line[], { text, fence, start }: Line, hasSigns: boolean): boolean {
  if (/^[ \t]/.test(text) || fence === 'inside' || fence === 'close') return true;
  if (DATED_ENTRY.test(text)) return false;
  if (hasSigns && !DATED_ENTRY.test(open[0]?.text ?? '')) return true;
  return !BULLET.test(text) && open.at(-1)?.end === start;
}

function readBlock(block: string): MemoryEntry {
  const [first = '', ...rest] = block.trimEnd().split('\n');
  const [byline, date, author = PROMOTED] = DATED_ENTRY.exec(first) ?? [];
  const marker = byline ?? BULLET.exec(first)?.[0] ?? '';
  const below = marker ? rest.map((line) => line.replace(/^ {1,2}/, '')) : rest;
  const entry = entryOf([first.slice(marker.length), ...below].join('\n').trim());
  return byline ? { ...entry, date, author } : entry;
}

export function entryOf(text: string): MemoryEntry {
  const [, atStart, atEnd] = DATE_AT_AN_END.exec(text) ?? [];
  return { id: entryId(text), text, date: readDate(atStart ?? atEnd)?.latest };
}

/** An entry's id. It ignores case, character width, Unicode form, spacing, and whatever `entryLines` adds. */
export function entryId(text: string): string {
  const spaced = readInertLine(toPlainForms(text))
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/^- (?=\[.\] )/, '');
  const compact = withoutLastFences(spaced)
    // Spaces next to punctuation or Chinese characters carry no meaning.
    .replace(/ (?=[,;:!?()\u2e80-\u9fff])|([,;:!?()\u2e80-\u9fff]) /g, '$1');
  return textHash(compact.trim()).slice(0, 8);
}

function withoutLastFences(text: string): string {
  const ending = text.slice(withoutEnding(text, /[`~ ]/).length);
  const runs = ending.match(/ ?(?:`+|~+)/g) ?? [];
  let end = text.trimEnd().length;
  for (let run; (run = runs.pop()) && run.trim().length >= 3;) end -= run.length;
  return text.slice(0, end);
}

/** Sorts entries oldest first. Undated entries come last, in their original order, since they may not be old. */
export function longestUnchangedFirst<Each extends MemoryEntry>(entries: readonly Each[]): Each[] {
  return [...entries].sort((a, b) => compareText(a.date ?? '9', b.date ?? '9'));
}

export function withoutDoubles<Each extends MemoryEntry>(entries: readonly Each[]): Each[] {
  return [...new Map(entries.map((entry) => [entry.id, entry])).values()];
}

export function entryIdsIn(note: string | null): Set<string> {
  return new Set(entriesIn(note ?? '').map(({ id }) => id));
}
