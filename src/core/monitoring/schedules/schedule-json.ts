import { timestampIn } from '../../base/text/time';
import type { Context } from '../../vault/context';
import { linkTo } from '../../vault/link-to';
import type { Alarm } from './status/check-schedules';
import { reasonFor, type Standing } from './status/schedule-status';
import type { Mark } from './status/timeline';
import { timingInWords } from './timing-words';

export type ScheduleJson = ReturnType<typeof scheduleJson>;
export type RunJson = ReturnType<typeof runJson>;
export type AlarmJson = ReturnType<typeof alarmJson>;

/** Public, and what the dashboard draws. */
export function scheduleJson(standing: Standing, context: Context) {
  const { schedule, state, reason, trouble, marks, nextDue, oldSince } = standing;
  const { id, name, path, owner, stateClass, duty, writes, expects, timing, origin } = schedule;
  return {
    id,
    name,
    path,
    owner,
    state,
    reason: reason(context.t),
    check: trouble?.layer ?? null,
    when: timingInWords(timing, context),
    stateClass,
    duty: duty ?? null,
    writes,
    expects,
    scheduler: origin?.scheduler ?? null,
    lastRun: timeOf(marks.filter(({ run }) => run).pop()?.at, context),
    nextRun: timeOf(nextDue, context),
    /** Set when the last import is too old to go by: its time. */
    oldSince: timeOf(oldSince, context),
    /** Newest first. */
    runs: marks.map((mark) => runJson(mark, standing, context)).reverse(),
  };
}

function runJson(mark: Mark, { schedule }: Standing, context: Context) {
  const { state, at, run, count } = mark;
  return {
    id: run?.id ?? null,
    state,
    reason: reasonFor(schedule, mark)(context.t),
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
