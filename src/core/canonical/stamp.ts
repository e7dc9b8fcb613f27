import { respell } from '../changes/respell-date';
import { today } from '../control/daily-notes';
import { readDate } from '../health/written-dates';
import type { Context } from '../operation';
import { readCell } from './cells';
import type { Source } from './sources';

/** What a "Last verified" cell says. */
export interface Stamp {
  readonly day?: string;
  /** Those of its sources on that day. */
  readonly hashes: readonly string[];
}

/** Reading view hides it. It holds only digits, since Hermes drops a file for certain words in a comment. */
const KEPT = /<!-- (\d{4}-\d\d-\d\d)((?: [0-9a-f]{8})+) -->/;

/** The comment repeats the day, so that a date typed over the old one sets the old hashes aside. */
export function readStamp(cell: string, now: string): Stamp {
  const date = readDate(readCell(cell));
  if (!date) return { hashes: [] };
  const [, day, hashes = ''] = KEPT.exec(cell) ?? [];
  if (day === date.earliest || day === date.latest) return { day, hashes: hashes.trim().split(' ') };
  return { day: date.latest <= now ? date.latest : date.earliest, hashes: [] };
}

/** Today, spelled as the date `like` is. */
export function stampCell(context: Context, like: string, sources: readonly Source[]): string {
  const day = today(context);
  const hashes = sources.flatMap(({ hash }) => hash ?? []);
  const date = respell(readCell(like), context.clock.now(), context.control.policy.timezone) ?? day;
  return hashes.length > 0 ? `${date} <!-- ${day} ${hashes.join(' ')} -->` : String(date);
}

/** By content: the kept hash, else the source's own last-changed property. Never by a file's time. */
export function hasChanged({ hash, changedOn }: Source, { day, hashes }: Stamp): boolean {
  if (hash === undefined || day === undefined) return false;
  return hashes.length > 0 ? !hashes.includes(hash) : changedOn !== undefined && changedOn > day;
}
