import { PERSON } from '../../base/caller';
import { addTo } from '../../base/groups';
import { compareText } from '../../base/paths';
import { MINUTE } from '../../base/time-units';
import { openDeadRules, type DeadRule } from '../../health/dead-rules';
import { isReviewed, type ChangedFile, type ChangeSet } from '../../history/sets/change-sets';
import type { OpenSet } from '../../history/sets/open-concerns';
import { breachesIn, loadAudit, type AuditFinding } from '../../monitoring/audit/findings';
import {
  alarmJson,
  scheduleJson,
  type AlarmJson,
  type ScheduleJson,
} from '../../monitoring/schedules/schedule-json';
import { checkSchedules } from '../../monitoring/schedules/status/check-schedules';
import type { ScheduleStatus } from '../../monitoring/schedules/status/schedule-status';
import { isRetired } from '../../monitoring/schedules/status/timeline';
import { nextDueOf } from '../../monitoring/schedules/timing';
import { loadDropList } from '../../records/drops/drop-list';
import { isUnsettled, type SkippedFile } from '../../records/drops/skipped-file';
import type { RecordSet } from '../../records/load-records';
import type { SignoffRecord } from '../../records/record';
import { readFreshness, type Freshness } from '../../review/gate/rate-domains';
import { relationsAmong } from '../../review/handoffs/relations';
import { whyHeldBy } from '../../review/jobs/gate-hold';
import { leaseEndOf } from '../../review/jobs/lease';
import { today } from '../../vault/config/daily-notes';
import { isInstructionFile } from '../../vault/config/instruction-files';
import { RISKS } from '../../vault/config/policy';
import type { Context } from '../../vault/context';
import { inSlices } from '../../vault/in-slices';
import type { Unreadable } from '../../vault/unreadable';
import type { LogEntry } from '../../writes/log/log-entry';
import { readLog } from '../../writes/log/read-log';
import { harmOf } from '../changes/review-model';
import { recordRow } from './record-row';
import type { RecordRow } from './record-view';

/** One thing to look at: a record, or all the waiting proposals of one job or run. */
export interface InboxItem {
  readonly key: string;
  readonly rows: readonly [RecordRow, ...RecordRow[]];
  /** Whether little harm can come of it, so that it stands below an alarm. */
  readonly isRoutine: boolean;
}

/** The answer to "does anything need me?", and the records behind it. */
export interface Overview {
  readonly isSetUp: boolean;
  /** What is wrong with the route map or AGENTS.md. It stops every agent, so it needs the person. */
  readonly problem?: { readonly path: string; readonly message: string };
  /** The riskiest first, then the longest waiting. */
  readonly inbox: readonly InboxItem[];
  readonly deadRules: readonly DeadRule[];
  readonly alarms: readonly AlarmJson[];
  /** Newest first. */
  readonly sets: readonly ChangeSet[];
  /** The change sets with a concern that needs the person now, the worst first. */
  readonly openSets: readonly OpenSet[];
  /** Those that will need the person unless another device's log explains them first. */
  readonly waitingSets: readonly OpenSet[];
  /** The reviewed sets whose files are all as they were before. */
  readonly undoneSets: ReadonlySet<ChangeSet>;
  /** The files of the open sets that broke a rule. */
  readonly breaches: readonly AuditFinding[];
  readonly needsYou: number;
  readonly schedules: readonly ScheduleJson[];
  /** Newest first. */
  readonly rows: readonly RecordRow[];
  readonly unreadable: readonly Unreadable[];
  readonly left: readonly SkippedFile[];
  /** The gate's ratings. They need the person only when they hold a job. */
  readonly freshness: Freshness;
  readonly changesAt: number;
  readonly activity: readonly { readonly agent: string; readonly entries: number }[];
}

