import { joinPath } from '../../base/paths';
import { DAY } from '../../base/time-units';
import type { Context } from '../../vault/context';
import { historyFolder } from '../../vault/replica';
import { compact, type Compaction } from './compact';
import type { History } from './history';
import { loadHistory, saveHistory } from './open-history';
import { timeOfPack } from './pack-file';
import { confirmedTime, keptDays } from './retention';

/** A computer may well stay switched off for longer than versions are kept. */
const ABANDONED_AFTER_PERIODS = 3;

/** Removes the histories of replicas that have long been silent, such as that of the computer that the vault came from. */
export async function removeAbandoned(context: Context, history: History): Promise<void> {
  const { files, control, clock } = context;
  const oldest =
    confirmedTime(history, clock.now().getTime()) - ABANDONED_AFTER_PERIODS * keptDays(control.policy) * DAY;
  for (const id of history.replica.others) {
    const names = await files.listHidden(historyFolder(id));
    const times = names.flatMap((name) => timeOfPack(name) ?? []);
    if (times.length > 0 && times.every((time) => time < oldest))
      // One that is open in another program goes next time.
      for (const name of names)
        await files.removeHidden(joinPath(historyFolder(id), name)).catch(() => undefined);
  }
}

/** Removes all that the other replicas' histories hold of some paths. Returns false if one was being compacted. */
export async function purgeOthers(
  context: Context,
  { replica }: History,
  purging: Omit<Required<Compaction>, 'needed'>,
): Promise<boolean> {
  for (const id of replica.others) {
    if ((await context.files.listHidden(historyFolder(id))).length === 0) continue;
    const other = await loadHistory(context, { ...replica, id });
    await saveHistory(context, other);
    if (!(await compact(context, other, { ...purging, needed: new Set(other.changes) }))) return false;
  }
  return true;
}
