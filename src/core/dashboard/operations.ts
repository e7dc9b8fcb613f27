import * as z from 'zod/mini';
import { defineOperation } from '../operation';
import { previewProposal } from '../proposals/preview';
import { getRecord, loadRecords } from '../records/load-records';
import { filledText } from '../validation';
import { overviewOf } from './overview';
import { recordDetails } from './record-details';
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
    return {
      row: recordRow(record, context),
      details: recordDetails(record, context),
      edited: record.edited,
      preview: record.type.kind === 'proposal' ? await previewProposal(context, record) : undefined,
      shown: { hash: record.hash, event: record.last.id },
    };
  },
});