export async function overviewOf(context: Context, set: RecordSet): Promise<Overview> {
  const { records, problems, left } = set;
  const relations = relationsAmong(records);
  const { control, t } = context;
  await context.pace?.();
  const freshness = await readFreshness(context, set);
  await context.pace?.();
  const watch = await checkSchedules(context);
  await context.pace?.();
  const audit = await loadAudit(context);
  const now = context.clock.now().getTime();
  const openSets = audit.open
    .map(({ set, files }) => ({ set, files: files.filter(({ dueAt }) => dueAt <= now) }))
    .filter(({ files }) => files.length > 0)
    .sort((a, b) => harmIn(a) - harmIn(b));
  const nextDue = audit.open
    .flatMap(({ files }) => files)
    .reduce((first, { dueAt }) => (dueAt > now && dueAt < first ? dueAt : first), Infinity);
  const isUndone = (file: ChangedFile) =>
    isReviewed(file) && audit.history.hashAt(file.from ?? file.path) === file.before;
  const log = await readLog(context, { since: today(context), limit: Infinity });
  const rows: RecordRow[] = [];
  await inSlices(context, 'records', [...records].reverse(), (slice) => {
    for (const record of slice)
      rows.push(
        recordRow(record, context, { relations, held: whyHeldBy(freshness.domains, record, context) }),
      );
  });
  await context.pace?.();
  const waiting = rows
    .filter((row) => row.needsPerson)
    .sort((a, b) => urgency(context, b) - urgency(context, a) || Date.parse(a.since) - Date.parse(b.since));
  const inbox = gather(waiting).map((item) => ({ ...item, isRoutine: urgency(context, item.rows[0]) === 0 }));
  const deadRules = await openDeadRules(context);
  // A rule that lost its place is among the dead rules, where it can be decided on.
  const problem =
    control.problem && control.problem.kind !== 'lost-place'
      ? { path: control.problem.path, message: control.problem.message(t) }
      : undefined;
  const canonical = freshness.domains[0]?.reasons.find(({ kind }) => kind === 'canonical-unreadable');
  const unreadable = [
    ...[...problems, ...watch.unreadable].map(({ path, cause }) => ({ path, message: cause(t) })),
    ...log.unreadable,
    ...(canonical ? [{ path: canonical.path, message: canonical.message }] : []),
  ];
  return {
    isSetUp: control.mapPath !== null && (await loadDropList(context)).folders.size > 0,
    problem,
    inbox,
    deadRules,
    needsYou:
      inbox.length +
      deadRules.length +
      watch.alarms.length +
      openSets.length +
      unreadable.length +
      (left.some(isUnsettled) ? 1 : 0) +
      (problem ? 1 : 0),
    alarms: watch.alarms.map((alarm) => alarmJson(alarm, context)),
    sets: audit.sets,
    openSets,
    waitingSets: audit.open.filter(({ files }) => files.every(({ dueAt }) => dueAt > now)),
    undoneSets: new Set(audit.sets.filter(({ files }) => files.every(isUndone))),
    breaches: breachesIn(audit, now),
    schedules: watch.statuses.map((status) => scheduleJson(status, context)),
    rows,
    unreadable,
    left,
    freshness,
    changesAt: Math.min(changesAt(now, records, watch.statuses, freshness), nextDue),
    activity: activityIn(log.entries),
  };
}

function harmIn({ files }: OpenSet): number {
  return files.reduce((worst, file) => Math.min(worst, harmOf(file)), Infinity);
}

function gather(rows: readonly RecordRow[]): Omit<InboxItem, 'isRoutine'>[] {
  const items = new Map<string, [RecordRow, ...RecordRow[]]>();
  for (const row of rows) {
    const origin = row.integrityProblem ? undefined : row.change?.origin;
    const key = origin ? `from:${origin}` : `${row.kind}:${row.id}`;
    addTo(items, key, row);
  }
  return [...items].map(([key, together]) => ({ key, rows: together }));
}

function urgency({ control }: Context, { integrityProblem, risk, status, change }: RecordRow): number {
  if (integrityProblem) return RISKS.length;
  if (change && (change.path === control.mapPath || isInstructionFile(change.path)))
    return RISKS.indexOf('medium');
  return risk && (status === 'waiting_approval' || status === 'draft') ? RISKS.indexOf(risk) : 0;
}

function activityIn(entries: readonly LogEntry[]): Overview['activity'] {
  const counts = new Map<string, number>();
  for (const { agent, source } of entries) {
    if (agent !== PERSON && !source) counts.set(agent, (counts.get(agent) ?? 0) + 1);
  }
  return [...counts]
    .map(([agent, count]) => ({ agent, entries: count }))
    .sort((a, b) => b.entries - a.entries || compareText(a.agent, b.agent));
}

/** How long after its due time a missing run counts as late. */
const AFTER_DUE = 3 * MINUTE;

/** The next time, in epoch milliseconds, at which the overview may change although no file has changed. */
function changesAt(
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
