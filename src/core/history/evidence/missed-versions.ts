import { memoizeWeakly } from '../../base/lazy';
import { changedRanges, type Range } from '../../base/patch/make-patch';
import { endedLines } from '../../base/patch/patch';
import { encodeText } from '../../base/text/decode';
import type { Context } from '../../vault/context';
import { shortHash } from '../../writes/log/receipts';
import { isPersonsWill } from '../actor-of';
import { ABSENT, ANY, type Change } from '../change';
import type { History } from '../store/history';
import { readText } from '../store/packs';
import type { FileEvidence } from './read-evidence';
import { changesBefore, versionsSeen } from './versions-seen';

/*
 * The person edits a note on one device, and an agent's shell then adds to it. A device that was away sees only the sum,
 * which looks like a rewrite by nobody known. The log has the hash of the person's version, so that version can be found
 * by leaving added lines out, and each part of the change is then judged by itself.
 */

const MOST_TRIES = 500;
const MOST_CHARACTERS_HASHED = 4_000_000;

/** The searches that have failed, so that a program which runs for long makes each only once. */
const failedIn = memoizeWeakly<History, Set<string>>(() => new Set());

/** Splits a change at a version that the person made or reviewed, if it passed through one. Returns the first part. */
export async function recoverMissedVersion(
  context: Context,
  history: History,
  change: Change,
  evidence: FileEvidence,
): Promise<Change | undefined> {
  const wanted = missedHashes(history, change, evidence);
  const search = [change.id, ...wanted].join(' ');
  if (wanted.size === 0 || !canBeSplit(history, change) || failedIn(history).has(search)) return undefined;
  failedIn(history).add(search);
  const before = change.before === ABSENT ? '' : await readText(context, history, change.before);
  const after = await readText(context, history, change.after);
  if (before === undefined || after === undefined) return undefined;

  let tries = Math.min(MOST_TRIES, MOST_CHARACTERS_HASHED / after.length);
  for (const text of withFewerLines(before, after)) {
    if (tries-- <= 0) break;
    await context.pace?.();
    const bytes = encodeText(text);
    const hash = await context.codec.hash(bytes);
    if (!wanted.has(shortHash(hash))) continue;
    const { path, at, seenAt, waits } = change;
    const id = context.ids.next();
    history.keep(hash, { path, at, bytes });
    history.record({ changes: [{ id, path, before: change.before, after: hash, at, seenAt, waits }] });
    return history.change(id);
  }
  return undefined;
}

/** The person's versions that this device never had, and that are newer than the one it had before the change. */
function missedHashes(history: History, change: Change, { edits, reviews }: FileEvidence): Set<string> {
  const willed = [...edits.filter(({ actor }) => isPersonsWill(actor)), ...reviews];
  if (willed.length === 0) return new Set();
  const seen = versionsSeen(history.changesTo(change.path)).add(ANY).add(ABSENT);
  const since = changesBefore(history, change).at(-1)?.at ?? history.settings.startedAt ?? 0;
  return new Set(
    willed.flatMap(({ after, at }) => (at < since || seen.has(shortHash(after)) ? [] : shortHash(after))),
  );
}

/** The history finds the change to split by its earlier version, so the file must not have returned to that. */
function canBeSplit(history: History, change: Change): boolean {
  const all = history.changesTo(change.path);
  const later = all.slice(all.indexOf(change));
  return !change.from && change.after !== ABSENT && later.every(({ after }) => after !== change.before);
}

/** Gives `after` without the last lines of its changed stretches, in every way, with the fewest left out first. */
function* withFewerLines(before: string, after: string): Generator<string> {
  const old = endedLines(before);
  const ranges = changedRanges(old, endedLines(after)).map((range) => withBlankFirst(old, range));
  const added = ranges.map((range) => endedLines(range.after));
  const kept = [...ranges, { start: old.length }].map(({ start }, at) =>
    old.slice(ranges[at - 1]?.end ?? 0, start).join(''),
  );
  const sizes = added.map(({ length }) => length);
  for (let total = 1; total <= sizes.reduce((sum, size) => sum + size, 0); total++) {
    for (const counts of shares(total, sizes)) {
      const text = kept
        .map(
          (part, at) => part + (added[at]?.slice(0, (sizes[at] ?? 0) - (counts.get(at) ?? 0)).join('') ?? ''),
        )
        .join('');
      yield text;
      // Adding to a note that has no final line end gives it one.
      if (text.endsWith('\n')) yield text.replace(/\r?\n$/, '');
    }
  }
}

/** A paragraph added to a section brings the blank line above it, where a diff takes the one below it for the new one. */
function withBlankFirst(old: readonly string[], range: Range): Range {
  const { start, end, after } = range;
  const above = old[start - 1];
  return start === end && above?.trim() === '' && endedLines(after).at(-1) === above
    ? { start: start - 1, end: end - 1, after: above + after.slice(0, -above.length) }
    : range;
}

/** Every way to take `total` items out of piles of these sizes, as the count taken by the pile's index. */
function* shares(
  total: number,
  sizes: readonly number[],
  end = sizes.length,
): Generator<Map<number, number>> {
  if (total === 0) yield new Map<number, number>();
  for (let at = end - 1; at >= 0; at--)
    for (let count = Math.min(total, sizes[at] ?? 0); count > 0; count--)
      for (const rest of shares(total - count, sizes, at)) yield rest.set(at, count);
}
