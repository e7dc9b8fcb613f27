import { compareText } from '../base/paths';
import { dismissalKey, isInForce, loadDismissals } from '../monitoring/dismissals';
import type { RecordSet } from '../records/load-records';
import type { Context } from '../vault/context';
import { inSlices } from '../vault/in-slices';
import { RULE_NAMES, SEVERITIES, type HealthFinding, type RuleName } from './finding';
import { isLeftAsItIs } from './left-as-it-is';
import type { ClassifiedNote } from './links/inbound-links';
import { activityIn, type ActivityData, type HealthRules, type RuleFinding } from './rule';
import { readVaultState, type VaultState } from './vault-state';

export interface HealthReport {
  /** How many Markdown notes there are, apart from ignored ones and the product's own. */
  notes: number;
  /** False while the host is still indexing. Until it is done, no note is reported as unlinked. */
  complete: boolean;
  /** The open findings, in the order of `RULE_NAMES`, and within a rule the most important first. */
  findings: HealthFinding[];
  /** The findings that are snoozed until a day, or ignored. */
  dismissed: (HealthFinding & { until?: string })[];
}

/** A report together with the data that it was made from, so that it can be updated without a full scan. */
export interface HealthScan {
  readonly rules: HealthRules;
  readonly state: VaultState;
  readonly dismissals: Awaited<ReturnType<typeof loadDismissals>>;
  readonly report: HealthReport;
}

/** Runs every rule and returns the report. It writes nothing. */
export async function checkHealth(
  context: Context,
  records: RecordSet,
  rules: HealthRules,
): Promise<HealthReport> {
  return (await scanHealth(context, records, rules)).report;
}

export async function scanHealth(
  context: Context,
  records: RecordSet,
  rules: HealthRules,
): Promise<HealthScan> {
  const activity = activityIn(context);
  const audit = await activity.audit();
  const [state, dismissals] = await Promise.all([
    readVaultState(context, records, audit),
    loadDismissals(context),
  ]);
  const report = { notes: state.noteCount, complete: state.index.complete, findings: [], dismissed: [] };
  const scan = { rules, state, dismissals, report };
  const ofActivity = await activityFindings(activity, scan, RULE_NAMES);
  for (const [at, name] of RULE_NAMES.entries()) {
    await context.progress?.('checking', at, RULE_NAMES.length);
    const { checkVault, checkSecrets, checkNotes } = rules[name];
    const findings = [
      ...ofActivity.filter(({ rule }) => rule === name),
      ...withRuleName(name, (await checkVault?.(state)) ?? checkSecrets?.(state, state.index.secrets)),
    ];
    if (checkNotes) {
      await inSlices(context, 'checking', state.checkedNotes, async (notes) => {
        for (const finding of await noteFindings(scan, name, notes)) findings.push(finding);
      });
    }
    await inSlices(context, 'checking', findings.sort(byImportance(state)), (slice) =>
      addToReport(scan, slice),
    );
  }
  return scan;
}

/** Runs the named rules' checks of activity. A conflict copy is left out, since `sync-conflict` reports it. */
export async function activityFindings(
  activity: ActivityData,
  { rules, state }: HealthScan,
  names: readonly RuleName[],
): Promise<HealthFinding[]> {
  const findings: HealthFinding[][] = [];
  for (const name of names) findings.push(withRuleName(name, await rules[name].checkActivity?.(activity)));
  return findings.flat().filter(({ path }) => !state.conflictCopies.has(path));
}

/** Runs a rule's check of single notes. What it finds in a note that nobody tends is minor, whatever the rule. */
export async function noteFindings(
  { rules, state }: HealthScan,
  rule: RuleName,
  notes: readonly ClassifiedNote[],
): Promise<HealthFinding[]> {
  const isUntended = (path: string) => {
    const note = state.index.notes.get(path);
    // A file that cannot be opened has not been checked at all.
    return note && note.damage?.part !== 'file' && isLeftAsItIs({ note, kind: state.kindOf(note) });
  };
  const findings = (await rules[rule].checkNotes?.(state, notes)) ?? [];
  return findings.map((finding) => ({
    rule,
    ...finding,
    minor: finding.minor || isUntended(finding.path) || undefined,
  }));
}

export function withRuleName(rule: RuleName, findings: readonly RuleFinding[] = []): HealthFinding[] {
  return findings.map((finding) => ({ rule, ...finding }));
}

/** Appends each finding to the report's open or dismissed findings. */
export function addToReport(
  { state, dismissals, report }: HealthScan,
  findings: readonly HealthFinding[],
): void {
  for (const finding of findings) {
    if (!isReported(state, finding)) continue;
    const dismissal = dismissals.size > 0 ? dismissals.get(dismissalKey(finding)) : undefined;
    if (!dismissal || !isInForce(dismissal, state.today)) report.findings.push(finding);
    else report.dismissed.push({ ...finding, ...(dismissal.until && { until: dismissal.until }) });
  }
}

/**
 * A change to a protected file, or a map that stops every agent, is reported even in a folder that the person has
 * hidden.
 */
function isReported({ isIgnored }: VaultState, { rule, severity, path }: HealthFinding): boolean {
  return !isIgnored(path) || rule === 'protected-change' || (rule === 'broken-route' && severity === 'error');
}

export function byImportance({ inbound }: VaultState): (a: HealthFinding, b: HealthFinding) => number {
  const readers = ({ rule, path }: HealthFinding) => (rule === 'stale' ? (inbound.get(path)?.notes ?? 0) : 0);
  return (a, b) =>
    Number(a.minor ?? false) - Number(b.minor ?? false) ||
    SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity) ||
    Number(b.suggestion !== undefined) - Number(a.suggestion !== undefined) ||
    readers(b) - readers(a) ||
    compareText(a.path, b.path) ||
    compareText(a.subject ?? '', b.subject ?? '');
}
