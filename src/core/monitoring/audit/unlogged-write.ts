import { DAY } from '../../base/time-units';
import { ownershipEntryCovers } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import { isAllowedPath } from '../schedules/allowed-paths';
import type { Run } from '../schedules/runs/run';
import type { Schedule } from '../schedules/schedule';
import type { AuditFinding } from './audit-finding';
import { loadEvidence } from './evidence';
import { isAudited } from './guard';
import { isRecorded } from './is-recorded';
import { isOwnExcuse } from './own-word';
import { ANY } from './receipts';
import { ABSENT } from './version';

const REPORTED_FOR_MS = 14 * DAY;

export interface ScheduleRuns {
  readonly schedule: Schedule;
  readonly runs: readonly Run[];
}

/**
 * Returns one finding for each file: its last unlogged change outside a schedule's allowed paths, or else its last of
 * any.
 */
export async function unloggedWrites(
  context: Context,
  schedules: readonly ScheduleRuns[],
  { grace, onlyWarnings }: { grace: number; onlyWarnings: boolean },
): Promise<AuditFinding[]> {
  const oldest = context.clock.now().getTime() - REPORTED_FOR_MS;
  const runs = schedules
    .flatMap(({ schedule, runs }) =>
      runs.map(({ startedAt, finishedAt, unlogged, by }) => ({
        schedule,
        by,
        unlogged,
        from: startedAt,
        to: finishedAt,
      })),
    )
    .filter(({ from, to = from }) => to > oldest)
    .sort((a, b) => a.from - b.from);
  const changes = runs.flatMap(({ schedule, by, unlogged, from, to = from }) =>
    unlogged.flatMap((change) => {
      const { path } = change;
      // Two jobs that run at once each see the other's writes, so the other's allowed paths excuse a change, if it
      // declares any.
      const isStray =
        !isAllowedPath(context, schedule, path) &&
        !runs.some(
          (other) =>
            other.from <= to &&
            (other.to ?? other.from + other.schedule.timeout) >= from &&
            [...other.schedule.writes, ...other.schedule.expects].some((target) =>
              ownershipEntryCovers(context, target, path),
            ),
        );
      const isWanted = (isStray || !onlyWarnings) && isAudited(context, path);
      return isWanted ? { change, schedule, by, from, to, isStray } : [];
    }),
  );
  if (!changes[0]) return [];

  const evidence = await loadEvidence(context, changes[0].from);
  const findings = new Map<string, AuditFinding>();
  for (const { change, schedule, by, from, to, isStray } of changes) {
    const { path, kind, after = kind === 'deleted' ? ABSENT : ANY } = change;
    const accepted = evidence(path).some((item) => item.kind === 'accepted' && item.at >= to);
    const counted = evidence(path).filter((item) => !isStray || !isOwnExcuse(context, schedule, by, item));
    if (accepted || isRecorded(change, { from, to }, counted)) continue;
    const isSaid = isRecorded(change, { from, to }, evidence(path));
    const earlier = findings.get(path);
    const isDue = to + grace <= context.clock.now().getTime();
    // A change that is still in its grace period must not hide one that is due.
    if (earlier && (earlier.severity === 'warning' ? !isStray || !isDue : !isStray && !isDue)) continue;
    findings.set(path, {
      rule: 'unlogged-write',
      severity: isStray ? 'warning' : 'info',
      path,
      subject: after,
      message: isSaid
        ? context.t.audit.strayWrite(kind, schedule.name)
        : context.t.audit.unloggedWrite(kind, schedule.name, isStray),
      at: to,
      dueAt: to + grace,
      version: { hash: after },
    });
  }
  return [...findings.values()];
}
