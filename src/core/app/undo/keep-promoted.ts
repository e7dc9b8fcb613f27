import { idsIn } from '../../assistant/memory/entries';
import { findPlace } from '../../assistant/memory/places';
import { promotedIn } from '../../assistant/memory/promotion';
import { SignoffError } from '../../base/errors';
import type { Context } from '../../vault/context';
import type { LogEntry } from '../../writes/log/log-entry';

interface Step {
  readonly entry: LogEntry;
  readonly path: string;
  readonly before: string | null;
  readonly after: string | null;
}

/**
 * Undoing a promotion only ever moves entries. It would drop one whose other copy has gone since: by a later
 * promotion that found it in the living note already, or by hand.
 */
export async function checkPromotedKept(
  context: Context,
  { entry, path, before, after }: Step,
  writes: readonly LogEntry[],
  textAt: (path: string) => Promise<string | null>,
): Promise<void> {
  const promoted = promotedIn(entry);
  if (!promoted || promoted.isCopy) return;
  const [had, kept] = [idsIn(before), idsIn(after)];
  const parts = writes.filter((each) => promotedIn(each)?.ids.some((id) => promoted.ids.includes(id)));
  for (const other of new Set([
    (await findPlace(context, 'hot_memory'))?.note,
    ...parts.map(({ paths }) => paths[0]),
  ])) {
    if (other && other !== path) for (const id of idsIn(await textAt(other))) kept.add(id);
  }
  if (promoted.ids.some((id) => had.has(id) && !kept.has(id)))
    throw new SignoffError('conflict', (t) => t.memory.lastCopy(path));
}
