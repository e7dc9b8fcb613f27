import * as z from 'zod/mini';
import { splice } from '../../base/notes/splice';
import { appendText } from '../../markdown/changes/append-text';
import { together } from '../../writes/journal/together';
import type { LogEntry } from '../../writes/log/log-entry';
import { entriesIn, idsIn } from './entries';

/** How `remember` starts its reason, by which a proposal of its making is known. */
export const FILING = 'Remember: ';

/** What moves, and from where. */
export const promotionSchema = z.object({
  /** The hot memory's note. Without one the entries are copies, from Hermes's own memory. */
  from: z.optional(z.string()),
  /** Each as the living note gets it. */
  entries: z.array(z.object({ id: z.string(), lines: z.string() })),
});

export type Promotion = z.output<typeof promotionSchema>;

/** The lines of the entries that the living note lacks. */
export function linesToAdd({ entries }: Promotion, living: string | null): string {
  const there = idsIn(living);
  return entries.map(({ lines }) => (there.has(idThere(lines)) ? '' : lines)).join('');
}

/** Not the entry's own id where its links had to be respelled. */
function idThere(lines: string): string {
  return entriesIn(lines)[0]?.id ?? '';
}

export function livingAfter(promotion: Promotion, living: string | null, path: string): string {
  const lines = linesToAdd(promotion, living);
  return lines === '' ? (living ?? '') : appendText(living, lines, undefined, path);
}

/** Only an entry that the living note holds, word for word, leaves. */
export function hotAfter({ entries }: Promotion, hot: string, living: string | null): string {
  const there = idsIn(living);
  const safe = new Set(entries.flatMap(({ id, lines }) => (there.has(idThere(lines)) ? id : [])));
  const leaving = entriesIn(hot).filter(({ id }) => safe.has(id));
  return leaving.reduceRight((text, { start, end }) => {
    // Of the blank or `§` lines on both sides of it, one set goes too.
    const gap = /(?:^|\n)§?\r?\n$|^$/.test(text.slice(0, start))
      ? /^(?:§?\r?\n)*/.exec(text.slice(end))?.[0]
      : '';
    const dropsSign = gap?.includes('§') && !/(?:^|§)\s*$/.test(text.slice(0, start));
    return splice(text, [{ start, end: end + (dropsSign ? 0 : (gap?.length ?? 0)), text: '' }]);
  }, hot);
}

export function promotionSummary({ from, entries }: Promotion, change: string): string {
  const ids = entries.map(({ id }) => id).join(' ');
  return together(`Promote ${ids} from ${from ? 'the hot memory' : 'Hermes'}`, change);
}

/** The reverse of the above, for a write or an undo. */
export function promotedIn({ summary }: LogEntry): { ids: string[]; isCopy: boolean } | undefined {
  const [, ids, from] = /^Promote ((?:[\da-f]{8} )+)from (the hot memory|Hermes) \(/.exec(summary) ?? [];
  return ids ? { ids: ids.trim().split(' '), isCopy: from === 'Hermes' } : undefined;
}
