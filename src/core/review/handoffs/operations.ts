import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { filledText } from '../../base/validation';
import { MAX_WHY_LENGTH } from '../../records/compose';
import { getRecord } from '../../records/load-records';
import { advance } from '../../records/store';
import { submission, submit } from '../../records/submit';
import { defineOperation } from '../../vault/operation';
import { handoffJson, loadHandoffJson } from './handoff-json';
import { handoffType, mayArchive } from './handoff-type';
import { loadHandoffs } from './relations';
import { HANDOFF_STATUSES } from './transitions';

const withComment = z.object({
  id: filledText,
  comment: z.optional(filledText.check(z.maxLength(MAX_WHY_LENGTH))),
});

export const listHandoffs = defineOperation({
  name: 'handoff.list',
  access: 'read',
  input: z.object({ status: z.optional(z.enum([...HANDOFF_STATUSES, 'conflicted'])) }),
  run: async (context, { status }) => {
    const { handoffs, relations } = await loadHandoffs(context);
    const chosen = handoffs.filter((record) => !status || record.status === status);
    return { handoffs: chosen.map((record) => handoffJson(record, context, relations)) };
  },
});

export const showHandoff = defineOperation({
  name: 'handoff.show',
  access: 'read',
  input: z.object({ id: filledText }),
  run: (context, { id }) => loadHandoffJson(context, id),
});

export const submitHandoff = defineOperation({
  name: 'handoff.submit',
  access: 'report',
  input: z.object({ handoff: submission }),
  run: async (context, { handoff }) =>
    loadHandoffJson(context, (await submit(context, handoffType, handoff)).id),
});

export const reviewHandoff = defineOperation({
  name: 'handoff.review',
  access: 'report',
  input: withComment,
  run: async (context, { id, comment }) => {
    const record = await getRecord(context, id, 'handoff');
    await advance(context, record, 'review', [{ action: 'review', to: 'reviewed', why: comment }]);
    return loadHandoffJson(context, id);
  },
});

export const archiveHandoff = defineOperation({
  name: 'handoff.archive',
  access: 'report',
  input: withComment,
  run: async (context, { id, comment }) => {
    const record = await getRecord(context, id, 'handoff');
    if (record.status === 'accepted' && !mayArchive(record, record.status)) {
      throw new SignoffError('refused', (t) => t.records.factsNotFolded(id));
    }
    await advance(context, record, 'archive', [{ action: 'archive', to: 'archived', why: comment }]);
    return loadHandoffJson(context, id);
  },
});
