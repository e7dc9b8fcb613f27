import { splice } from '../../base/text/splice';
import { readCell } from '../../markdown/blocks/table-cells';
import { formatDateLike } from '../../markdown/dates/format-date-like';
import { readDate } from '../../markdown/dates/read-date';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { dateIn } from './date-in-cell';
import type { OutsideCheck } from './outside-checks';
import type { FactSource } from './sources';

/** What a "Last verified" cell says. */
export interface Verification {
  readonly day?: string;
  /** The hashes that the fact's sources had on that day. */
  readonly hashes: readonly string[];
}

/**
 * The HTML comment that stores the day and hashes, hidden in reading view. It holds no words, since Hermes drops a file
 * that has certain words in a comment.
 */
const STORED_HASHES = / ?<!-- (\d{4}-\d\d-\d\d)((?: [0-9a-f]{8})+) -->/;

/**
 * Reads a "Last verified" cell. The stored hashes count only if their day matches the visible date, so typing a new
 * date discards them.
 */
export function readVerification(cell: string, now: string): Verification {
  const date = readDate(dateIn(cell)?.text ?? readCell(cell));
  if (!date) return { hashes: [] };
  const [, day, hashes = ''] = STORED_HASHES.exec(cell) ?? [];
  if (day === date.earliest || day === date.latest) return { day, hashes: hashes.trim().split(' ') };
  return { day: date.latest <= now ? date.latest : date.earliest, hashes: [] };
}

/** Sets a cell's date to today and stores the hashes in its comment. The person's other text in the cell is kept. */
export function verifiedCell(context: Context, cell: string, hashes: readonly string[]): string {
  const day = today(context);
  const own = cell.replace(STORED_HASHES, '').trim();
  const date = dateIn(own);
  const text = String(
    formatDateLike(date?.text, context.clock.now(), context.control.policy.timezone) ?? day,
  );
  const dated = date ? splice(own, [{ ...date, text }]) : `${day} ${own.replace(/^[-–—?]+$/, '')}`.trim();
  return hashes.length > 0 ? `${dated} <!-- ${day} ${hashes.join(' ')} -->` : dated;
}

/** Extracts the date from another row's cell, so that a new row can copy its format. */
export function dateLike(cell: string): string {
  const { text = '' } = dateIn(cell) ?? {};
  return cell.includes(`[[${text}]]`) ? `[[${text}]]` : text;
}

/**
 * The hashes to store. A missing or unreadable source keeps its old hash, so that it can be found after a move, or
 * checked for changes when it returns.
 */
export function hashesOf(sources: readonly FactSource[], kept: readonly string[]): string[] {
  const hashes = sources.flatMap(({ hash, checks = [] }) => hash ?? checks.flatMap(({ mark }) => mark ?? []));
  const isAnyAway = sources.some(({ state, isUnread }) => state === 'missing' || isUnread);
  return isAnyAway ? [...hashes, ...kept.filter((hash) => !hashes.includes(hash))] : hashes;
}

/**
 * Whether a source changed since verification, by its stored hash or else its last-changed property, never file time.
 */
export function hasChanged(source: FactSource, verification: Verification): boolean {
  const [{ hash, changedOn }, { day, hashes }] = [source, verification];
  if (changedCheckOf(source, verification)) return true;
  if (hash === undefined || day === undefined) return false;
  return hashes.length > 0 ? !hashes.includes(hash) : changedOn !== undefined && changedOn > day;
}

/** The check that shows a source outside the vault to have changed since verification. */
export function changedCheckOf(
  { checks }: FactSource,
  { day, hashes }: Verification,
): OutsideCheck | undefined {
  return checks?.find(
    ({ isMissing, mark = '', outdates = '' }) =>
      !isMissing && day !== undefined && day <= outdates && !hashes.includes(mark),
  );
}

/**
 * The check that shows a source outside the vault to be gone. A file that has moved to another machine stops counting as
 * gone once the fact is verified again.
 */
export function lostCheckOf(
  { checks = [] }: FactSource,
  { day = '' }: Verification,
): OutsideCheck | undefined {
  const isElsewhere = checks.some(({ isMissing }) => !isMissing);
  return checks.find(({ isMissing, lostAfter = '' }) => isMissing && !(isElsewhere && day > lostAfter));
}
