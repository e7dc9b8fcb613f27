import { showHealth } from '../../../src/core/app/health/show-health';
import { perform } from '../../../src/core/app/perform';
import {
  RULE_NAMES,
  SEVERITIES,
  type HealthFinding,
  type RuleName,
  type Severity,
} from '../../../src/core/health/finding';
import { showLinks } from '../../../src/core/health/links/show-links';
import type { LinkCounts } from '../../../src/core/markdown/note-index';
import type { Session } from '../../../src/core/vault/context';
import { counted, EXIT, type Reply } from '../output';

/** Enough to see what a rule finds. `--rule` and `--json` list everything. */
const SHOWN_PER_RULE = 10;

export interface HealthOptions {
  readonly rule?: RuleName;
  readonly failOn?: Severity;
}

export async function healthReply(session: Session, { rule, failOn }: HealthOptions): Promise<Reply> {
  const json = await perform(session, showHealth, { rule });
  const { notes, findings, dismissed } = json;
  const fails =
    failOn && findings.some(({ severity }) => SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(failOn));
  const total = `${counted(findings.length, 'finding')} in ${counted(notes, 'note')}`;
  return {
    json,
    lines: () => [
      ...RULE_NAMES.flatMap((name) => ruleLines(name, findings, rule ? Infinity : SHOWN_PER_RULE)),
      dismissed > 0 ? `${total}; ${dismissed} more snoozed or ignored.` : `${total}.`,
    ],
    exitCode: fails ? EXIT.checkFailed : EXIT.done,
  };
}

export async function linksReply(session: Session, note: string | undefined): Promise<Reply> {
  const json = await perform(session, showLinks, { note });
  const lines = () =>
    Object.entries(json.resolved).flatMap(([path, resolved]) => {
      const links = [...linkLines(resolved, ''), ...linkLines(json.unresolved[path] ?? {}, ' (unresolved)')];
      return links.length > 0 || note ? [path, ...links] : [];
    });
  return { json, lines };
}

function ruleLines(rule: RuleName, all: readonly Omit<HealthFinding, 'fixes'>[], limit: number): string[] {
  const findings = all.filter((finding) => finding.rule === rule);
  if (findings.length === 0) return [];
  return [
    `${rule} (${findings.length})`,
    ...findings
      .slice(0, limit)
      .map(({ severity, path, message }) => `  ${severity.padEnd(7)}  ${path}: ${message}`),
    ...(findings.length > limit
      ? [`  and ${findings.length - limit} more: signoff health --rule ${rule}`]
      : []),
    '',
  ];
}

function linkLines(links: LinkCounts, remark: string): string[] {
  return Object.entries(links).map(
    ([target, count]) => `  → ${target}${count > 1 ? ` ×${count}` : ''}${remark}`,
  );
}
