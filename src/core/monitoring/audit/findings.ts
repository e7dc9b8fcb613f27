import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { isInForce, keyOf, loadDismissals } from '../dismissals';
import { loadSchedules } from '../schedules/load-schedules';
import { loadRuns } from '../schedules/runs/run-history';
import type { AuditFinding } from './audit-finding';
import { protectedChanges } from './protected-change';
import { graceIn } from './receipts';
import { unloggedWrites } from './unlogged-write';

/** A night of a job that runs every few minutes. */
const RUNS_READ = 300;

export interface Breaches {
  /** One for each file, the oldest first. */
  readonly open: readonly AuditFinding[];
  /** When the next grace period ends, with no file changing. */
  readonly changesAt?: number;
}

/** Also those that are dismissed or not yet due. Hashes nothing but the files that a device has flagged. */
export async function auditFindings(
  context: Context,
  { onlyWarnings = false } = {},
): Promise<AuditFinding[]> {
  const grace = await graceIn(context);
  const schedules = [];
  for (const schedule of (await loadSchedules(context)).schedules)
    schedules.push({ schedule, runs: await loadRuns(context, schedule, RUNS_READ) });
  return [
    ...(await protectedChanges(context, grace)),
    ...(await unloggedWrites(context, schedules, { grace, onlyWarnings })),
  ];
}

export async function withoutDismissed(context: Context, findings: AuditFinding[]): Promise<AuditFinding[]> {
  if (findings.length === 0) return findings;
  const dismissals = await loadDismissals(context);
  return findings.filter((finding) => {
    const dismissal = dismissals.get(keyOf(finding));
    return !dismissal || !isInForce(dismissal, today(context));
  });
}

/** The warnings that need the person now. Writes nothing. */
export async function openBreaches(context: Context): Promise<Breaches> {
  const warnings = await withoutDismissed(context, await auditFindings(context, { onlyWarnings: true }));
  const now = context.clock.now().getTime();
  const open = new Map<string, AuditFinding>();
  let changesAt: number | undefined;
  for (const finding of warnings) {
    if (finding.dueAt > now) changesAt = Math.min(finding.dueAt, changesAt ?? Infinity);
    else if (!open.has(finding.path)) open.set(finding.path, finding);
  }
  return { open: [...open.values()].sort((a, b) => a.at - b.at), changesAt };
}
