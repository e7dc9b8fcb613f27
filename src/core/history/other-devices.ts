import { joinPath, nameOf } from '../base/paths';
import { DAY } from '../base/time-units';
import type { Context } from '../vault/context';
import type { History } from './store/history';

/** The log's notes of this month and the last. */
export async function recentLogNotes({ files, control, clock }: Context): Promise<string[]> {
  const now = clock.now().getTime();
  const months = [1, -15, -31].map((days) => new Date(now + days * DAY).toISOString().slice(0, 7));
  const trees = await Promise.all(
    [...new Set(months)].map((month) => files.list(joinPath(control.folders.logs, month))),
  );
  return trees.flatMap((tree) => tree.files);
}

/** Whether a device that is no part of this replica has lately written to the log. A phone is never the only one. */
export async function hasOtherDevice(context: Context, { replica }: History): Promise<boolean> {
  if (context.isPhone) return true;
  const devices = (await recentLogNotes(context)).flatMap(
    (path) => / (\w{8})\.md$/.exec(nameOf(path))?.[1] ?? [],
  );
  return devices.some((device) => !replica.devices.has(device));
}
