import { entryIdsIn } from '../../assistant/memory/entries';
import { findMemoryLocation } from '../../assistant/memory/memory-notes';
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
 * Refuses to undo a promotion if that would remove an entry's last copy. The other copy may have been removed since, by
 * hand or by a later promotion that found the entry already in the living note.
 */
export async function checkPromotedKept(
  context: Context,
  { entry, path, before, after }: Step,
  writes: readonly LogEntry[],
  textAt: (path: string) => Promise<string | null>,
): Promise<void> {
  const promoted = promotedIn(entry);
  if (!promoted || promoted.isCopy) return;
  const [had, kept] = [entryIdsIn(before), entryIdsIn(after)];
  const parts = writes.filter((each) => promotedIn(each)?.ids.some((id) => promoted.ids.includes(id)));
  for (const other of new Set([
    (await findMemoryLocation(context, 'hot_memory'))?.note,
    ...parts.map(({ paths }) => paths[0]),
  ])) {
    if (other && other !== path) for (const id of entryIdsIn(await textAt(other))) kept.add(id);
  }
  if (promoted.ids.some((id) => had.has(id) && !kept.has(id)))
    throw new SignoffError('conflict', (t) => t.memory.lastCopy(path));
}
