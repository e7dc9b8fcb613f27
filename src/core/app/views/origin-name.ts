import type { ScheduleJson } from '../../monitoring/schedules/schedule-json';
import { isRunOf } from '../../monitoring/schedules/runs/run';
import { loadSchedules } from '../../monitoring/schedules/load-schedules';
import { findRecord } from '../../records/load-records';
import { isMadeId } from '../../records/record-name';
import type { Context } from '../../vault/context';
import type { RecordRow } from './record-view';

/*
 * The person knows a job by its title and a run by its schedule. Where neither is here any more, what is left is the
 * part of the id that somebody chose, if there is one.
 */

function chosenPart(id: string): string | undefined {
  return isMadeId(id) || /^cron_|^[\da-f-]{12,}$/.test(id) ? undefined : id.replace(/\.[0-9a-z]{8}$/, '');
}

/** Names a job or a run from what the dashboard has at hand. */
export function originName(
  { rows, schedules }: { rows: readonly RecordRow[]; schedules: readonly ScheduleJson[] },
  id: string,
): string | undefined {
  return (
    rows.find((row) => row.kind === 'job' && row.id === id)?.title ??
    schedules.find((each) => id.startsWith(`${each.id}.`) || each.runs.some((run) => run.id === id))?.name ??
    chosenPart(id)
  );
}

export async function jobName(context: Context, id: string | undefined): Promise<string | undefined> {
  return id && ((await findRecord(context, id).catch(() => undefined))?.title ?? id);
}

export async function runName(context: Context, id: string | undefined): Promise<string | undefined> {
  return (
    id && ((await loadSchedules(context)).schedules.find((each) => isRunOf(each, id))?.name ?? chosenPart(id))
  );
}
