import * as z from 'zod/mini';
import { isMarkdown } from '../../base/paths';
import { tally } from '../../base/tally';
import { checkHealth } from '../../health/check-health';
import type { VaultTree } from '../../markdown/note-index';
import type { ScheduleJson } from '../../monitoring/schedules/schedule-json';
import { loadRecords } from '../../records/load-records';
import type { Context } from '../../vault/context';
import { linkTo, linkToReview } from '../../vault/link-to';
import { defineOperation } from '../../vault/operation';
import { lockedFolders } from '../../vault/unreadable';
import { concernLines } from '../changes/concern-lines';
import { linkToSet } from '../changes/set-json';
import { HEALTH_RULES } from '../health/health-rules';
import { overviewOf } from './overview';

export type Status = Awaited<ReturnType<typeof showStatus.run>>;

export const showStatus = defineOperation({
  name: 'status',
  access: 'read',
  input: z.object({}),
  run: async (context) => {
    const records = await loadRecords(context);
    const { problem } = context.control;
    const {
      isSetUp,
      deadRules,
      inbox,
      alarms,
      openSets,
      breaches,
      schedules,
      rows,
      unreadable,
      left,
      activity,
    } = await overviewOf(context, records);
    const { notes, findings } = await checkHealth(context, records, HEALTH_RULES);
    const tree = await context.files.list('');
    const statuses = (kind: string) =>
      tally(rows.filter((row) => row.kind === kind).map((row) => row.status));
    return {
      setUp: isSetUp,
      routeMap: context.control.mapPath,
      problem: problem ? { path: problem.path, message: problem.message(context.t) } : null,
      deadRules: deadRules.map(({ path, message }) => ({ path, message, link: linkTo(context, path) })),
      paused: context.control.pause !== undefined,
      needsPerson: inbox
        .flatMap((item) => item.rows)
        .map(({ id, kind, status, label, risk, title, path, agent, since, remark }) => ({
          id,
          kind,
          status,
          label,
          risk,
          title,
          path,
          agent,
          since,
          remark,
          link: linkTo(context, path),
          reviewLink: linkToReview(context, { record: id }),
        })),
      jobs: statuses('job'),
      handoffs: statuses('handoff'),
      proposals: statuses('proposal'),
      schedules: tally(schedules.map(({ state }) => state)),
      uncheckedSchedules: tally(schedules.flatMap(({ state, unchecked }) => (unchecked ? state : []))),
      oldSchedules: oldAmong(schedules),
      alarms,
      changes: openSets.map(({ set, files }) => ({
        id: set.id,
        by: set.actor?.by ?? null,
        link: linkToSet(context, set),
        warnings: concernLines(context.t, files).map(({ text }) => text),
      })),
      breaches: breaches.map(({ rule, path, message }) => ({
        rule,
        path,
        message,
        link: linkTo(context, path),
      })),
      unreadable: [...unreadable, ...lockedFolders(context, tree)],
      notTakenIn: left,
      notes,
      ...(await sizeOf(context, tree)),
      findings: tally(findings.map((finding) => finding.rule)),
      minorFindings: tally(findings.flatMap(({ rule, minor }) => (minor ? rule : []))),
      today: activity,
    };
  },
});

/** How many schedules have a state from an import that is too old to trust, and the time of the oldest such import. */
function oldAmong(schedules: readonly ScheduleJson[]) {
  const times = schedules
    .flatMap(({ oldSince }) => oldSince ?? [])
    .sort((a, b) => Date.parse(a) - Date.parse(b));
  return times[0] ? { count: times.length, since: times[0] } : null;
}

/** The size in bytes of all files outside dot folders, and of the Markdown files among them. */
async function sizeOf({ files }: Context, tree: VaultTree) {
  const size = { bytes: 0, noteBytes: 0 };
  for (const path of tree.files) {
    const bytes = (await files.stat(path).catch(() => null))?.size ?? 0;
    size.bytes += bytes;
    if (isMarkdown(path)) size.noteBytes += bytes;
  }
  return size;
}
