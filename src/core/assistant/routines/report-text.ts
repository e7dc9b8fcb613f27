import { redact } from '../../base/secrets/redact';
import { inertLine, shorten } from '../../base/text/inert';
import type { Finding } from '../../health/finding';
import type { Context } from '../../vault/context';
import { linkTo } from '../../vault/link-to';

const LISTED_PER_RULE = 10;
const TABLE_HEAD = '| Rule | Findings | Change |';

export type Counts = Readonly<Record<string, number>>;

/** From the last table of a report, also after an editor has aligned it. */
export function countsIn(report: string): Counts | undefined {
  const [, ...tables] = report.split(/^\| *Rule *\| *Findings *\|/m);
  const rows = tables.at(-1)?.matchAll(/^\| *([a-z-]+) *\| *(\d+) *\|/gm);
  return rows && Object.fromEntries([...rows].map(([, rule = '', count]) => [rule, Number(count)]));
}

export function changesBetween(before: Counts, now: Counts): Counts {
  const rules = Object.keys({ ...now, ...before });
  return Object.fromEntries(rules.map((rule) => [rule, (now[rule] ?? 0) - (before[rule] ?? 0)]));
}

export function countTable(counts: Counts, changes: Counts | undefined): string {
  const total = (each: Counts) => Object.values(each).reduce((sum, count) => sum + count, 0);
  const row = (label: string, count = 0, change?: number) =>
    `| ${label} | ${count} | ${change && change > 0 ? '+' : ''}${change ?? ''} |`;
  return [
    TABLE_HEAD,
    '| --- | ---: | ---: |',
    ...Object.keys(changes ?? counts).map((rule) => row(rule, counts[rule], changes?.[rule])),
    row('**All**', total(counts), changes && total(changes)),
  ].join('\n');
}

export function findingLists(context: Context, findings: readonly Finding[]): string[] {
  return [...new Set(findings.map(({ rule }) => rule))].map((rule) => {
    const all = findings.filter((finding) => finding.rule === rule);
    const lines = all
      .slice(0, LISTED_PER_RULE)
      .map(
        ({ path, message }) => `- ${addressOf(context, path)}: ${inertLine(shorten(redact(message), 300))}`,
      );
    const rest = all.length - lines.length;
    return [
      `### ${rule}`,
      '',
      ...lines,
      ...(rest > 0 ? [`- And ${rest} more: \`signoff health --rule ${rule}\``] : []),
    ].join('\n');
  });
}

/** Not a wikilink: that would make an orphan a linked note, and break when the note is deleted. */
export function addressOf(context: Context, path: string): string {
  const shown = redact(path);
  return `[${inertLine(shown.replace(/\.md$/, ''))}](${linkTo(context, shown)})`;
}
