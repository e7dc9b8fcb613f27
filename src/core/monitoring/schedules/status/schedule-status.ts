import type { Phrase } from '../../../../locales/catalogue';
import { shorten } from '../../../base/text/inert';
import { DAY } from '../../../base/time-units';
import { rightsAt } from '../../../vault/config/rights';
import { resolveTarget } from '../../../vault/config/target';
import type { Context } from '../../../vault/context';
import { joinRuns } from '../runs/join-runs';
import { loadLongRunHistory, loadRunHistory, type RunHistory } from '../runs/run-history';
import type { Schedule } from '../schedule';
import { nextDueOf, nextRequiredOf } from '../timing';
import { isDead, knownUntil, type StoredSchedulerStatus } from './scheduler-status';
import {
  isFailing,
  isRetired,
  isUntraceableOneOff,
  runTimeline,
  unmetBy,
  type ScheduleState,
  type TimelineEntry,
} from './timeline';

/** Where the person should look first for the cause of a problem. */
export type ProblemLayer = 'scheduler' | 'job' | 'route-map' | 'client';

/** A schedule's current status. It is derived each time that it is needed, and never stored. */
export interface ScheduleStatus {
  readonly schedule: Schedule;
  readonly scheduler?: StoredSchedulerStatus;
  readonly state: ScheduleState;
  readonly reason: Phrase;
  /** Set when something is wrong. `key` stays the same for as long as it is the same problem. */
  readonly problem?: { readonly layer: ProblemLayer; readonly since: number; readonly key: string };
  readonly timeline: readonly TimelineEntry[];
  readonly nextDue?: number;
  /** The time of the last import, if that is too old to say how things stand now. */
  readonly oldSince?: number;
}

type Verdict = Pick<ScheduleStatus, 'state' | 'reason' | 'problem'>;

export async function scheduleStatusOf(
  context: Context,
  schedule: Schedule,
  scheduler: StoredSchedulerStatus | undefined,
  runCount?: number,
): Promise<ScheduleStatus> {
  const history = await loadRunHistory(context, schedule, runCount);
  const status = await statusFrom(context, schedule, scheduler, history);
  // A problem is known by the start of its streak, which must not move on as old runs drop out. The oldest run is not
  // trusted to end the streak, since the cut may have parted its report from its import.
  const mayBeOlder =
    history.cutAt !== undefined &&
    status.problem !== undefined &&
    status.state !== 'missed' &&
    status.timeline.slice(1).every(({ state }) => state === status.state);
  if (!mayBeOlder) return status;
  return statusFrom(context, schedule, scheduler, await loadLongRunHistory(context, schedule, runCount));
}

export async function statusFrom(
  context: Context,
  schedule: Schedule,
  scheduler: StoredSchedulerStatus | undefined,
  { runs, unreadable }: RunHistory,
): Promise<ScheduleStatus> {
  const now = context.clock.now().getTime();
  const changedAt = (await context.files.stat(schedule.path))?.modifiedAt ?? now;
  const asOf = schedule.origin ? Math.min(now, knownUntil(schedule, runs, scheduler)) : now;
  const timeline = runTimeline(schedule, joinRuns(schedule, runs, asOf), asOf, changedAt);
  const isOld = now - asOf > DAY || (nextRequiredOf(schedule.timing)(asOf) ?? now) + schedule.grace < now;
  const lastEnd = runs[runs.length - 1]?.finishedAt ?? schedule.since ?? now;
  return {
    schedule,
    scheduler,
    ...(verdictOnSchedule(schedule, timeline) ??
      verdictOnGap(unreadable[0], changedAt) ??
      verdictOnRuns(context, schedule, timeline, scheduler)),
    timeline,
    nextDue: isRetired(schedule)
      ? undefined
      : nextDueOf(schedule.timing)(schedule.timing?.kind === 'interval' ? lastEnd : now),
    oldSince: schedule.origin && isOld && !isRetired(schedule) ? asOf : undefined,
  };
}

function verdictOnSchedule(
  { paused, origin, timing }: Schedule,
  timeline: readonly TimelineEntry[],
): Verdict | undefined {
  const last = timeline[timeline.length - 1];
  const isCompleted =
    origin?.finished === true || (timing?.kind === 'once' && last?.run?.outcome !== undefined);
  // A completed job is judged by its last run, even if its scheduler has removed the job since.
  if (isCompleted && last && (timing?.kind === 'once' || isFailing(last.state))) return undefined;
  if (origin?.gone !== undefined) {
    const problem = { layer: 'scheduler', since: origin.gone, key: `gone ${origin.gone}` } as const;
    return {
      state: 'gone',
      reason: (t) => t.schedules.reasons.gone,
      problem: paused || isCompleted ? undefined : problem,
    };
  }
  if (paused) return { state: 'paused', reason: (t) => t.schedules.reasons.paused };
  if (origin?.fault) {
    const { fault } = origin;
    return {
      state: 'failed',
      reason: () => fault,
      problem: { layer: 'scheduler', since: last?.at ?? 0, key: `fault ${fault}` },
    };
  }
  return isCompleted ? { state: 'paused', reason: (t) => t.schedules.reasons.finished } : undefined;
}

/** The runs that could be read may be older than a failure in the note that could not. */
function verdictOnGap(note: { path: string; cause: Phrase } | undefined, since: number): Verdict | undefined {
  return (
    note && {
      state: 'unverified',
      reason: note.cause,
      problem: { layer: 'job', since, key: `unreadable ${note.path}` },
    }
  );
}

function verdictOnRuns(
  context: Context,
  schedule: Schedule,
  timeline: readonly TimelineEntry[],
  scheduler?: StoredSchedulerStatus,
): Verdict {
  const last = timeline[timeline.length - 1];
  if (!last)
    return {
      state: 'new',
      reason: (t) => (schedule.origin?.traceless ? t.schedules.reasons.traceless : t.schedules.reasons.new),
    };
  const { state } = last;
  const reason = reasonFor(schedule, last, scheduler);
  if (!isFailing(state)) return { state, reason };
  const streak = timeline.slice(timeline.map((entry) => entry.state !== state).lastIndexOf(true) + 1);
  const since = streak[0]?.at ?? last.at;
  // A streak that fills all the loaded runs seems to start later with each run, so its key leaves the start out.
  const key =
    streak.length === timeline.length && timeline.length > 30 ? `${state} for long` : `${state} ${since}`;
  return { state, reason, problem: { layer: layerOf(context, schedule, last), since, key } };
}

export function reasonFor(
  schedule: Schedule,
  { state, run, count = 1, dueAt, at }: TimelineEntry,
  scheduler?: StoredSchedulerStatus,
): Phrase {
  return ({ schedules: { reasons } }) => {
    if (!run && state === 'missed' && isUntraceableOneOff(schedule)) return reasons.noSign;
    if (!run)
      return state === 'late'
        ? reasons.due
        : reasons.missed(count, scheduler !== undefined && isDead(scheduler));
    if (run.flaw) return `${reasons[run.flaw]} ${shorten(run.output, 160)}`.trim();
    if (state === 'unverified') return reasons.untouched(unmetBy(schedule, run));
    if (state === 'failed') return reasons.failed(run.output);
    if (state === 'stuck') return reasons.stuck(schedule.timeout);
    if (state === 'late') return reasons.ranLate(at - (dueAt ?? at));
    if (state === 'paused') return reasons.held;
    return state === 'running'
      ? reasons.running
      : state === 'quiet'
        ? reasons.quiet
        : reasons.ok(run.writes.length);
  };
}

function layerOf(context: Context, schedule: Schedule, { state, run }: TimelineEntry): ProblemLayer {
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
