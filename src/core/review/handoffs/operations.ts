import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { describeInForm, filledText } from '../../base/validation';
import { unreadableJson } from '../../records/common-json';
import { MAX_WHY_LENGTH } from '../../records/compose';
import { getRecord } from '../../records/load-records';
import { advance } from '../../records/store';
import { submission, submit, submittedFields } from '../../records/submissions/submit';
import { defineOperation } from '../../vault/operation';
import { draftFold } from '../facts/fold-proposal';
import { handoffProblems } from './handoff';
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
    const { handoffs, problems, relations } = await loadHandoffs(context);
    const chosen = handoffs.filter((record) => !status || record.status === status);
    return {
      handoffs: chosen.map((record) => handoffJson(record, context, relations)),
      unreadable: unreadableJson(context, problems),
    };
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
  addsRecords: true,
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

/** Completes an untriaged handoff. The fields that are sent replace those of the same name, and the others stay. */
export const mendHandoff = defineOperation({
  name: 'handoff.mend',
  access: 'report',
  input: z.object({ id: filledText, handoff: submission }),
  run: async (context, { id, handoff }) => {
    const record = await getRecord(context, id, 'handoff');
    const { status, payload } = record;
    if (status !== 'untriaged')
      throw new SignoffError('refused', (t) => t.records.wrongState(id, status, 'mend', ['untriaged']));
    const fields = { ...payload.handoff, ...submittedFields(handoff, handoffType.reader) };
    const [{ to, part }] = handoffType.begin(fields, context).steps;
    if (to === 'untriaged') {
      const why = describeInForm(handoffProblems({ handoff: fields }));
      throw new SignoffError('invalid-input', (t) => t.facts.stillIncomplete(why(t)));
    }
    await advance(context, record, 'mend', [{ action: 'mend', to, part }]);
    return loadHandoffJson(context, id);
  },
});

export const foldHandoff = defineOperation({
  name: 'handoff.fold',
  access: 'write',
  input: z.object({ id: filledText }),
  run: async (context, { id }) => {
    const drafted = await draftFold(context, await getRecord(context, id, 'handoff'));
    const { proposalPath, link, message } = drafted;
    return {
      ...(await loadHandoffJson(context, id)),
      proposal: drafted.id ?? '',
      proposalPath,
      link,
      message,
    };
  },
});
