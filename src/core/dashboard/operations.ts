import * as z from 'zod/mini';
import { checkHealth } from '../health/check-health';
import { defineOperation } from '../operation';
import { previewProposal } from '../proposals/preview';
import { getRecord, loadRecords } from '../records/load-records';
import { filledText } from '../validation';
import { linkTo } from '../vault/link-to';
import { overviewOf } from './overview';
import { recordDetails } from './record-details';
import { recordRow } from './record-row';

export const showStatus = defineOperation({
  name: 'status',
  access: 'read',
  input: z.object({}),
  run: async (context) => {
    const records = await loadRecords(context);
    const { isSetUp, problem, inbox, rows, unreadable, left, activity } = await overviewOf(context, records);
    const { notes, findings } = await checkHealth(context, records);
    const statuses = (kind: string) =>
      tally(rows.filter((row) => row.kind === kind).map((row) => row.status));
    return {
      setUp: isSetUp,
      routeMap: context.control.mapPath,
      problem: problem ?? null,
      needsPerson: inbox
        .flatMap((item) => item.rows)
        .map(({ id, kind, status, risk, title, path, agent, since, remark }) => ({
          id,
          kind,
          status,
          risk,
          title,
          path,
          agent,
          since,
          remark,
          link: linkTo(context, path),
        })),
      jobs: statuses('job'),
      handoffs: statuses('handoff'),
      proposals: statuses('proposal'),
      unreadable,
      notTakenIn: left,
      notes,
      findings: tally(findings.map((finding) => finding.rule)),
      today: activity,
    };
  },
});

/** The ids of the records that need the person, in the Inbox's order. */
export const listInbox = defineOperation({
  name: 'inbox.list',
  access: 'read',
  input: z.object({}),
  run: async (context) => {
    const { inbox } = await overviewOf(context, await loadRecords(context));
    return inbox.flatMap(({ rows }) => rows.map(({ id }) => id));
  },
});

export type Review = Awaited<ReturnType<typeof openReview.run>>;

/** What the person sees before deciding. `shown` goes back with the decision, and ties it to just this. */
export const openReview = defineOperation({
  name: 'record.review',
  access: 'read',
  input: z.object({ id: filledText }),
  run: async (context, { id }) => {
    const record = await getRecord(context, id);
    return {
      row: recordRow(record, context),
      details: recordDetails(record, context),
      edited: record.edited,
      preview: record.type.kind === 'proposal' ? await previewProposal(context, record) : undefined,
      shown: { hash: record.hash, event: record.last.id },
    };
  },
});

function tally(values: readonly string[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const value of values) counts[value] = (counts[value] ?? 0) + 1;
  return counts;
}
