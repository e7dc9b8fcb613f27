import type { Phrase } from '../../../../locales/catalogue';
import { textHash } from '../../../base/hash';
import { DAY } from '../../../base/time-units';
import { openHistory } from '../../../history/store/open-history';
import type { Context } from '../../../vault/context';
import { believedRuns, isAhead } from '../runs/dated-runs';
import { joinRuns } from '../runs/join-runs';
import type { UnreadableNote } from '../runs/logged-runs';
import type { RunHistory } from '../runs/run-history';
import { coveredUntil, type Run } from '../runs/run';
import type { Schedule } from '../schedule';
import { nextDueOf, nextRequiredOf, timingKey } from '../timing';
import { causeOfRun, failingSinceOf, isFailing, type ScheduleState } from './judge-run';
import { layerOf, reasonFor, type ProblemLayer } from './reasons';
import { knownUntil, loadSchedulerStatuses, type StoredSchedulerStatus } from './scheduler-status';
import { isRetimed, isRetired, runTimeline, type TimelineEntry } from './timeline';

interface Verdict {
  readonly state: ScheduleState;
  readonly reason: Phrase;
}

export interface Problem extends Verdict {
  readonly layer: ProblemLayer;
  readonly since: number;
  /** Its kind, its beginning and its cause. It stays the same for as long as the trouble does. */
  readonly key: string;
  readonly run?: Run;
}

/** A schedule's current status. It is derived each time that it is needed, and never stored. */
export interface ScheduleStatus extends Verdict {
  readonly schedule: Schedule;
  readonly scheduler?: StoredSchedulerStatus;
  /** All that is wrong, so that acknowledging one thing does not hide the next. */
  readonly problems: readonly Problem[];
  readonly timeline: readonly TimelineEntry[];
  readonly nextDue?: number;
  /** The time of the last import, if that is too old to say how things stand now. */
  readonly oldSince?: number;
}

/** The one judgement of a schedule, which the command, the alarms and the timeline all read. */
export async function judgeSchedule(
  context: Context,
  schedule: Schedule,
  history: RunHistory,
  schedulers?: ReadonlyMap<string, StoredSchedulerStatus>,
): Promise<ScheduleStatus> {
  const { origin, timing, grace } = schedule;
  const now = context.clock.now().getTime();
  const scheduler = origin && (schedulers ?? (await loadSchedulerStatuses(context))).get(origin.source);
  const asOf = origin ? Math.min(now, knownUntil(schedule, history.runs, scheduler)) : now;
  const runs = joinRuns(schedule, believedRuns(history.runs, now), asOf);
  const last = runs.at(-1);
  const isUndated = last
    ? !origin && last.timing !== timingKey(timing)
    : schedule.since === undefined || isRetimed(schedule);
  const seenAt = timing && isUndated ? await firstSeenAt(context, schedule) : undefined;
  const timeline = runTimeline(schedule, runs, asOf, seenAt);

  const retired = verdictOnRetired(schedule, timeline);
  const ahead = history.runs.find(({ startedAt }) => isAhead(startedAt, now));
  const ofRuns = problemOfRuns(context, { schedule, scheduler, timeline }, runs, asOf, ahead);
  const ofFiles = [...faultOf(schedule, last), ...gapOf(history.unreadable[0], last?.startedAt ?? now)];
  const { state, reason } =
    retired ??
    ofFiles[0] ??
    (ofRuns[0]?.state === 'missed' ? ofRuns[0] : undefined) ??
    verdictOnRuns(
      { schedule, scheduler, timeline },
      Boolean(timing) && isUndated && seenAt === undefined && !Number.isFinite(schedule.firstDue),
    );
  const isOld =
    now - asOf > DAY ||
    (nextRequiredOf(timing)(Math.max(asOf, last ? coveredUntil(last) : 0)) ?? now) + grace < now;
  const lastEnd = last?.finishedAt ?? schedule.since ?? now;
  const nextDue = nextDueOf(timing)(timing?.kind === 'interval' && !last?.silentUntil ? lastEnd : now);
  return {
    schedule,
    scheduler,
    state,
    reason,
    problems: retired ? retired.problems : [...ofFiles, ...ofRuns],
    timeline,
    nextDue: isRetired(schedule) ? undefined : nextDue,
    oldSince: origin && isOld && !isRetired(schedule) ? asOf : undefined,
  };
}

