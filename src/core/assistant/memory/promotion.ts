import { splice } from '../../base/text/splice';
import { appendText } from '../../markdown/edits/append-text';
import type { Promotion } from '../../review/proposals/change';
import type { LogEntry } from '../../writes/log/log-entry';
import { entriesIn, entryIdsIn } from './entries';

/** The lines of the entries that the living note lacks. */
export function linesToAdd({ entries }: Promotion, living: string | null): string {
  const there = entryIdsIn(living);
  return entries.map(({ lines }) => (there.has(idThere(lines)) ? '' : lines)).join('');
}

/** An entry's id in the living note. It differs from the original id if the entry's links were rewritten. */
function idThere(lines: string): string {
  return entriesIn(lines)[0]?.id ?? '';
}

export function livingAfter(promotion: Promotion, living: string | null, path: string): string {
  const lines = linesToAdd(promotion, living);
  return lines === '' ? (living ?? '') : appendText(living, lines, undefined, path);
}

/** The hot memory's text after a promotion. An entry is removed only if the living note holds it word for word. */
export function hotAfter({ entries }: Promotion, hot: string, living: string | null): string {
  const there = entryIdsIn(living);
  const safe = new Set(entries.flatMap(({ id, lines }) => (there.has(idThere(lines)) ? id : [])));
  const leaving = entriesIn(hot).filter(({ id }) => safe.has(id));
  return leaving.reduceRight((text, { start, end }) => {
    // If blank or `§` lines are on both sides of the entry, remove those on one side too.
    const gap = /(?:^|\n)§?\r?\n$|^$/.test(text.slice(0, start))
      ? /^(?:§?\r?\n)*/.exec(text.slice(end))?.[0]
      : '';
    const dropsSign = gap?.includes('§') && !/(?:^|§)\s*$/.test(text.slice(0, start));
    return splice(text, [{ start, end: end + (dropsSign ? 0 : (gap?.length ?? 0)), text: '' }]);
  }, hot);
}

/** The summary and the log fields that all writes of one promotion share. */
export function describePromotion({ from, entries }: Promotion, group: string) {
  const promotes = entries.map(({ id }) => id).join(' ');
  return {
    summary: `Promote ${promotes} from ${from ? 'the hot memory' : 'Hermes'}`,
    logFields: { group, promotes, store: from ? 'hot_memory' : 'hermes' },
  };
}

/** The entries that a logged write or undo moved. Those from Hermes were only copied. */
export function promotedIn({ promotes, store }: LogEntry): { ids: string[]; isCopy: boolean } | undefined {
  return promotes ? { ids: promotes.split(' '), isCopy: store === 'hermes' } : undefined;
}
