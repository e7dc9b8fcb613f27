import * as z from 'zod/mini';
import { filledText } from '../../base/validation';
import { getRecord, loadRecords } from '../../records/load-records';
import { defineOperation } from '../../vault/operation';
import { RECORD_KINDS } from '../registry';
import { overviewOf } from './overview';
import { recordDetails, recordRow } from './record-row';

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

/** What the person sees before deciding. `shown` is sent back with the decision, and ties it to this exact version. */
export const openReview = defineOperation({
  name: 'record.review',
  access: 'read',
  input: z.object({ id: filledText }),
  run: async (context, { id }) => {
    const record = await getRecord(context, id);
    const {
      relations,
      held,
      moreDetails = [],
      hasFacts = false,
      ...extras
    } = (await RECORD_KINDS[record.type.kind].review?.(context, record)) ?? {};
    return {
      ...extras,
      row: recordRow(record, context, { relations, held }),
      details: [...recordDetails(record, context), ...moreDetails],
      hasFacts,
      edited: record.edited,
      shown: { hash: record.hash, event: record.last.id },
    };
  },
});
