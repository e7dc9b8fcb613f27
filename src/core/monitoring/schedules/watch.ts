import type { Context } from '../../vault/context';
import { isInForce, keyOf, loadDismissals } from '../dismissals';
import { alarmsOf, type Alarm } from './alarms';
import { loadSchedules, type ScheduleSet } from './load-schedules';
import { loadSources } from './sources';
import { standingOf, type Standing } from './standing';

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
