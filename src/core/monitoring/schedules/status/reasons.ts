import type { Phrase } from '../../../../locales/catalogue';
import { shorten } from '../../../base/text/inert';
import { rightsAt } from '../../../vault/config/rights';
import { resolveTarget } from '../../../vault/config/target';
import type { Context } from '../../../vault/context';
import { errorOf } from '../runs/run-output';
import type { Schedule } from '../schedule';
import { isChecked, unmetBy } from './judge-run';
import { isDead, type SchedulerStatus } from './scheduler-status';
import { isUntraceableOneOff, type TimelineEntry } from './timeline';

/** Where the person should look first for the cause of a problem. */
export type ProblemLayer = 'scheduler' | 'job' | 'route-map' | 'client';

const LONGEST_ERROR = 200;

export function reasonFor(
  schedule: Schedule,
  { state, run, count = 1, dueAt, at }: TimelineEntry,
  scheduler?: SchedulerStatus,
): Phrase {
  return ({ schedules: { reasons } }) => {
    if (!run && state === 'missed' && isUntraceableOneOff(schedule)) return reasons.noSign;
    if (!run)
      return state === 'late'
        ? reasons.due
        : reasons.missed(count, scheduler !== undefined && isDead(scheduler));
    const error = () => shorten(errorOf(run.output), LONGEST_ERROR);
    if (run.flaw) return `${reasons[run.flaw]} ${error()}`.trim();
    if (state === 'unverified')
      return schedule.expects.length > 0
        ? reasons.untouched(unmetBy(schedule, run))
        : reasons.brokeHabit(run.habit?.worked ?? 0);
    if (state === 'failed') return reasons.failed(error());
    if (state === 'stuck') return reasons.stuck(schedule.timeout);
    if (state === 'late') return reasons.ranLate(at - (dueAt ?? at));
    if (state === 'paused') return reasons.held;
    if (state === 'running' || state === 'quiet') return reasons[state];
    const { changes = 0, writes, habit } = run;
    // A run of version 0.2.0, which has no habit, keeps the reason that it had.
    if (isChecked(schedule, run) || !habit)
      return changes > writes.length ? reasons.changed(changes) : reasons.ok(writes.length);
    return run.changes === 0 ? reasons.nothingExpected : reasons.unseen;
  };
}

export function layerOf(context: Context, schedule: Schedule, { state, run }: TimelineEntry): ProblemLayer {
  if (!run) return 'scheduler';
  if (run.flaw) return 'client';
  if (state !== 'unverified') return 'job';
  if (unmetBy(schedule, run).some((target) => isUnwritable(context, schedule, target))) return 'route-map';
  return schedule.origin?.blind ? 'client' : 'job';
}

function isUnwritable(context: Context, { owner }: Schedule, target: string): boolean {
  try {
    return (
      context.control.problem !== undefined ||
      rightsAt({ ...context, caller: owner }, resolveTarget(context, target)).write === 'none'
    );
  } catch {
    return true;
  }
}
