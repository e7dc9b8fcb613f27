import { ABSENT } from '../../history/change';
import type { ChangeSet } from '../../history/sets/change-sets';
import { openHistory } from '../../history/store/open-history';
import type { Context } from '../../vault/context';
import { unfinishedWrites } from '../../writes/journal/journal';
import type { LogEntry } from '../../writes/log/log-entry';
import { hasReverse, isRecent, WHOLE_SET } from '../../writes/log/undo-state';
import { setsByEntry } from './log-rows';

/**
 * Makes the test of whether this device has what it takes to undo an entry. The log syncs, but each device keeps only
 * the versions that it has seen. No version is read, so a later edit may still be in the way.
 */
export async function undoableTest(
  context: Context,
  sets: readonly ChangeSet[],
): Promise<(entry: LogEntry) => boolean> {
  const history = await openHistory(context);
  const unfinished = new Set((await unfinishedWrites(context)).map(({ entry }) => entry.id));
  const areKept = (...hashes: (string | undefined)[]) =>
    hashes.every((hash = ABSENT) => hash === ABSENT || history.hasCopy(hash));
  return (entry) => {
    const { id, mode, before, after } = entry;
    if (!hasReverse(entry) || !isRecent(entry, context.clock.now())) return false;
    if (mode === WHOLE_SET) return setsByEntry(sets).get(id)?.actor?.basis === 'undo';
    const alias = history.aliases.get(id);
    return (
      areKept(before, after) || (alias !== undefined && areKept(alias[1], alias[2])) || unfinished.has(id)
    );
  };
}
