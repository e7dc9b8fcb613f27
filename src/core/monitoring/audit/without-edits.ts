import type { Hunk } from '../../base/patch/patch';
import type { Context } from '../../vault/context';
import { journalOf } from '../../writes/journal/journal';
import type { Evidence } from './evidence';

const MOST_TRIED = 500;

/**
 * Returns every text that a note could have with these logged edits taken back and later additions left in, or
 * undefined when that cannot be worked out. A real undo is stricter: it refuses where an addition stands right next to
 * the edit.
 */
export async function withoutEdits(
  context: Context,
  text: string,
  edits: readonly Evidence[],
): Promise<string[] | undefined> {
  let texts = [text.replace(/\r/g, '')];
  for (const { entry } of [...edits].sort((a, b) => b.at - a.at)) {
    const journal = entry && (await journalOf(context, entry).catch(() => null));
    if (journal?.reverse.kind !== 'patch') return undefined;
    let taken = texts;
    for (const hunk of [...journal.reverse.patch.hunks].reverse()) {
      if (taken.some((each) => isSplit(each, hunk))) return undefined;
      taken = taken.flatMap((each) => waysToApply(each, hunk));
      if (taken.length > MOST_TRIED) return undefined;
    }
    // The version that it is compared with may have had this edit already.
    texts = [...new Set([...texts, ...taken])];
  }
  return texts;
}

/** Drops the blank lines at both ends, since appends move them. */
function bare(lines: string): string {
  return lines.replace(/\r/g, '').replace(/^\n+/, '').trimEnd();
}

/** Whether something has been added in the middle of what the edit wrote. */
function isSplit(text: string, { before }: Hunk): boolean {
  const lines = bare(before);
  return !text.includes(lines) && lines.split('\n').every((line) => text.includes(line));
}

function waysToApply(text: string, { above, before, after }: Hunk): string[] {
  const [written, old] = [bare(before), bare(after)];
  if (written) {
    const places = placesOf(text, written);
    return places.length > 0
      ? places.map((at) => text.slice(0, at) + old + text.slice(at + written.length))
      : [text];
  }
  const anchor = bare(above).split('\n').pop() ?? '';
  const anchored = anchor ? placesOf(text, anchor).map((at) => at + anchor.length) : [];
  if (anchored.length > 0) return anchored.map((at) => `${text.slice(0, at)}\n${old}${text.slice(at)}`);
  return placesOf(`\n${text}\n`, '\n').map((at) => `${text.slice(0, at)}${old}\n${text.slice(at)}`);
}

function placesOf(text: string, part: string): number[] {
  const places = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) places.push(at);
  return places;
}
