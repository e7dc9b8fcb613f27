import * as z from 'zod/mini';
import { tally } from '../../base/text/tally';
import { joinPath, nameOf, titleOf } from '../../base/vault/paths';
import { checkHealth } from '../../health/check-health';
import { loadRecords } from '../../records/load-records';
import { writeNote } from '../../review/changes/operations';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { linkTo } from '../../vault/link-to';
import { defineOperation } from '../../vault/operation';
import { hourAndMinute, wallTime } from '../daily/clock-time';
import { addToDaily, dayFields } from '../daily/operations';
import { neededRoute } from './needed-route';
import { addressOf, changesBetween, countsIn, countTable, findingLists } from './report-text';

const REPORT_NAME = /^Health \d{4}-\d\d-\d\d\.md$/;

/** One note a day. A later check that finds something else is added to it, so that the person's remarks stay. */
export const writeHealthReport = defineOperation({
  name: 'health.report',
  access: 'write',
  input: z.object({ run: dayFields.run }),
  run: async (context, { run }) => {
    const { files, t } = context;
    const folder = neededRoute(context, 'reports').path;
    const { path } = await files.locate(joinPath(folder, `Health ${today(context)}.md`));
    const reports = (await files.list(folder)).files
      .filter((each) => REPORT_NAME.test(nameOf(each)) && nameOf(each) <= nameOf(path))
      .sort((a, b) => nameOf(b).localeCompare(nameOf(a)));

    const health = await checkHealth(context, await loadRecords(context));
    // One that had to be proposed could not be linked then. It is now.
    const unlinked = health.findings.filter((each) => each.rule === 'orphan' && reports.includes(each.path));
    const findings = health.findings.filter((each) => !unlinked.includes(each));
    const counts = tally(findings.map(({ rule }) => rule));
    const last = await lastCounts(context, reports);
    const changes = last && changesBetween(last.counts, counts);
    const lists = findingLists(context, findings);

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
      `Notes: ${health.notes}. Snoozed or ignored findings: ${health.dismissed.length}. ${since}`,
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

/** `reports` are the newest first. */
async function lastCounts({ files }: Context, reports: readonly string[]) {
  for (const path of reports) {
    const counts = countsIn((await files.read(path)) ?? '');
    if (counts) return { path, counts };
  }
  return undefined;
}
