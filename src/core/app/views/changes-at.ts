import { MINUTE } from '../../base/time-units';
import type { ScheduleStatus } from '../../monitoring/schedules/status/schedule-status';
import { isRetired } from '../../monitoring/schedules/status/timeline';
import { nextDueOf } from '../../monitoring/schedules/timing';
import type { SignoffRecord } from '../../records/record';
import type { Freshness } from '../../review/gate/rate-domains';
import { leaseEndOf } from '../../review/jobs/lease';

/** By then a run that has not come is late. */
const AFTER_DUE = 3 * MINUTE;

/** The next time, in epoch milliseconds, at which the overview may change without any file doing so. */
export function changesAt(
  now: number,
  records: readonly SignoffRecord[],
  statuses: readonly ScheduleStatus[],
  freshness: Freshness,
): number {
  const ofSchedule = ({ schedule, timeline, nextDue = Infinity }: ScheduleStatus) => {
    const last = timeline[timeline.length - 1];
    const due = schedule.timing?.kind === 'interval' ? nextDue : nextDueOf(schedule.timing)(now - AFTER_DUE);
    const pending =
      last?.state === 'running'
        ? last.at + schedule.timeout
        : last && !last.run
          ? last.at + schedule.grace
          : Infinity;
    return [(due ?? Infinity) + AFTER_DUE, pending];
  };
  const times = [
    freshness.changesAt ?? Infinity,
    ...records.map((record) => Date.parse(leaseEndOf(record) ?? '')),
    ...statuses.filter(({ schedule }) => !isRetired(schedule)).flatMap(ofSchedule),
  ];
  return times.reduce((first, time) => (time > now && time < first ? time : first), Infinity);
}
