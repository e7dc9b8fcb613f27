import { splice } from '../../base/text/splice';
import { readCell } from '../../markdown/blocks/table-cells';
import { formatDateLike } from '../../markdown/dates/format-date-like';
import { readDate } from '../../markdown/dates/read-date';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { dateIn } from './date-in-cell';
import type { FactSource } from './sources';

/** What a "Last verified" cell says. */
export interface Verification {
  readonly day?: string;
  /** Those of its sources on that day. */
  readonly hashes: readonly string[];
}

/** Reading view hides it. It holds only digits, since Hermes drops a file for certain words in a comment. */
const KEPT = / ?<!-- (\d{4}-\d\d-\d\d)((?: [0-9a-f]{8})+) -->/;

/** The comment repeats the day, so that a date typed over the old one sets the old hashes aside. */
export function readVerification(cell: string, now: string): Verification {
  const date = readDate(dateIn(cell)?.text ?? readCell(cell));
  if (!date) return { hashes: [] };
  const [, day, hashes = ''] = KEPT.exec(cell) ?? [];
  if (day === date.earliest || day === date.latest) return { day, hashes: hashes.trim().split(' ') };
  return { day: date.latest <= now ? date.latest : date.earliest, hashes: [] };
}

/** The cell with today for its date, and the hashes in its comment. All else in it is the person's, and stays. */
export function verifiedCell(context: Context, cell: string, hashes: readonly string[]): string {
  const day = today(context);
  const own = cell.replace(KEPT, '').trim();
  const date = dateIn(own);
  const text = String(
    formatDateLike(date?.text, context.clock.now(), context.control.policy.timezone) ?? day,
  );
  const dated = date ? splice(own, [{ ...date, text }]) : `${day} ${own.replace(/^[-–—?]+$/, '')}`.trim();
  return hashes.length > 0 ? `${dated} <!-- ${day} ${hashes.join(' ')} -->` : dated;
}

/** Only the date of another row's cell, for a new row to follow its spelling. */
export function dateLike(cell: string): string {
  const { text = '' } = dateIn(cell) ?? {};
  return cell.includes(`[[${text}]]`) ? `[[${text}]]` : text;
}

/** A source that is away keeps its hash: by that it is found elsewhere, or known to have changed when it is back. */
export function hashesOf(sources: readonly FactSource[], kept: readonly string[]): string[] {
  const hashes = sources.flatMap(({ hash }) => hash ?? []);
  const isAnyAway = sources.some(({ state, isUnread }) => state === 'missing' || isUnread);
  return isAnyAway ? [...hashes, ...kept.filter((hash) => !hashes.includes(hash))] : hashes;
}

/** By content: the kept hash, else the source's own last-changed property. Never by a file's time. */
export function hasChanged({ hash, changedOn }: FactSource, { day, hashes }: Verification): boolean {
  if (hash === undefined || day === undefined) return false;
  return hashes.length > 0 ? !hashes.includes(hash) : changedOn !== undefined && changedOn > day;
}
