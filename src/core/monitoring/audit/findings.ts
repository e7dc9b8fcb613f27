import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import type { Unreadable } from '../../vault/unreadable';
import { dismissalKey, isInForce, loadDismissals } from '../dismissals';
import { loadSchedules } from '../schedules/load-schedules';
import { loadRunHistory, loadRuns } from '../schedules/runs/run-history';
import type { AuditFinding } from './audit-finding';
import { protectedChanges } from './protected-change';
import { graceIn } from './receipts';
import { unloggedWrites } from './unlogged-write';

/** Enough runs to cover a night of a job that runs every few minutes. */
const RUNS_READ = 300;

export interface Breaches {
  /** The open warnings, one for each file, the oldest first. */
  readonly open: readonly AuditFinding[];
  /** When the next grace period ends. The list changes then, even if no file does. */
  readonly changesAt?: number;
}

/**
 * Lists the audit's findings, including those that are dismissed or not yet due. It hashes only the files that a device
 * has flagged.
 */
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

/** The schedules and run notes that could not be read. What those runs changed is missing from the findings. */
export async function unreadableRuns(context: Context): Promise<Unreadable[]> {
  const { schedules, unreadable } = await loadSchedules(context);
  const notes = [...unreadable];
  for (const schedule of schedules)
    notes.push(...(await loadRunHistory(context, schedule, RUNS_READ)).unreadable);
  return notes.map(({ path, cause }) => ({ path, message: cause(context.t) }));
}

export async function withoutDismissed(context: Context, findings: AuditFinding[]): Promise<AuditFinding[]> {
  if (findings.length === 0) return findings;
  const dismissals = await loadDismissals(context);
  return findings.filter((finding) => {
    const dismissal = dismissals.get(dismissalKey(finding));
    return !dismissal || !isInForce(dismissal, today(context));
  });
}

/** Lists the warnings that need the person now. It writes nothing. */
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
