import type { Phrase } from '../../../../locales/catalogue';
import type { Context } from '../../../vault/context';
import { isInForce, keyOf, loadDismissals } from '../../dismissals';
import { loadSchedules, type ScheduleSet } from '../load-schedules';
import { standingOf, type Layer, type Standing } from './schedule-status';
import { isDead, loadSources, type StoredSource } from './scheduler-status';
import { isUnseenOnce, type ScheduleState } from './timeline';

/** Acknowledgements are kept among the dismissed findings, under this name. */
export const ALARM_RULE = 'schedule';

/** All schedules, as they stand now. */
export interface Watch {
  readonly standings: readonly Standing[];
  /** Those that the person has not acknowledged, the oldest first. */
  readonly alarms: readonly Alarm[];
  readonly unreadable: ScheduleSet['unreadable'];
}

/** Writes nothing. `runCount` is for looking further back than a state needs. */
export async function watchSchedules(context: Context, runCount?: number): Promise<Watch> {
  const [{ schedules, unreadable }, sources] = await Promise.all([
    loadSchedules(context),
    loadSources(context),
  ]);
  const standings = [];
  for (const schedule of schedules) {
    await context.progress?.('checking', standings.length, schedules.length);
    standings.push(await standingOf(context, schedule, sources.get(schedule.origin?.source ?? ''), runCount));
  }
  await context.progress?.('checking', schedules.length, schedules.length);
  const alarms = alarmsOf(standings, sources.values());
  const dismissals = alarms.length > 0 ? await loadDismissals(context) : undefined;
  const isOpen = ({ path, key }: Alarm) => {
    const dismissal = dismissals?.get(keyOf({ rule: ALARM_RULE, path, subject: key }));
    return !dismissal || !isInForce(dismissal, '');
  };
  return { standings, alarms: alarms.filter(isOpen), unreadable };
}

/** One thing for the Inbox. Acknowledging it goes by `path` and `key`. */
export interface Alarm {
  readonly path: string;
  readonly key: string;
  /** A schedule's name, or a scheduler's when the trouble is all of its jobs'. */
  readonly name: string;
  readonly owner: string;
  readonly state: ScheduleState;
  readonly reason: Phrase;
  readonly layer: Layer;
  readonly since: number;
  /** The ids of the schedules that it stands for. */
  readonly schedules: readonly string[];
}

/** A dead scheduler is one problem, not one for each of its jobs. So is a registry that lost several at once. */
function alarmsOf(standings: readonly Standing[], sources: Iterable<StoredSource>): Alarm[] {
  const groups = new Map<string, Standing[]>();
  for (const standing of standings.filter(({ trouble }) => trouble)) {
    const { schedule, state } = standing;
    const key = state === 'missed' || state === 'gone' ? `${state} ${schedulerOf(standing)}` : schedule.id;
    groups.set(key, [...(groups.get(key) ?? []), standing]);
  }
  const ofJobs = [...groups.values()].flatMap((group) => {
    const shared = group.filter((each) => sharesCause(each, group, standings));
    return [
      ...alarmOfScheduler(shared),
      ...group.filter((each) => !shared.includes(each)).flatMap(alarmOfJob),
    ];
  });
  return [...[...sources].flatMap(alarmOfRegistry), ...ofJobs].sort((a, b) => a.since - b.since);
}

function schedulerOf({ source, schedule }: Standing): string {
  return source?.installation ?? schedule.owner;
}

function sharesCause(standing: Standing, group: readonly Standing[], all: readonly Standing[]): boolean {
  const { source, state } = standing;
  if (state === 'gone') return group.length > 1;
  if (state !== 'missed' || isUnseenOnce(standing.schedule)) return false;
  if (source?.heartbeat !== undefined) return isDead(source);
  // Without a heartbeat: several were missed, and none of that scheduler's jobs has run since.
  const runs = all
    .filter((each) => schedulerOf(each) === schedulerOf(standing))
    .flatMap(({ marks }) => marks.filter(({ run }) => run));
  const unanswered = group.filter(({ trouble }) => runs.every(({ at }) => at < (trouble?.since ?? 0)));
  return unanswered.length > 1 && unanswered.includes(standing);
}

function alarmOfJob({ schedule: { id, path, name, owner }, state, reason, trouble }: Standing): Alarm[] {
  return trouble ? [{ ...trouble, path, name, owner, state, reason, schedules: [id] }] : [];
}

function alarmOfScheduler(shared: readonly Standing[]): Alarm[] {
  const [first] = shared.flatMap(alarmOfJob).sort((a, b) => a.since - b.since);
  if (!first) return [];
  const names = shared.map(({ schedule }) => schedule.name);
  const reason: Phrase = ({ schedules: { reasons } }) =>
    first.state === 'gone' ? reasons.manyGone(names) : reasons.schedulerDown(names);
  return [
    {
      ...first,
      name: first.owner.split('/')[0] ?? '',
      reason,
      schedules: shared.map(({ schedule }) => schedule.id),
    },
  ];
}

function alarmOfRegistry({ path, name, error, failedAt, readAt, checkedAt }: StoredSource): Alarm[] {
  if (!error) return [];
  const reason: Phrase = (t) => t.schedules.reasons.registry(error);
  const key = `unreadable ${failedAt ?? readAt ?? 0}`;
  return [
    {
      path,
      key,
      name,
      owner: name,
      state: 'failed',
      reason,
      layer: 'scheduler',
      since: failedAt ?? readAt ?? checkedAt,
      schedules: [],
    },
  ];
}
