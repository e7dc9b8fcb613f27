import { mayBeSameAgent } from '../../base/caller';
import { dayAfter } from '../../base/time';
import { loadRecords } from '../../records/load-records';
import { recordTypesOf } from '../../records/record';
import { listRecordFiles } from '../../records/record-files';
import { HANDOFF_STATUSES } from '../../review/handoffs/transitions';
import type { Context } from '../../vault/context';
import { readLog } from '../../writes/log/read-log';
import { hookMessages } from './messages';

const PATHS_NAMED = 3;

export interface Work {
  /** Epoch milliseconds. */
  readonly since: number;
  readonly conversation: string;
  /** Whether a write through the command was made in this conversation, and not in another of the same agent. */
  readonly made: (id: string) => boolean;
}

/**
 * The reminder, in a vault that has handoffs, for an agent that changed notes and left neither one nor a job's report.
 * `settled` gives the record files that need not be read.
 */
export async function askForHandoff(
  context: Context,
  work: Work,
  settled: () => Promise<ReadonlySet<string>>,
): Promise<string | undefined> {
  const { caller, vaultName } = context;
  const since = dayAfter(new Date(work.since).toISOString().slice(0, 10), -1);
  const { entries } = await readLog(context, { by: caller, holding: caller, since, limit: Infinity });
  const recent = entries.filter(
    ({ at, agent, source }) => !source && agent === caller && Date.parse(at) >= work.since,
  );
  const writes = [
    ...entries.filter(({ session }) => session === work.conversation),
    ...recent.filter(
      ({ action, id, run }) =>
        ['write', 'note.move'].includes(action) && !run?.startsWith('cron_') && work.made(id),
    ),
  ];
  const paths = [...new Set(writes.flatMap((entry) => entry.paths))];
  if (paths.length === 0 || recent.some(({ action }) => action === 'job.report')) return undefined;

  const { records } = await loadRecords(context, {
    kinds: ['handoff'],
    omitOld: HANDOFF_STATUSES,
    skipped: await settled(),
  });
  const hasHandoffs =
    records.length > 0 || (await listRecordFiles(context, recordTypesOf(context, ['handoff']))).length > 0;
  if (!hasHandoffs) return undefined;
  // A dropped file's time is in whole seconds.
  const isRecent = (at: string) => Date.parse(at) > work.since - 1000;
  const isHandedOff = records.some(
    ({ trail: [first] }) => first && isRecent(first.at) && mayBeSameAgent(first.by, caller),
  );
  return isHandedOff ? undefined : hookMessages.askForHandoff(vaultName, paths.slice(0, PATHS_NAMED));
}
