import { toComposed, toDecomposed, withoutLookAlikes } from '../../base/text/normalize';
import { inLineEndsOf } from './append-text';

export type Occurrence = readonly [start: number, end: number];

/**
 * Finds up to `most` occurrences of a text, overlapping ones included. Line ends and the Unicode form of accents are
 * ignored, since agents send LF and composed accents whatever the note has.
 */
export function findOccurrences(note: string, find: string, most: number): Occurrence[] {
  const [text, wanted] = [withLineFeeds(note), withLineFeeds(find)];
  const spellings = new Set([wanted, toComposed(wanted), toDecomposed(wanted)]);
  const spans = [...new Map([...spellings].flatMap((each) => exactOccurrences(text, each, most)))];
  spans.sort(([a], [b]) => a - b);
  const [startIn, endIn] = [offsetsIn(note), offsetsIn(note)];
  return spans.slice(0, most).map(([start, end]) => [startIn(start), endIn(end)]);
}

/**
 * Respells an edit that fits only up to look-alike characters, since agents type plain ones. What the edit leaves alone keeps
 * the note's own.
 */
export function inSpellingOf(
  note: string,
  edit: { find: string; text: string },
): { find: string; text: string } {
  if (findOccurrences(note, edit.find, 1).length > 0) return edit;
  const [span, second] = findOccurrences(withoutLookAlikes(note), withoutLookAlikes(edit.find), 2);
  const find = span && withLineFeeds(note.slice(...span));
  // Two spellings of it in the note are two places, although each occurs once.
  if (!find || (second && withLineFeeds(note.slice(...second)) !== find)) return edit;
  const [old, { text }] = [withLineFeeds(edit.find), edit];
  if (text.includes(old) || find.length !== old.length) return { find, text: text.replace(old, () => find) };
  const most = Math.min(old.length, text.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === text[start]) start++;
  while (start + end < most && old.at(-1 - end) === text.at(-1 - end)) end++;
  return {
    find,
    text: find.slice(0, start) + text.slice(start, text.length - end) + find.slice(find.length - end),
  };
}

/**
 * Replaces each occurrence, skipping any that overlaps an earlier one. New lines get the line end of the line that they
 * go into.
 */
export function replaceOccurrences(note: string, spans: readonly Occurrence[], text: string): string {
  let result = '';
  let done = 0;
  let line = { feed: -1, text };
  for (const [start, end] of spans) {
    if (start < done) continue;
    if (line.feed < start) {
      const feed = note.indexOf('\n', start);
      const like = feed < 1 ? note : note.slice(feed - 1, feed + 1);
      line = { feed: feed < 0 ? Infinity : feed, text: inLineEndsOf(like, text) };
    }
    result += note.slice(done, start) + line.text;
    done = end;
  }
  return result + note.slice(done);
}

function withLineFeeds(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

/** Skips an occurrence that ends between a letter and its accent. */
function exactOccurrences(text: string, wanted: string, most: number): Occurrence[] {
  const spans: Occurrence[] = [];
  for (let at = text.indexOf(wanted); at >= 0 && spans.length < most; at = text.indexOf(wanted, at + 1)) {
    if (!/[\u0300-\u036f]/.test(text[at + wanted.length] ?? '')) spans.push([at, at + wanted.length]);
  }
  return spans;
}

/**
 * Maps offsets in the note with LF line ends to offsets in the note as stored. They must be asked for in rising order.
 */
function offsetsIn(note: string): (offset: number) => number {
  let dropped = 0;
  let next = note.indexOf('\r\n');
  return (offset) => {
    for (; next >= 0 && next < offset + dropped; next = note.indexOf('\r\n', next + 2)) dropped++;
    return offset + dropped;
  };
}
