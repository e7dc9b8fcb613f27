import { Option, type Command } from 'commander';
import { RULES, SEVERITIES, type Finding, type RuleName, type Severity } from '../../core/health/finding';
import { showHealth } from '../../core/health/operations/show-health';
import { showLinks } from '../../core/health/operations/show-links';
import type { LinkCounts } from '../../core/notes/note-index';
import { respond } from '../invocation';
import { counted, EXIT } from '../output';

/** Enough to see what a rule finds. `--rule` and `--json` list everything. */
const SHOWN_PER_RULE = 10;

export function addHealthCommands(program: Command): void {
  program
    .command('health')
    .description('stale and orphaned notes, broken links and routes, damaged records')
    .option('--rule <rule>', `list all findings of one rule: ${RULES.join(', ')}`)
    .addOption(new Option('--fail-on <severity>', 'exit with 1 at a finding this severe').choices(SEVERITIES))
    .action(
      respond(async (call, { rule, failOn }: { rule?: RuleName; failOn?: Severity }) => {
        const json = await call.perform(showHealth, { rule });
        const { notes, findings, dismissed } = json;
        const fails =
          failOn &&
          findings.some(({ severity }) => SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(failOn));
        const total = `${counted(findings.length, 'finding')} in ${counted(notes, 'note')}`;
        return {
          json,
          lines: () => [
            ...RULES.flatMap((name) => ruleLines(name, findings, rule ? Infinity : SHOWN_PER_RULE)),
            dismissed > 0 ? `${total}; ${dismissed} more snoozed or ignored.` : `${total}.`,
          ],
          exitCode: fails ? EXIT.checkFailed : EXIT.done,
        };
      }),
    );

  program
    .command('links [note]')
    .description('what each note links to, as Obsidian resolves it')
    .action(
      respond(async (call, note: string | undefined) => {
        const json = await call.perform(showLinks, { note });
        const lines = () =>
          Object.entries(json.resolved).flatMap(([path, resolved]) => {
            const links = [
              ...linkLines(resolved, ''),
              ...linkLines(json.unresolved[path] ?? {}, ' (unresolved)'),
            ];
            return links.length > 0 || note ? [path, ...links] : [];
          });
        return { json, lines };
      }),
    );
}

function ruleLines(rule: RuleName, all: readonly Omit<Finding, 'remedies'>[], limit: number): string[] {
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
