import { compareText } from '../../base/paths';
import { ABSENT, type Change } from '../../history/change';
import {
  changeSetsOf,
  changesOf,
  GRACE_MS,
  type ChangedFile,
  type ChangeSet,
} from '../../history/sets/change-sets';
import { openSets, type OpenSet } from '../../history/sets/open-concerns';
import type { History } from '../../history/store/history';
import { openHistory } from '../../history/store/open-history';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { dismissalKey, isInForce, loadDismissals } from '../dismissals';
import { attributeRuns, type RunChanges } from './run-changes';

/** A change that broke a rule, or that a run made without a log entry. */
export interface AuditFinding {
  readonly rule: 'protected-change' | 'unlogged-write';
  readonly severity: 'info' | 'warning';
  readonly path: string;
  readonly message: string;
  /** The file's hash after the change, so that a decision about this change covers no later one. */
  readonly subject: string;
  /** When it was seen, in epoch milliseconds. It is not reported before `dueAt`. */
  readonly at: number;
  readonly dueAt: number;
  readonly changes: readonly Change[];
}

/** The change sets as the person sees them: with what runs did put down to those runs. */
export interface Audit {
  readonly history: History;
  /** The newest first. */
  readonly sets: readonly ChangeSet[];
  /** The sets that need the person, or will once their concerns are due. */
  readonly open: readonly OpenSet[];
  /** The newest first, and including those that are dismissed or not yet due. */
  readonly findings: readonly AuditFinding[];
  readonly isDismissed: (finding: AuditFinding) => boolean;
}

/** Writes nothing, and knows only what a snapshot has seen. */
export async function loadAudit(context: Context): Promise<Audit> {
  const history = await openHistory(context);
  const runs = await attributeRuns(context, history);
  const sets = await changeSetsOf(context, history);
  const undismissed = await openSets(context, history, sets);
  const warnings = new Map(
    undismissed.flatMap(({ files }) => files.map((file) => [file, warningsOf(context, file)])),
  );
  const findings = [
    ...[...warnings.values()].flat(),
    ...runs.reverse().flatMap((run) => infosOf(context, run)),
  ];
  const dismissals = findings.length > 0 ? await loadDismissals(context) : undefined;
  const isDismissed = (finding: AuditFinding) => {
    const dismissal = dismissals?.get(dismissalKey(finding));
    return dismissal !== undefined && isInForce(dismissal, today(context));
  };
  const needsPerson = (file: ChangedFile) =>
    file.concerns.some((kind) => kind !== 'rule') || !warnings.get(file)?.every(isDismissed);
  const open = undismissed
    .map(({ set, files }) => ({ set, files: files.filter(needsPerson) }))
    .filter(({ files }) => files.length > 0);
  return { history, sets, open, findings, isDismissed };
}

function warningsOf({ t }: Context, file: ChangedFile): AuditFinding[] {
  const { path, rule, after: subject, dueAt } = file;
  if (!rule) return [];
  const changes = changesOf(file);
  const common = { severity: 'warning', path, subject, at: changes[0]?.seenAt ?? 0, dueAt, changes } as const;
  const kind = file.kind === 'moved' ? 'moved' : kindOf(file);
  const schedule = changes.find(({ actor }) => actor?.isStray)?.actor?.summary;
  const warnings: AuditFinding[] = [];
  if (rule !== 'stray')
    warnings.push({ ...common, rule: 'protected-change', message: t.audit.protectedChange(kind, rule) });
  if (schedule !== undefined)
    warnings.push({
      ...common,
      rule: 'unlogged-write',
      message: t.audit.unloggedWrite(kind, schedule, true),
    });
  return warnings;
}

/** What a run changed without a log entry, where its schedule allows that or another job may have done it. */
function infosOf({ t }: Context, { schedule, changes }: RunChanges): AuditFinding[] {
  return changes
    .filter(({ actor, isReviewed }) => !isReviewed && (!actor || (actor.basis === 'guess' && !actor.isStray)))
    .map((change) => ({
      rule: 'unlogged-write',
      severity: 'info',
      path: change.path,
      message: t.audit.unloggedWrite(kindOf(change), schedule.name, false),
      subject: change.after,
      at: change.seenAt,
      dueAt: change.waits ? change.seenAt + GRACE_MS : 0,
      changes: [change],
    }));
}

export function kindOf({ before, after }: Pick<Change, 'before' | 'after'>) {
  return after === ABSENT ? 'deleted' : before === ABSENT ? 'created' : 'changed';
}

/**
 * Keeps one finding for each file and rule: the first, unless that is not due yet and a later one is. They are sorted by
 * rule and path.
 */
export function oneForEachFile(
  findings: readonly AuditFinding[],
  now: number,
  isPerRule = true,
): AuditFinding[] {
  const chosen = new Map<string, AuditFinding>();
  for (const finding of findings) {
    const key = `${isPerRule ? finding.rule : ''} ${finding.path}`;
    const known = chosen.get(key);
    if (!known || (known.dueAt > now && finding.dueAt <= now && known.severity === finding.severity))
      chosen.set(key, finding);
  }
  return [...chosen.values()].sort((a, b) => compareText(a.rule, b.rule) || compareText(a.path, b.path));
}

/** The warnings that are due and not dismissed, one for each file, the oldest first. */
export function breachesIn({ findings, isDismissed }: Audit, now: number): AuditFinding[] {
  const due = findings.filter(
    (finding) => finding.severity === 'warning' && finding.dueAt <= now && !isDismissed(finding),
  );
  return oneForEachFile(due, now, false).sort((a, b) => a.at - b.at);
}
