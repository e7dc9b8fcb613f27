import { joinPath } from '../../base/paths';
import type { Context } from '../../vault/context';
import { historyFolder } from '../../vault/replica';
import { partsOf, writeCheckpoint } from '../store/checkpoint';
import type { History } from '../store/history';
import { loadHistory } from '../store/open-history';

/**
 * Starts a replica's history as a copy of the newest other one, so that a vault which is copied to a new computer keeps
 * its past. Returns whether there was one.
 */
export async function inheritHistory(context: Context, history: History): Promise<boolean> {
  const { files } = context;
  const { replica } = history;
  let newest: History | undefined;
  for (const id of replica.others) {
    const other = await loadHistory(context, { ...replica, id }).catch(() => undefined);
    if (other?.settings.isComplete && (other.times.at(-1) ?? 0) >= (newest?.times.at(-1) ?? 0))
      newest = other;
  }
  if (!newest) return false;
  for (const name of newest.packs.keys()) {
    const bytes = await files.readHidden(joinPath(historyFolder(newest.replica.id), name));
    if (bytes) await files.createHidden(joinPath(historyFolder(replica.id), name), bytes);
  }
  const settings = {
    ...newest.settings,
    startedAt: context.clock.now().getTime(),
    isComplete: false,
    isInherited: true,
    unseen: [],
  };
  await writeCheckpoint(context, history, [
    ...partsOf(newest),
    { packs: [...newest.packs.values()] },
    { settings },
  ]);
  return true;
}
