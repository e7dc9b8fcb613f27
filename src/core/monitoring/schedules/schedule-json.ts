import { timestampIn } from '../../base/time';
import type { Context } from '../../vault/context';
import { linkTo } from '../../vault/link-to';
import { NOTHING, type Schedule } from './schedule';
import type { Alarm } from './status/alarms';
import { breaksHabit, isChecked } from './status/judge-run';
import { reasonFor } from './status/reasons';
import type { ScheduleStatus } from './status/schedule-status';
import type { TimelineEntry } from './status/timeline';
import { suggestExpects } from './suggest-expects';
import { timingInWords } from './timing-words';

export type ScheduleJson = ReturnType<typeof scheduleJson>;
export type RunJson = ReturnType<typeof runJson>;
export type AlarmJson = ReturnType<typeof alarmJson>;

/** Builds a schedule's public JSON, which the dashboard also draws. */
export function scheduleJson(status: ScheduleStatus, context: Context) {
  const { schedule, state, reason, problems, timeline, nextDue, oldSince } = status;
  const { id, name, path, owner, stateClass, duty, writes, expects, timing, origin } = schedule;
  const runs = timeline.map((entry) => runJson(entry, schedule, context)).reverse();
  return {
    id,
    name,
    path,
    owner,
    state,
    reason: reason(context.t),
    /** Whether it is `ok` only by the job's own word. */
    unchecked: state === 'ok' && runs[0]?.unchecked === true,
    check: problems[0]?.layer ?? null,
    when: timingInWords(timing, context),
    stateClass,
    duty: duty ?? null,
    writes,
    expects: schedule.expectsNothing ? [NOTHING] : expects,
    suggestedExpects: suggestExpects(context, status),
    scheduler: origin?.scheduler ?? null,
    lastRun: timeOf(timeline.filter(({ run }) => run).pop()?.at, context),
    nextRun: timeOf(nextDue, context),
    /** The time of the last import, if that is too old to say how things stand now. */
    oldSince: timeOf(oldSince, context),
    /** The runs and missed runs, the newest first. */
    runs,
  };
}

export function runJson(entry: TimelineEntry, schedule: Schedule, context: Context) {
  const { state, at, run, count } = entry;
  return {
    id: run?.id ?? null,
    state,
    reason: reasonFor(schedule, entry)(context.t),
    unchecked: state === 'ok' && run !== undefined && !isChecked(schedule, run),
    brokeHabit: state === 'unverified' && run !== undefined && !run.flaw && breaksHabit(schedule, run),
    at: timeOf(at, context) ?? '',
    finishedAt: timeOf(run?.finishedAt, context),
    /** Until then, idle runs that end as it did are not logged. */
    silentUntil: timeOf(run?.silentUntil, context),
    missed: count ?? 0,
    output: run?.output ?? '',
    writes: run?.writes ?? [],
    unlogged: (run?.unlogged ?? []).map(({ path, kind }) => ({ path, kind })),
  };
}

export function alarmJson(alarm: Alarm, context: Context) {
  const { path, key, name, owner, state, reason, layer, since, schedules, run } = alarm;
  return {
    path,
    key,
    name,
    owner,
    state,
    schedules,
    run: run?.id ?? null,
    reason: reason(context.t),
    check: layer,
    since: timeOf(since, context) ?? '',
    link: linkTo(context, path),
  };
}

/** The word that a person is shown for a state. */
export function shownState({ state, unchecked }: Pick<RunJson, 'state' | 'unchecked'>) {
  return unchecked ? 'unchecked' : state;
}

function timeOf(time: number | undefined, { control }: Context): string | null {
  return time === undefined ? null : timestampIn(new Date(time), control.policy.timezone);
}
