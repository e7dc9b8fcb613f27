import { ABSENT, isFolderPath, type Actor, type Change } from '../../history/change';
import { recordPastChange } from '../../history/old-audit-notes';
import type { History } from '../../history/store/history';
import { ownershipEntryCovers } from '../../vault/config/rights';
import { isInSystemFolder } from '../../vault/config/system-folders';
import { isNamedAsConflict } from '../../vault/conflict-names';
import type { Context } from '../../vault/context';
import { isAllowedPath } from '../schedules/allowed-paths';
import { loadSchedules } from '../schedules/load-schedules';
import type { Run } from '../schedules/runs/run';
import { loadRuns } from '../schedules/runs/run-history';
import type { Schedule } from '../schedules/schedule';

/** Enough runs to cover a night of a job that runs every few minutes. */
const RUNS_READ = 300;
/** Stands in place of the earlier hash of a change that is known only by its file time. */
const UNKNOWN = 'unknown';

export interface ScheduleRun {
  readonly schedule: Schedule;
  readonly run: Pick<Run, 'id' | 'by' | 'startedAt' | 'finishedAt' | 'unlogged'>;
}

export interface RunChanges extends ScheduleRun {
  readonly changes: readonly Change[];
}

export async function recentRuns(context: Context): Promise<ScheduleRun[]> {
  const runs = [];
  for (const schedule of (await loadSchedules(context)).schedules)
    for (const run of await loadRuns(context, schedule, RUNS_READ)) runs.push({ schedule, run });
  return runs;
}

/** Puts changes down to the run during which they appeared, and marks those that its schedule does not allow. */
export function attributeToRun(
  context: Context,
  history: History,
  { schedule, run }: ScheduleRun,
  changes: readonly Change[],
  all: readonly ScheduleRun[],
): void {
  const { startedAt, finishedAt = startedAt } = run;
  const overlapping = all.filter(
    (other) =>
      other.run.startedAt <= finishedAt &&
      (other.run.finishedAt ?? other.run.startedAt + other.schedule.timeout) >= startedAt,
  );
  const marks = changes.flatMap(({ id, path, actor: known }) => {
    if (known && (known.basis !== 'guess' || known.run !== run.id)) return [];
    const isAllowed =
      isFolderPath(path) || isAllowedPath(context, schedule, path) || !isAudited(context, path);
    // Two jobs that run at once each see the other's writes, so a change goes to the one that declares its file.
    const isOthers =
      !isAllowed &&
      overlapping.some((other) =>
        [...other.schedule.writes, ...other.schedule.expects].some((target) =>
          ownershipEntryCovers(context, target, path),
        ),
      );
    const isStray = !isAllowed && !isOthers;
    if (known ? Boolean(known.isStray) === isStray : isOthers) return [];
    const actor: Actor = {
      by: run.by,
      basis: 'guess',
      run: run.id,
      summary: schedule.name,
      isStray: isStray || undefined,
    };
    return [[id, { actor }] as const];
  });
  history.record({ marks });
}

function isAudited({ control }: Context, path: string): boolean {
  return !control.isIgnored(path) && !isInSystemFolder(control.folders, path) && !isNamedAsConflict(path);
}

/**
 * Attributes what the log says of recent runs, which may have been on another device or before the history began. Returns
 * each run with those changes.
 */
export async function attributeRuns(context: Context, history: History): Promise<RunChanges[]> {
  const runs = await recentRuns(context);
  return runs.flatMap((each) => {
    const { unlogged, startedAt, finishedAt: at = startedAt } = each.run;
    const changes = unlogged.flatMap(({ path, kind, before = ABSENT, after = ABSENT }) => {
      const seen = history
        .changesTo(path)
        .find((change) => change.after === after && change.seenAt >= startedAt);
      const isPast =
        at < (history.settings.startedAt ?? Infinity) && !isAllowedPath(context, each.schedule, path);
      const was = kind === 'changed' && before === ABSENT ? UNKNOWN : before;
      return seen ?? (isPast ? recordPastChange(history, { path, before: was, after, at }) : undefined) ?? [];
    });
    if (changes.length > 0) attributeToRun(context, history, each, changes, runs);
    return changes.length > 0 ? { ...each, changes } : [];
  });
}
