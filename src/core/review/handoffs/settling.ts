import * as z from 'zod/mini';
import { SignoffError } from '../../base/errors';
import { filledText } from '../../base/validation';
import { getRecord } from '../../records/load-records';
import { advance } from '../../records/store';
import { submission, submittedFields } from '../../records/submit';
import { defineOperation } from '../../vault/operation';
import { draftFold } from '../facts/draft-fold';
import { loadHandoffJson } from './handoff-json';
import { handoffType } from './handoff-type';

/** The fields that are sent replace those of the same name, and the others stay. */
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
    const [{ to, why = '', part }] = handoffType.begin(fields, context).steps;
    if (to === 'untriaged') throw new SignoffError('invalid-input', (t) => t.facts.stillIncomplete(why));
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