/** Since when the history has known a note as it is now. */
async function firstSeenAt(context: Context, { path }: Schedule): Promise<number | undefined> {
  const history = await openHistory(context).catch(() => undefined);
  if (history?.hashAt(path) !== textHash((await context.files.read(path)) ?? '')) return undefined;
  return history.changesTo(path).at(-1)?.seenAt ?? history.settings.startedAt;
}

function verdictOnRetired(
  { paused, origin, timing }: Schedule,
  timeline: readonly TimelineEntry[],
): (Verdict & { problems: Problem[] }) | undefined {
  const last = timeline.at(-1);
  const isCompleted =
    origin?.finished === true || (timing?.kind === 'once' && last?.run?.outcome !== undefined);
  // A completed job is judged by its last run, even if its scheduler has removed the job since.
  if (isCompleted && last && (timing?.kind === 'once' || isFailing(last.state))) return undefined;
  if (origin?.gone !== undefined) {
    const verdict: Verdict = { state: 'gone', reason: (t) => t.schedules.reasons.gone };
    const problem = {
      ...verdict,
      layer: 'scheduler',
      since: origin.gone,
      key: `gone ${origin.gone}`,
    } as const;
    return { ...verdict, problems: paused || isCompleted ? [] : [problem] };
  }
  if (!paused && (!isCompleted || origin?.fault)) return undefined;
  return {
    state: 'paused',
    reason: (t) => t.schedules.reasons[paused ? 'paused' : 'finished'],
    problems: [],
  };
}

function faultOf({ origin }: Schedule, last: Run | undefined): Problem[] {
  const { fault, faultSince } = origin ?? {};
  if (!fault) return [];
  const since = faultSince ?? last?.startedAt ?? 0;
  return [
    { state: 'failed', reason: () => fault, layer: 'scheduler', since, key: `fault ${faultSince ?? fault}` },
  ];
}

/** The runs that could be read may be older than a failure in the note that could not. */
function gapOf(note: UnreadableNote | undefined, since: number): Problem[] {
  return note
    ? [{ state: 'unverified', reason: note.cause, layer: 'job', since, key: `unreadable ${note.path}` }]
    : [];
}

type Judged = Pick<ScheduleStatus, 'schedule' | 'scheduler' | 'timeline'>;

function verdictOnRuns({ schedule, scheduler, timeline }: Judged, isUnseen: boolean): Verdict {
  const last = timeline.at(-1);
  if (last) return { state: last.state, reason: reasonFor(schedule, last, scheduler) };
  const why = schedule.origin?.traceless ? 'traceless' : isUnseen ? 'notWatched' : 'new';
  return { state: 'new', reason: (t) => t.schedules.reasons[why] };
}

/** A failure stands while the next run is due, going on or held by a pause. A miss is over once a run has begun. */
function problemOfRuns(
  context: Context,
  { schedule, scheduler, timeline }: Judged,
  runs: readonly Run[],
  asOf: number,
  ahead: Run | undefined,
): Problem[] {
  const entry = timeline
    .filter(({ state, run }) => (run ? state !== 'running' && state !== 'paused' : state === 'missed'))
    .pop();
  if (!entry || !isFailing(entry.state) || (!entry.run && entry !== timeline.at(-1))) return [];
  const { state, run, at } = entry;
  const [layer, reason] = [layerOf(context, schedule, entry), reasonFor(schedule, entry, scheduler)];
  if (run) {
    const since = failingSinceOf(schedule, runs, asOf) ?? at;
    const key = `${state} ${since} ${textHash(causeOfRun(schedule, run)).slice(0, 8)}`;
    return [{ state, reason, layer, since, key, run }];
  }
  // Devices may differ on the first due time of a note that was typed by hand, but not on what came before it.
  const key = `missed ${Math.max(runs.at(-1)?.startedAt ?? 0, schedule.since ?? 0)}`;
  const withClock: Phrase = (t) => t.schedules.reasons.datedAhead(reason(t));
  return [{ state, reason: ahead ? withClock : reason, layer, since: at, key }];
}
