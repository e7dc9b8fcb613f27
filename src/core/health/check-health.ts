import { compareText } from '../base/vault/paths';
import { isInForce, keyOf, loadDismissals } from '../monitoring/dismissals';
import type { RecordSet } from '../records/load-records';
import type { Context } from '../vault/context';
import { inSlices } from '../vault/in-slices';
import { RULES, SEVERITIES, type Finding } from './finding';
import { NOTE_RULES, VAULT_RULES } from './rule-table';
import { readVaultState, type VaultState } from './vault-state';
import { watchedFindings } from './watched';

export interface HealthReport {
  /** How many Markdown notes are knowledge. */
  notes: number;
  /** False while the host is still indexing. Until then, nothing is called unlinked. */
  complete: boolean;
  /** In the order of `RULES`, and within a rule the most important first. */
  findings: Finding[];
  /** Snoozed until a day, or ignored. */
  dismissed: (Finding & { until?: string })[];
}

/** A report, with what it was made from. */
export interface HealthScan {
  readonly state: VaultState;
  readonly dismissals: Awaited<ReturnType<typeof loadDismissals>>;
  readonly report: HealthReport;
}

/** Writes nothing. */
export async function checkHealth(context: Context, records: RecordSet): Promise<HealthReport> {
  return (await scanHealth(context, records)).report;
}

export async function scanHealth(context: Context, records: RecordSet): Promise<HealthScan> {
  const [state, dismissals] = await Promise.all([readVaultState(context, records), loadDismissals(context)]);
  const watched = (await watchedFindings(context)).filter(({ path }) => !state.conflictCopies.has(path));
  const report = { notes: state.noteCount, complete: state.index.complete, findings: [], dismissed: [] };
  const scan = { state, dismissals, report };
  for (const [at, rule] of RULES.entries()) {
    await context.progress?.('checking', at, RULES.length);
    const findings = watched
      .filter((finding) => finding.rule === rule)
      .concat(VAULT_RULES[rule]?.(state) ?? []);
    const check = NOTE_RULES[rule];
    if (check) {
      await inSlices(context, 'checking', state.judged, (notes) => {
        for (const finding of check(state, notes)) findings.push(finding);
      });
    }
    await inSlices(context, 'checking', findings.sort(byImportance(state)), (slice) =>
      addToReport(scan, slice),
    );
  }
  return scan;
}

/** Adds findings to the end of a report, each among the open or the dismissed. */
export function addToReport({ state, dismissals, report }: HealthScan, findings: readonly Finding[]): void {
  for (const finding of findings) {
    if (!isReported(state, finding)) continue;
    const dismissal = dismissals.size > 0 ? dismissals.get(keyOf(finding)) : undefined;
    if (!dismissal || !isInForce(dismissal, state.today)) report.findings.push(finding);
    else report.dismissed.push({ ...finding, ...(dismissal.until && { until: dismissal.until }) });
  }
}

/** What stops every agent from writing is reported even in a folder that the person has hidden. */
function isReported({ isIgnored }: VaultState, { rule, severity, path }: Finding): boolean {
  return !isIgnored(path) || rule === 'protected-change' || (rule === 'broken-route' && severity === 'error');
}

export function byImportance({ inbound }: VaultState): (a: Finding, b: Finding) => number {
  const readers = ({ rule, path }: Finding) => (rule === 'stale' ? (inbound.get(path)?.notes ?? 0) : 0);
  return (a, b) =>
    SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity) ||
    Number(b.suggestion !== undefined) - Number(a.suggestion !== undefined) ||
    readers(b) - readers(a) ||
    compareText(a.path, b.path) ||
    compareText(a.subject ?? '', b.subject ?? '');
}
