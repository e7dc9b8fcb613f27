import * as z from 'zod/mini';
import { filledText } from '../../base/validation';
import { getRecord, loadRecords } from '../../records/load-records';
import { loadRelations } from '../../review/handoffs/relations';
import { factsOf } from '../../review/handoffs/waiting';
import { whyHeld } from '../../review/jobs/gate-hold';
import { previewProposal } from '../../review/proposals/preview';
import { defineOperation } from '../../vault/operation';
import { gateDetails, gateOfJob } from './job-gate';
import { mendFormOf } from './mend-form';
import { overviewOf } from './overview';
import { recordDetails, type Detail } from './record-details';
import { recordRow } from './record-row';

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
    const { type, status, payload } = record;
    const preview = type.kind === 'proposal' ? await previewProposal(context, record) : undefined;
    const facts: Detail[] = preview?.facts
      ? [{ label: context.t.review.labels.facts, lines: preview.facts, style: 'list' }]
      : [];
    const gate = await gateOfJob(context, record);
    return {
      row: recordRow(record, context, await loadRelations(context, record), await whyHeld(record, context)),
      details: [...recordDetails(record, context), ...facts, ...(gate ? gateDetails(gate, context) : [])],
      gate,
      mend: status === 'untriaged' ? mendFormOf(payload) : undefined,
      /** Whether accepting it is followed by a fold. */
      hasFacts: type.kind === 'handoff' && factsOf(record).length > 0,
      edited: record.edited,
      preview,
      shown: { hash: record.hash, event: record.last.id },
    };
  },
});
