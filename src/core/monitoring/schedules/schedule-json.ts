import { timestampIn } from '../../base/time';
import type { Context } from '../../vault/context';
import { linkTo } from '../../vault/link-to';
import type { Alarm } from './status/check-schedules';
import { reasonFor, type ScheduleStatus } from './status/schedule-status';
import type { TimelineEntry } from './status/timeline';
import { timingInWords } from './timing-words';

export type ScheduleJson = ReturnType<typeof scheduleJson>;
export type RunJson = ReturnType<typeof runJson>;
export type AlarmJson = ReturnType<typeof alarmJson>;

/** Builds a schedule's public JSON, which the dashboard also draws. */
export function scheduleJson(status: ScheduleStatus, context: Context) {
  const { schedule, state, reason, problem, timeline, nextDue, oldSince } = status;
  const { id, name, path, owner, stateClass, duty, writes, expects, timing, origin } = schedule;
  return {
    id,
    name,
    path,
    owner,
    state,
    reason: reason(context.t),
    check: problem?.layer ?? null,
    when: timingInWords(timing, context),
    stateClass,
    duty: duty ?? null,
    writes,
    expects,
    scheduler: origin?.scheduler ?? null,
    lastRun: timeOf(timeline.filter(({ run }) => run).pop()?.at, context),
    nextRun: timeOf(nextDue, context),
    /** The time of the last import, if that is too old to say how things stand now. */
    oldSince: timeOf(oldSince, context),
    /** The runs and missed runs, the newest first. */
    runs: timeline.map((entry) => runJson(entry, status, context)).reverse(),
  };
}

function runJson(entry: TimelineEntry, { schedule }: ScheduleStatus, context: Context) {
  const { state, at, run, count } = entry;
  return {
    id: run?.id ?? null,
    state,
    reason: reasonFor(schedule, entry)(context.t),
    at: timeOf(at, context) ?? '',
    finishedAt: timeOf(run?.finishedAt, context),
    missed: count ?? 0,
    output: run?.output ?? '',
    writes: run?.writes ?? [],
    unlogged: (run?.unlogged ?? []).map(({ path, kind }) => ({ path, kind })),
  };
}

export function alarmJson({ reason, since, layer, ...alarm }: Alarm, context: Context) {
  return {
    ...alarm,
    reason: reason(context.t),
    check: layer,
    since: timeOf(since, context) ?? '',
    link: linkTo(context, alarm.path),
  };
}

function timeOf(time: number | undefined, { control }: Context): string | null {
  return time === undefined ? null : timestampIn(new Date(time), control.policy.timezone);
}
