import { ChangeSet, Text } from '@codemirror/state';
import { diffLines } from 'diff';

export interface Replacement {
  from: number;
  to: number;
  insert: string;
}

/** Beyond this many changed lines the texts are not compared, which would take seconds. */
const MOST_CHANGED_LINES = 1000;

/** The editor holds lines, and joins them with LF whatever the file had. */
export const withLf = (text: string) => text.replace(/\r\n?/g, '\n');

function changedLines(before: string, after: string): Replacement[] {
  const parts = diffLines(before, after, { maxEditLength: MOST_CHANGED_LINES });
  if (!parts) return [{ from: 0, to: before.length, insert: after }];
  const changes: Replacement[] = [];
  let offset = 0;
  let open: Replacement | undefined;
  for (const { added, removed, value } of parts) {
    if (!added && !removed) open = undefined;
    else if (!open) changes.push((open = { from: offset, to: offset, insert: '' }));
    if (!added) offset += value.length;
    if (open && added) open.insert += value;
    if (open) open.to = offset;
  }
  return changes;
}

/** Leaves out of a replacement what it would put back at either end. */
export function narrow(text: string, { from, to, insert }: Replacement): Replacement {
  const [old, fresh] = [[...text.slice(from, to)], [...insert]];
  let start = 0;
  while (start < old.length && old[start] === fresh[start]) from += old[start++]?.length ?? 0;
  while (Math.min(old.length, fresh.length) > start && old.at(-1) === fresh.at(-1)) {
    to -= old.pop()?.length ?? 0;
    fresh.pop();
  }
  return { from, to, insert: fresh.slice(start).join('') };
}

/** Guess: a new text reaches the editor as small changes, so the cursor and any marks keep their places. */
export function changesBetween(before: string, after: string): Replacement[] {
  return changedLines(before, after).map((change) => narrow(before, change));
}

/** Guess, on the harsh side: the app's merge is fuzzy, and here an outside change to a line that was typed in is lost. */
export function merge(saved: string, typed: string, outside: string): string {
  const base = withLf(saved);
  const mine = changedLines(base, withLf(typed));
  const theirs = changedLines(base, withLf(outside)).filter(
    ({ from, to }) => !mine.some((change) => change.from < to && from < change.to),
  );
  return ChangeSet.of([...mine, ...theirs], base.length)
    .apply(Text.of(base.split('\n')))
    .toString();
}
