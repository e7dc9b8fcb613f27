import * as z from 'zod/mini';
import { isFolderPath } from '../../history/change';
import { takeSnapshot, type Snapshot, type SnapshotOptions } from '../../history/snapshot';
import { migrateRuns } from '../../monitoring/schedules/runs/old-run-notes';
import { listFolders } from '../../monitoring/schedules/load-schedules';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';

/** Takes a snapshot, and moves what is left of 0.2.0's runs into the log. The caller must not hold the lock. */
export async function recordVault(context: Context, options?: SnapshotOptions): Promise<Snapshot> {
  const { files, control } = context;
  const snapshot = await takeSnapshot(context, options);
  const hasOldRuns =
    !control.problem && (await files.list(listFolders(context, 'runs').folder)).files.length > 0;
  const { devices } = snapshot.history.replica;
  if (hasOldRuns) await files.exclusive(() => migrateRuns(context, (device) => devices.has(device)));
  return snapshot;
}

export const snapshot = defineOperation({
  name: 'snapshot',
  access: 'report',
  // What an agent broke must be recorded all the more if it was the rules.
  isUnstoppable: true,
  input: z.object({ endsSet: z._default(z.boolean(), false) }),
  run: async (context, { endsSet }) => {
    const { history, ended, unreadable } = await recordVault(context, { endsBurst: endsSet });
    let files = 0;
    for (const path of history.files.keys()) if (!isFolderPath(path)) files++;
    return { files, set: ended ?? null, unreadable };
  },
});
