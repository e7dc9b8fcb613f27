import * as z from 'zod/mini';
import { writeNote } from '../../app/write';
import { hourAndMinute, wallTime } from '../../assistant/daily/clock-time';
import { addToDaily, dayFields } from '../../assistant/daily/operations';
import { joinPath, nameOf, titleOf } from '../../base/paths';
import { redact } from '../../base/secrets/redact';
import { tally } from '../../base/tally';
import { inertLine, shorten } from '../../base/text/inert';
import { checkHealth } from '../../health/check-health';
import type { HealthFinding } from '../../health/finding';
import { rowsOf } from '../../health/rows';
import { loadRecords } from '../../records/load-records';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { linkTo } from '../../vault/link-to';
import { defineOperation } from '../../vault/operation';
import { neededRoute, withNeededRoutes } from '../../writes/config/needed-routes';
import { HEALTH_RULES } from './health-rules';

const REPORT_NAME = /^Health \d{4}-\d\d-\d\d\.md$/;

/**
 * Writes the day's health report. A later check that finds something else is appended to it, so that the person's
 * remarks stay.
 */
export const writeHealthReport = defineOperation({
  name: 'health.report',
  access: 'write',
  input: z.object({ run: dayFields.run }),
  run: async (before, { run }) => {
    const context = await withNeededRoutes(before, ['reports']);
    const { files, t } = context;
    const folder = (await neededRoute(context, 'reports')).path;
    const { path } = await files.locate(joinPath(folder, `Health ${today(context)}.md`));
    const reports = (await files.list(folder)).files
      .filter((each) => REPORT_NAME.test(nameOf(each)) && nameOf(each) <= nameOf(path))
      .sort((a, b) => nameOf(b).localeCompare(nameOf(a)));

    const health = await checkHealth(context, await loadRecords(context), HEALTH_RULES);
    // A report that had to be proposed could not be linked from the daily note at the time, so it is linked now.
    const unlinked = health.findings.filter((each) => each.rule === 'orphan' && reports.includes(each.path));
    const findings = health.findings.filter((each) => !unlinked.includes(each));
    const main = findings.filter(({ minor }) => !minor);
    const counts = tally(findings.map(({ rule }) => rule));
    const last = await lastCounts(context, reports);
    const changes = last && changesBetween(last.counts, counts);
    const lists = findingLists(context, main);

    const stored = (await files.read(path))?.replaceAll('\r\n', '\n');
    const isSame =
      last?.path === path &&
      !Object.values(changes ?? {}).some(Boolean) &&
      lists.every((list) => stored?.includes(list));
    const since = !last
      ? 'This is the first report.'
      : `The change is since ${last.path === path ? 'the check above' : addressOf(context, last.path)}.`;
    const text = [
      `${stored ? '\n' : ''}## Checked at ${hourAndMinute(wallTime(context))}`,
      `Notes: ${health.notes}. Minor findings, counted but not listed: ${findings.length - main.length}. Snoozed or ignored findings: ${health.dismissed.length}. ${since}`,
      countTable(counts, changes),
      ...lists,
    ].join('\n\n');
    const written = isSame
      ? ({
          outcome: 'written',
          id: null,
          path,
          link: linkTo(context, path),
          message: t.changes.unchanged(path),
        } as const)
      : await writeNote.run(context, { target: path, mode: 'append', text, reason: 'Health report', run });

    const isNew = stored === undefined && written.outcome === 'written';
    const links = [...unlinked.map((each) => each.path), ...(isNew ? [path] : [])].map(
      (each) => `[[${each.slice(0, -'.md'.length)}|${titleOf(each)}]]`,
    );
    const linked =
      links.length > 0 ? await addToDaily.run(context, { text: links.join(', '), run }) : undefined;
    const remark =
      linked?.outcome === 'proposed'
        ? `Its link from the daily note awaits sign-off: ${linked.link}`
        : undefined;
    return { ...written, remark, notes: health.notes, counts, changes: changes ?? null };
  },
});

/** Reads the counts of the latest report that has any. `reports` are the newest first. */
async function lastCounts({ files }: Context, reports: readonly string[]) {
  for (const path of reports) {
    const counts = countsIn((await files.read(path)) ?? '');
    if (counts) return { path, counts };
  }
  return undefined;
}

const LISTED_PER_RULE = 10;
const TABLE_HEAD = '| Rule | Findings | Change |';

type Counts = Readonly<Record<string, number>>;

/** Reads the counts from the last table of a report, also after an editor has aligned it. */
function countsIn(report: string): Counts | undefined {
  const [, ...tables] = report.split(/^\| *Rule *\| *Findings *\|/m);
  const rows = tables.at(-1)?.matchAll(/^\| *([a-z-]+) *\| *(\d+) *\|/gm);
  return rows && Object.fromEntries([...rows].map(([, rule = '', count]) => [rule, Number(count)]));
}

function changesBetween(before: Counts, now: Counts): Counts {
  const rules = Object.keys({ ...now, ...before });
  return Object.fromEntries(rules.map((rule) => [rule, (now[rule] ?? 0) - (before[rule] ?? 0)]));
}

function countTable(counts: Counts, changes: Counts | undefined): string {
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

function findingLists(context: Context, findings: readonly HealthFinding[]): string[] {
  return [...new Set(findings.map(({ rule }) => rule))].map((rule) => {
    const all = rowsOf(findings.filter((finding) => finding.rule === rule));
    const lines = all.slice(0, LISTED_PER_RULE).map(([{ path, message, cause = message }, ...others]) => {
      const more = others.length > 0 ? ` and ${others.length} more` : '';
      return `- ${addressOf(context, path)}${more}: ${inertLine(shorten(redact(more ? cause : message), 300))}`;
    });
    const rest = all.length - lines.length;
    return [
      `### ${rule}`,
      '',
      ...lines,
      ...(rest > 0 ? [`- And ${rest} more: \`signoff health --rule ${rule}\``] : []),
    ].join('\n');
  });
}

/**
 * Links to a note by URL. A wikilink would stop an orphan from being reported, and would break if the note is deleted.
 */
function addressOf(context: Context, path: string): string {
  const shown = redact(path);
  return `[${inertLine(shown.replace(/\.md$/, ''))}](${linkTo(context, shown)})`;
}
