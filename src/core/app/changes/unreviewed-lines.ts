import { PERSON } from '../../base/caller';
import { changedRanges } from '../../base/patch/make-patch';
import { bareLines } from '../../base/patch/patch';
import { isReviewed, type ChangedFile, type ChangeSet } from '../../history/sets/change-sets';
import { textsOf } from '../../history/sets/file-texts';
import { openHistory } from '../../history/store/open-history';
import type { Context } from '../../vault/context';

/** Each costs two comparisons of the whole note. */
const MOST_SETS = 5;

/** Lines that a set wrote, counted from 0. If there are none from `start` up to `end`, it removed some there. */
export interface MarkedLines {
  readonly set: string;
  readonly start: number;
  readonly end: number;
}

/** The latest sets by anyone but the person that changed a file, and in which it is not reviewed. */
export function unreviewedChangesTo(
  sets: readonly ChangeSet[],
  path: string,
): { set: ChangeSet; file: ChangedFile }[] {
  const found = [];
  for (const set of sets) {
    const { by, basis } = set.actor ?? {};
    const file =
      by === PERSON || basis === 'approved' || basis === 'undo'
        ? undefined
        : set.files.find((each) => each.path === path);
    if (file && !isReviewed(file) && found.push({ set, file }) === MOST_SETS) break;
  }
  return found;
}

/** Finds those changes in a note's present text. A line that has been edited since is no longer theirs. */
export async function unreviewedLines(
  context: Context,
  changes: ReturnType<typeof unreviewedChangesTo>,
  text: string,
): Promise<MarkedLines[]> {
  const history = await openHistory(context);
  const linesOf = (each: string | null) => bareLines(each ?? '').map((line) => `${line}\n`);
  const count = (lines: string) => lines.split('\n').length - 1;
  const now = linesOf(text);
  const marks: MarkedLines[] = [];
  for (const { set, file } of changes) {
    const texts = await textsOf(context, history, file);
    if (!texts) continue;
    const after = linesOf(texts.after);
    const edits = changedRanges(after, now);
    await context.pace?.();
    // Seen from the later text, a range is what the set wrote, and its `after` is what stood there before.
    for (const written of changedRanges(after, linesOf(texts.before))) {
      let [start, shift] = [written.start, 0];
      const mark = (end: number) => marks.push({ set: set.id, start: start + shift, end: end + shift });
      let isTouched = false;
      for (const edit of edits) {
        if (edit.start > written.end || (edit.start === written.end && written.end > written.start)) break;
        isTouched ||= edit.end >= written.start;
        if (edit.start > start) mark(edit.start);
        start = Math.max(start, edit.end);
        shift += count(edit.after) - (edit.end - edit.start);
      }
      if (start < written.end || (written.start === written.end && !isTouched)) mark(written.end);
    }
  }
  return marks;
}
