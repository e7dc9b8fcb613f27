import type { Context } from '../operation';
import type { RecordSet } from '../records/load-records';
import { compareText } from '../vault/paths';
import { isInForce, keyOf, loadDismissals } from './dismissals';
import { RULES, SEVERITIES, type Finding, type RuleName } from './finding';
import { movedHome } from './moved-home';
import { brokenLink } from './rules/broken-link';
import { brokenRoute } from './rules/broken-route';
import { canonicalTooLong } from './rules/canonical-too-long';
import { indexOnly } from './rules/index-only';
import { instructionsAtRisk } from './rules/instructions-at-risk';
import { invalidRecord } from './rules/invalid-record';
import { orphan } from './rules/orphan';
import { secret } from './rules/secret';
import { stale } from './rules/stale';
import { staleInstruction } from './rules/stale-instruction';
import { startupTooLong } from './rules/startup-too-long';
import { strayFile } from './rules/stray-file';
import { syncConflict } from './rules/sync-conflict';
import { unreadableFile } from './rules/unreadable-file';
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

/** The other rules are among `watchedFindings`. */
const CHECKS: Partial<Record<RuleName, (state: VaultState) => Finding[]>> = {
  'broken-route': (state) => [...brokenRoute(state), ...movedHome(state)],
  'invalid-record': invalidRecord,
  secret,
  'sync-conflict': syncConflict,
  'stale-instruction': staleInstruction,
  'instructions-at-risk': instructionsAtRisk,
  'startup-too-long': startupTooLong,
  'canonical-too-long': canonicalTooLong,
  'unreadable-file': unreadableFile,
  'broken-link': brokenLink,
  stale,
  'stray-file': strayFile,
  orphan,
  'index-only': indexOnly,
};

/** Writes nothing. */
export async function checkHealth(context: Context, records: RecordSet): Promise<HealthReport> {
  const [state, dismissals] = await Promise.all([readVaultState(context, records), loadDismissals(context)]);
  const watched = (await watchedFindings(context)).filter(({ path }) => !state.conflictCopies.has(path));
  const report: HealthReport = {
    notes: state.noteCount,
    complete: state.index.complete,
    findings: [],
    dismissed: [],
  };
  for (const rule of RULES) {
    const findings = watched.filter((finding) => finding.rule === rule).concat(CHECKS[rule]?.(state) ?? []);
    for (const finding of findings.sort(byImportance(state))) {
      if (!isReported(state, finding)) continue;
      const dismissal = dismissals.size > 0 ? dismissals.get(keyOf(finding)) : undefined;
      if (!dismissal || !isInForce(dismissal, state.today)) report.findings.push(finding);
      else report.dismissed.push({ ...finding, ...(dismissal.until && { until: dismissal.until }) });
    }
  }
  return report;
}

/** What stops every agent from writing is reported even in a folder that the person has hidden. */
function isReported({ isIgnored }: VaultState, { rule, severity, path }: Finding): boolean {
  return !isIgnored(path) || rule === 'protected-change' || (rule === 'broken-route' && severity === 'error');
}

function byImportance({ inbound }: VaultState): (a: Finding, b: Finding) => number {
  const readers = ({ rule, path }: Finding) => (rule === 'stale' ? (inbound.get(path)?.notes ?? 0) : 0);
  return (a, b) =>
    SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity) ||
    Number(b.suggestion !== undefined) - Number(a.suggestion !== undefined) ||
    readers(b) - readers(a) ||
    compareText(a.path, b.path) ||
    compareText(a.subject ?? '', b.subject ?? '');
}
