import * as z from 'zod/mini';
import { SignoffError } from '../errors';
import { defineOperation, type Context } from '../operation';
import { commonJson } from '../records/common-json';
import { MAX_WHY_LENGTH } from '../records/compose';
import { getRecord, loadRecords } from '../records/load-records';
import type { SignoffRecord } from '../records/record';
import { advance } from '../records/store';
import { submission, submit } from '../records/submit';
import { filledText } from '../validation';
import { handoffOf, handoffProblems } from './handoff';
import { handoffType, mayArchive } from './handoff-type';
import { HANDOFF_STATUSES } from './transitions';

const withComment = z.object({
  id: filledText,
  comment: z.optional(filledText.check(z.maxLength(MAX_WHY_LENGTH))),
});

export type HandoffJson = ReturnType<typeof handoffJson>;

function handoffJson(record: SignoffRecord, { t }: Context) {
  return {
    ...handoffOf(record.payload),
    ...commonJson(record),
    handoff: record.payload.handoff,
    problems: handoffProblems(record.payload).map((problem) => problem.cause(t)),
  };
}

export const listHandoffs = defineOperation({
  name: 'handoff.list',
  access: 'read',
  input: z.object({ status: z.optional(z.enum([...HANDOFF_STATUSES, 'conflicted'])) }),
  run: async (context, { status }) => ({
    handoffs: (await loadRecords(context, { types: [handoffType] })).records
      .filter((record) => record.type === handoffType && (!status || record.status === status))
      .map((record) => handoffJson(record, context)),
  }),
});

export const showHandoff = defineOperation({
  name: 'handoff.show',
  access: 'read',
  input: z.object({ id: filledText }),
  run: async (context, { id }) => handoffJson(await getRecord(context, id, 'handoff'), context),
});

export const submitHandoff = defineOperation({
  name: 'handoff.submit',
  access: 'write',
  input: z.object({ handoff: submission }),
  run: async (context, { handoff }) => handoffJson(await submit(context, handoffType, handoff), context),
});

export const reviewHandoff = defineOperation({
  name: 'handoff.review',
  access: 'write',
  input: withComment,
  run: async (context, { id, comment }) => {
    const record = await getRecord(context, id, 'handoff');
    await advance(context, record, 'review', [{ action: 'review', to: 'reviewed', why: comment }]);
    return handoffJson(await getRecord(context, id), context);
  },
});

export const archiveHandoff = defineOperation({
  name: 'handoff.archive',
  access: 'write',
  input: withComment,
  run: async (context, { id, comment }) => {
    const record = await getRecord(context, id, 'handoff');
    if (record.status === 'accepted' && !mayArchive(record, record.status)) {
      throw new SignoffError('refused', (t) => t.records.factsNotFolded(id));
    }
    await advance(context, record, 'archive', [{ action: 'archive', to: 'archived', why: comment }]);
    return handoffJson(await getRecord(context, id), context);
  },
});
