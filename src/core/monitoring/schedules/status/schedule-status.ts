import type { Phrase } from '../../../../locales/catalogue';
import { shorten } from '../../../base/text/inert';
import { DAY } from '../../../base/time-units';
import { rightsAt } from '../../../vault/config/rights';
import { resolveTarget } from '../../../vault/config/target';
import type { Context } from '../../../vault/context';
import { joinRuns } from '../runs/join-runs';
import { loadRuns } from '../runs/run-history';
import type { Schedule } from '../schedule';
import { nextDueOf, nextOwedOf } from '../timing';
import { isDead, knownUntil, type StoredSource } from './scheduler-status';
import {
  isFailing,
  isRetired,
  isUnseenOnce,
  timelineOf,
  unmetBy,
  type Mark,
  type ScheduleState,
} from './timeline';

/** Where to look first. */
export type Layer = 'scheduler' | 'job' | 'route-map' | 'client';

/** How a schedule stands. It is derived on every reading, and never stored. */
export interface Standing {
  readonly schedule: Schedule;
  readonly source?: StoredSource;
  readonly state: ScheduleState;
  readonly reason: Phrase;
  /** Set when something is wrong. `key` stays the same for as long as it is the same trouble. */
  readonly trouble?: { readonly layer: Layer; readonly since: number; readonly key: string };
  readonly marks: readonly Mark[];
  readonly nextDue?: number;
  /** Set when the last import is too old to say how things stand now: its time. */
  readonly oldSince?: number;
}

type Verdict = Pick<Standing, 'state' | 'reason' | 'trouble'>;

export async function standingOf(
  context: Context,
  schedule: Schedule,
  source: StoredSource | undefined,
  runCount?: number,
): Promise<Standing> {
  const now = context.clock.now().getTime();
  const runs = await loadRuns(context, schedule, runCount);
  const changedAt = (await context.files.stat(schedule.path))?.modifiedAt ?? now;
  const asOf = schedule.origin ? Math.min(now, knownUntil(schedule, runs, source)) : now;
  const marks = timelineOf(schedule, joinRuns(schedule, runs, asOf), asOf, changedAt);
  const isOld = now - asOf > DAY || (nextOwedOf(schedule.timing)(asOf) ?? now) + schedule.grace < now;
  const lastEnd = runs[runs.length - 1]?.finishedAt ?? schedule.since ?? now;
  return {
    schedule,
    source,
    ...(verdictOnSchedule(schedule, marks) ?? verdictOnRuns(context, schedule, marks, source)),
    marks,
    nextDue: isRetired(schedule)
      ? undefined
      : nextDueOf(schedule.timing)(schedule.timing?.kind === 'interval' ? lastEnd : now),
    oldSince: schedule.origin && isOld && !isRetired(schedule) ? asOf : undefined,
  };
}

function verdictOnSchedule(
  { paused, origin, timing }: Schedule,
  marks: readonly Mark[],
): Verdict | undefined {
  const last = marks[marks.length - 1];
  const isSpent = origin?.finished === true || (timing?.kind === 'once' && last?.run?.outcome !== undefined);
  // Its last run is all that there is to say, though its scheduler may have swept it away since.
  if (isSpent && last && (timing?.kind === 'once' || isFailing(last.state))) return undefined;
  if (origin?.gone !== undefined) {
    const trouble = { layer: 'scheduler', since: origin.gone, key: `gone ${origin.gone}` } as const;
    return {
      state: 'gone',
      reason: (t) => t.schedules.reasons.gone,
      trouble: paused || isSpent ? undefined : trouble,
    };
  }
  if (paused) return { state: 'paused', reason: (t) => t.schedules.reasons.paused };
  if (origin?.fault) {
    const { fault } = origin;
    return {
      state: 'failed',
      reason: () => fault,
      trouble: { layer: 'scheduler', since: last?.at ?? 0, key: `fault ${fault}` },
    };
  }
  return isSpent ? { state: 'paused', reason: (t) => t.schedules.reasons.finished } : undefined;
}

function verdictOnRuns(
  context: Context,
  schedule: Schedule,
  marks: readonly Mark[],
  source?: StoredSource,
): Verdict {
  const last = marks[marks.length - 1];
  if (!last)
    return {
      state: 'new',
      reason: (t) => (schedule.origin?.traceless ? t.schedules.reasons.traceless : t.schedules.reasons.new),
    };
  const { state } = last;
  const reason = reasonFor(schedule, last, source);
  if (!isFailing(state)) return { state, reason };
  const streak = marks.slice(marks.map((mark) => mark.state !== state).lastIndexOf(true) + 1);
  const since = streak[0]?.at ?? last.at;
  // The start of a streak that is longer than the runs that are kept moves on with each run.
  const key = streak.length === marks.length && marks.length > 30 ? `${state} for long` : `${state} ${since}`;
  return { state, reason, trouble: { layer: layerOf(context, schedule, last), since, key } };
}

export function reasonFor(
  schedule: Schedule,
  { state, run, count = 1, dueAt, at }: Mark,
  source?: StoredSource,
): Phrase {
  return ({ schedules: { reasons } }) => {
    if (!run && state === 'missed' && isUnseenOnce(schedule)) return reasons.noSign;
    if (!run)
      return state === 'late' ? reasons.due : reasons.missed(count, source !== undefined && isDead(source));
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

function layerOf(context: Context, schedule: Schedule, { state, run }: Mark): Layer {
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
