import * as z from 'zod/mini';
import { diffLines } from '../../base/patch/diff-lines';
import { countChanges } from '../../base/patch/patch';
import { filledText } from '../../base/validation';
import { commonJson, unreadableJson } from '../../records/common-json';
import { getRecord, loadRecords } from '../../records/load-records';
import type { SignoffRecord } from '../../records/record';
import type { Context } from '../../vault/context';
import { linkTo } from '../../vault/link-to';
import { defineOperation } from '../../vault/operation';
import { changeOf } from './change';
import { PROPOSAL_STATUSES } from './proposal-type';

function proposalJson(record: SignoffRecord, context: Context) {
  const { path, to, mode, reason, job, run, base, patch, fold, amended = false } = changeOf(record.payload);
  const { trail, last, outdatedReason } = record;
  return {
    ...commonJson(record),
    target: path,
    ...(to !== undefined && mode === 'move' && { to }),
    mode,
    agent: trail[0]?.by,
    reason: reason ?? null,
    job: job ?? null,
    run: run ?? null,
    fold: fold ?? null,
    base,
    ...countChanges(patch),
    amended,
    /** What the person said on deciding. */
    comment: (last.to !== 'pending' && last.why) || null,
    outdatedBecause: outdatedReason?.(context.t) ?? null,
    link: linkTo(context, record.path),
  };
}

export const listProposals = defineOperation({
  name: 'proposal.list',
  access: 'read',
  input: z.object({ status: z.optional(z.enum([...PROPOSAL_STATUSES, 'conflicted'])) }),
  run: async (context, { status }) => {
    const { records, problems } = await loadRecords(context, { kinds: ['proposal'] });
    const chosen = records.filter((record) => !status || record.status === status);
    return {
      proposals: chosen.map((record) => proposalJson(record, context)),
      unreadable: unreadableJson(context, problems),
    };
  },
});

export const showProposal = defineOperation({
  name: 'proposal.show',
  access: 'read',
  input: z.object({ id: filledText }),
  run: async (context, { id }) => {
    const record = await getRecord(context, id, 'proposal');
    return { ...proposalJson(record, context), diff: diffLines(changeOf(record.payload).patch).join('\n') };
  },
});
