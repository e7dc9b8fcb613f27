import type { Context } from '../../../vault/context';
import { isInForce, loadDismissals, saveDismissal } from '../../dismissals';
import { loadLongRunHistory } from '../runs/run-history';
import { causeOfRun, isFailing } from './judge-run';
import { judgeSchedule, type Problem, type ScheduleStatus } from './schedule-status';

/** Acknowledgements are kept among the dismissed findings, under these names. */
const RULE = 'alarm';
const OLD_RULE = 'schedule';
const MOST_RUNS_SINCE_OLD = 2000;

/** Version 0.2.0 knew an alarm by its note's path and a key without the cause, such as `failed <time>`. */
export interface OldAcknowledgement {
  readonly path: string;
  readonly key: string;
  readonly time: number;
}

export interface Acknowledgements {
  readonly subjects: ReadonlySet<string>;
  readonly old: readonly OldAcknowledgement[];
}

/** Names a problem of a schedule or a scheduler, by an id that outlasts a rename of its note. */
export function subjectOf(id: string, key: string): string {
  return `${id} ${key}`;
}

export async function loadAcknowledgements(context: Context): Promise<Acknowledgements> {
  const all = [...(await loadDismissals(context)).values()].filter((each) => isInForce(each, ''));
  const under = (name: string) => all.filter(({ rule }) => rule === name);
  return {
    subjects: new Set(under(RULE).map(({ subject = '' }) => subject)),
    old: under(OLD_RULE).map(({ path, subject: key = '', time }) => ({ path, key, time })),
  };
}

export function saveAcknowledgement(context: Context, path: string, subject: string): Promise<void> {
  return saveDismissal(context, { rule: RULE, path, subject }, { action: 'ignore' });
}

/** Whether a problem is the one that its schedule had when the person acknowledged an alarm in version 0.2.0. */
export async function isCoveredByOld(
  context: Context,
  status: ScheduleStatus,
  problem: Problem,
  { key, time }: OldAcknowledgement,
): Promise<boolean> {
  const { schedule } = status;
  const { state, run, since } = problem;
  if (!run) return key === problem.key || (state === 'missed' && key.startsWith('missed ') && time >= since);
  const hasRecovered = ({ timeline }: ScheduleStatus) =>
    timeline.some(
      (entry) => entry.at > time && entry.run?.outcome && !isFailing(entry.state) && entry.state !== 'paused',
    );
  if (!key.startsWith(`${state} `) || hasRecovered(status)) return false;

  const whole = status.timeline.some(({ at }) => at <= time)
    ? status
    : await judgeSchedule(
        context,
        schedule,
        await loadLongRunHistory(context, schedule, MOST_RUNS_SINCE_OLD),
      );
  const alike = whole.timeline.flatMap((entry) => (entry.state === state && entry.run ? entry.run : []));
  const then = alike.filter(({ startedAt }) => startedAt <= time).pop() ?? alike[0] ?? run;
  return !hasRecovered(whole) && causeOfRun(schedule, then) === causeOfRun(schedule, run);
}
