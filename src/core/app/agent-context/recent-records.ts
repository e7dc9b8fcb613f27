import { DAY } from '../../base/time-units';
import { loadRecords, REMINDER_MS, type RecordSet } from '../../records/load-records';
import { isFinished, type SignoffRecord } from '../../records/record';
import { listRecordFiles } from '../../records/record-files';
import { settledStatuses } from '../../review/gate/rate-domains';
import { wasFolded } from '../../review/handoffs/waiting';
import { neededByGate } from '../../review/tidy/archive-records';
import { readConflictName } from '../../vault/conflict-names';
import type { Context } from '../../vault/context';
import { UNDO_DAYS } from '../../writes/log/undo-state';

const ENDED = ['done', 'cancelled', 'applied', 'rejected'];

/** Loads at least the records that are open, and the caller's that were decided lately. `settled` names files that need not be read. */
export async function loadRecent(context: Context, settled?: ReadonlySet<string>): Promise<RecordSet> {
  // Accepted handoffs are parsed: an edit reopens one however old it is, and only its hash shows the edit.
  const omitOld = [...ENDED, ...(await settledStatuses(context)).filter((status) => status !== 'accepted')];
  // A job that is assigned to `claude` also concerns `claude-code`.
  const [omitUnless] = context.caller.split(/[-/]/);
  const recent = await loadRecords(context, { omitOld, omitUnless, skipped: settled });
  // A new drop may repeat a settled record, and a conflict copy must not be mistaken for its original.
  const needsOthers = ({ drop, path }: SignoffRecord) => drop ?? readConflictName(path);
  return settled && recent.records.some(needsOthers) ? loadRecords(context, { omitOld }) : recent;
}

/** Lists the files in the record folders that have no bearing on any agent's context, unless someone edits them. */
export async function settledFiles(context: Context): Promise<string[]> {
  // The list comes first, so that a record which is made meanwhile is not in it.
  const paths = await listRecordFiles(context);
  const { records, problems } = await loadRecords(context, { omitOld: ENDED });
  const needed = neededByGate(records);
  const now = context.clock.now().getTime();
  const mayMatter = (record: SignoffRecord) =>
    !isFinished(record) ||
    needed.has(record) ||
    // Undoing a fold reopens its handoff.
    now - Date.parse(record.last.at) < (wasFolded(record) ? UNDO_DAYS * DAY : REMINDER_MS);
  const live = new Set(
    [...records.filter(mayMatter).flatMap(({ notes }) => notes), ...problems].map(({ path }) => path),
  );
  return paths.filter((path) => !live.has(path));
}
