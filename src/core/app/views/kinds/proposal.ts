import { countChanges } from '../../../base/patch/patch';
import type { SignoffRecord } from '../../../records/record';
import { loadHandoffs } from '../../../review/handoffs/relations';
import { changeOf } from '../../../review/proposals/change';
import type { ChangeKind } from '../../../review/proposals/change-kind';
import { createProposalType, previewProposal } from '../../../review/proposals/proposal-type';
import type { Context } from '../../../vault/context';
import type { DetailEntry, RecordView } from '../record-view';

export function createProposalView(kinds: readonly ChangeKind[]): RecordView {
  return {
    type: createProposalType(kinds),
    offers: ({ payload }) => ({ approve: changeOf(payload).fold ? 'apply' : 'approve', reject: 'reject' }),
    details: proposalEntries,

    row({ payload, status, outdatedReason }, { t }, { relations }) {
      const { path, patch, reason, job, run, fold, amended } = changeOf(payload);
      return {
        change: { path, ...countChanges(patch), reason, origin: job ?? run },
        remark: amended && status === 'applied' ? t.proposals.amended : outdatedReason?.(t),
        conflicts: fold && status === 'pending' ? relations?.(fold.handoff).conflicts : undefined,
      };
    },

    async review(context, record) {
      const preview = await previewProposal(context, kinds, record);
      return {
        preview,
        relations: changeOf(record.payload).fold && (await loadHandoffs(context)).relations,
        moreDetails: preview.facts && [
          { label: context.t.review.labels.facts, lines: preview.facts, style: 'list' },
        ],
      };
    },
  };
}

function proposalEntries({ payload, trail }: SignoffRecord, { t }: Context): DetailEntry[] {
  const { labels } = t.review;
  const { path, reason, job, run, fold } = changeOf(payload);
  if (fold) {
    return [
      [t.review.kinds.handoff, reason],
      [labels.note, path],
    ];
  }
  return [
    [labels.note, path],
    [labels.reason, reason],
    [labels.rule, trail[0]?.why],
    [labels.job, job],
    [labels.run, run],
  ];
}
