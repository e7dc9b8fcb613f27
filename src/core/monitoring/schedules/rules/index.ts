import type { Context } from '../../../vault/context';
import { asSurface } from '../add-schedule';
import { VAULT_CLASS } from '../schedule';
import type { Standing } from '../standing';
import { isRetired } from '../timeline';
import { duplicateOwner } from './duplicate-owner';
import type { ScheduleFinding } from './schedule-finding';

const MOST_OFFERED = 8;

/** The findings of the three rules about schedules, whose titles are in `t.scheduleView.rules.titles`. A paused one is only a record. */
export function scheduleFindings(context: Context, standings: readonly Standing[]): ScheduleFinding[] {
  const active = standings.filter(({ schedule }) => !isRetired(schedule) && schedule.timing?.kind !== 'once');
  const inVault = active.filter(({ schedule }) => schedule.stateClass === VAULT_CLASS);
  return [
    ...duplicateOwner(
      active.map(({ schedule }) => schedule),
      context.t,
    ),
    ...inVault.flatMap((standing) => [
      ...blindSchedule(context, standing),
      ...unboundedSchedule(context, standing),
    ]),
  ];
}

function blindSchedule({ control, t }: Context, { schedule: { origin, path } }: Standing): ScheduleFinding[] {
  if (!origin?.blind || !control.instructions) return [];
  const message = t.scheduleView.rules.blind(control.instructions.path, origin.jobId);
  return [{ rule: 'blind-schedule', severity: 'warning', path, message, remedies: [] }];
}

function unboundedSchedule(context: Context, { schedule, marks }: Standing): ScheduleFinding[] {
  if (schedule.writes.length > 0) return [];
  const runs = marks.flatMap(({ run }) => run ?? []);
  const unlogged = runs.flatMap((run) => run.unlogged).filter(({ kind }) => kind !== 'deleted');
  const changed = [...runs.flatMap(({ writes }) => writes), ...unlogged.map(({ path }) => path)];
  const notes = asSurface(
    context,
    changed,
    unlogged.flatMap(({ path, kind }) => (kind === 'created' ? path : [])),
  );
  // So many notes are a job that writes a new one each time.
  const writes = notes.length > MOST_OFFERED ? asSurface(context, [], changed) : notes;
  const message = context.t.scheduleView.rules.unbounded(writes.slice(0, MOST_OFFERED), writes.length);
  const remedies =
    writes.length > 0 && writes.length <= MOST_OFFERED
      ? [{ kind: 'bound', name: schedule.id, writes } as const]
      : [];
  return [{ rule: 'unbounded-schedule', severity: 'info', path: schedule.path, message, remedies }];
}
