import { textHash } from '../../base/hash';
import { MAX_READ_BYTES, MAX_READ_MEGABYTES } from '../../base/limits';
import { isBinary, isMarkdown } from '../../base/paths';
import { lineAt, startOfLine } from '../../base/text/lines';
import type { Span } from '../../base/text/splice';
import { sectionOf } from '../../markdown/blocks/section';
import type { Context } from '../context';
import { tellsOfExcluded } from './access';
import { searchErrors } from './search-errors';

export interface ReadSelection {
  readonly heading?: string | undefined;
  /** Lines of the note, from 1 and inclusive. */
  readonly from?: number | undefined;
  readonly to?: number | undefined;
  readonly maxChars: number;
  /** Where to start, in characters from the beginning of what `heading`, `from` and `to` select. */
  readonly offset: number;
}

export interface ReadReply {
  readonly path: string;
  /** The hash of the whole note, which `write` takes as its base. */
  readonly hash: string;
  readonly text: string;
  /** The first and the last line that `text` touches. */
  readonly from: number;
  readonly to: number;
  /** How many lines the whole note has. */
  readonly lines: number;
  /** The offset to go on from, with the rest of the request unchanged. */
  readonly next: number | null;
}

export async function readPart(context: Context, path: string, selection: ReadSelection): Promise<ReadReply> {
  const note = await textAt(context, path);
  const { start, end } = selected(note, path, selection);
  const first = start + selection.offset;
  if (first > end) throw searchErrors.pastTheEnd(selection.offset, end - start);
  const last = end - first <= selection.maxChars ? end : cutAt(note, first, first + selection.maxChars);
  return {
    path,
    hash: textHash(note),
    text: note.slice(first, last),
    from: lineAt(note, first),
    to: lineAt(note, Math.max(first, last - 1)),
    lines: lineAt(note, note.length - 1),
    next: last < end ? last - start : null,
  };
}

async function textAt({ files, control, withholds }: Context, path: string): Promise<string> {
  const stat = await files.stat(path);
  if (!stat || isBinary(path)) throw searchErrors.notText(path);
  if (stat.size > MAX_READ_BYTES) throw searchErrors.tooLarge(path, MAX_READ_MEGABYTES);
  const text = await files.read(path);
  if (text === null) throw searchErrors.noSuchNote(path, []);
  if (withholds && tellsOfExcluded(control, text)) throw searchErrors.tellsOfExcluded(path);
  // A note with one bad byte is still a note.
  const signs = isMarkdown(path) ? ['\0\0'] : ['\0', '\ufffd\ufffd'];
  if (signs.some((sign) => text.includes(sign))) throw searchErrors.notText(path);
  return text;
}

function selected(note: string, path: string, { heading, from, to }: ReadSelection): Span {
  const section = heading === undefined ? { start: 0, end: note.length } : sectionOf(note, heading, path);
  const start = Math.max(section.start, startOfLine(note, from ?? 1));
  const end = to === undefined ? section.end : Math.min(section.end, startOfLine(note, to + 1));
  if (start < end || (note === '' && (from ?? 1) === 1)) return { start, end };
  const where = heading === undefined ? path : `"${heading}" in ${path}`;
  throw searchErrors.noSuchLines(where, lineAt(note, section.start), lineAt(note, section.end - 1));
}

/** Chooses where to cut: after a whole line if that keeps at least half of the text, and never inside a character. */
function cutAt(note: string, first: number, limit: number): number {
  const lineEnd = first + note.slice(first, limit).lastIndexOf('\n') + 1;
  if (lineEnd - first > (limit - first) / 2) return lineEnd;
  if (!/[\udc00-\udfff]/.test(note[limit] ?? '')) return limit;
  return limit - 1 > first ? limit - 1 : limit + 1;
}
