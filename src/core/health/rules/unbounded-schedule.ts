import { suggestAllowedPaths } from '../../monitoring/schedules/add-schedule';
import { VAULT_CLASS } from '../../monitoring/schedules/schedule';
import type { ScheduleStatus } from '../../monitoring/schedules/status/schedule-status';
import type { Context } from '../../vault/context';
import type { ActivityData, HealthRule, RuleFinding } from '../rule';

const MOST_OFFERED = 8;

/** Reports a job that works on the vault and has no allowed paths, and offers those that its runs have changed. */
export const unboundedSchedule: HealthRule = { checkActivity };

async function checkActivity({ context, recurring }: ActivityData): Promise<RuleFinding[]> {
  return (await recurring())
    .filter(({ schedule }) => schedule.stateClass === VAULT_CLASS && schedule.writes.length === 0)
    .map((status) => findingFor(context, status));
}

function findingFor(context: Context, { schedule, timeline }: ScheduleStatus): RuleFinding {
  const runs = timeline.flatMap(({ run }) => run ?? []);
  const unlogged = runs.flatMap((run) => run.unlogged).filter(({ kind }) => kind !== 'deleted');
  const changed = [...runs.flatMap(({ writes }) => writes), ...unlogged.map(({ path }) => path)];
  const notes = suggestAllowedPaths(
    context,
    changed,
    unlogged.flatMap(({ path, kind }) => (kind === 'created' ? path : [])),
  );
  // A job that has changed this many notes writes a new one each time, so their folders are offered instead.
  const writes = notes.length > MOST_OFFERED ? suggestAllowedPaths(context, [], changed) : notes;
  const message = context.t.scheduleView.rules.unbounded(writes.slice(0, MOST_OFFERED), writes.length);
  const fixes =
    writes.length > 0 && writes.length <= MOST_OFFERED
      ? [{ kind: 'set-allowed-paths', name: schedule.id, writes } as const]
      : [];
  return { severity: 'info', path: schedule.path, message, fixes };
}
