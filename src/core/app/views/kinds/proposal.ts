import { SignoffError } from '../../../base/errors';
import { countChanges } from '../../../base/patch/patch';
import type { SignoffRecord } from '../../../records/record';
import { whyOf } from '../../../records/trail';
import { loadHandoffs } from '../../../review/handoffs/relations';
import { planAllowance } from '../../../review/proposals/allowance';
import { changeOf } from '../../../review/proposals/change';
import type { ChangeKind } from '../../../review/proposals/change-kind';
import { createProposalType, previewProposal } from '../../../review/proposals/proposal-type';
import type { Context } from '../../../vault/context';
import { jobName, runName } from '../origin-name';
import { plainSummary } from '../plain-summary';
import { detailIf, type DetailEntry, type RecordView } from '../record-view';

export function createProposalView(kinds: readonly ChangeKind[]): RecordView {
  return {
    type: createProposalType(kinds),
    offers: ({ payload }) => ({ approve: changeOf(payload).fold ? 'apply' : 'approve', reject: 'reject' }),
    details: proposalEntries,

    row({ type, payload, status, outdatedReason }, { t }, { relations }) {
      const { path, patch, reason, job, run, fold, amended } = changeOf(payload);
      return {
        title: type.title(payload, t),
        isFold: fold !== undefined,
        change: {
          path,
          ...countChanges(patch),
          reason: reason && plainSummary(t, reason),
          origin: job ?? run,
        },
        remark: amended && status === 'applied' ? t.proposals.amended : outdatedReason?.(t),
        conflicts: fold && status === 'pending' ? relations?.(fold.handoff).conflicts : undefined,
      };
    },

    async review(context, record) {
      const preview = await previewProposal(context, kinds, record);
      const { labels } = context.t.review;
      const { job, run } = changeOf(record.payload);
      return {
        preview,
        allowance: await allowanceFor(context, record),
        relations: changeOf(record.payload).fold && (await loadHandoffs(context)).relations,
        moreDetails: [
          ...detailIf(labels.job, await jobName(context, job)),
          ...detailIf(labels.run, await runName(context, run)),
          ...(preview.facts ? [{ label: labels.facts, lines: preview.facts, style: 'list' } as const] : []),
          ...(preview.lists ?? []).map((list) => ({ ...list, style: 'list' as const })),
        ],
      };
    },
  };
}

/** A change that could not be written at all is offered no rule. Its approval will say why. */
async function allowanceFor(context: Context, record: SignoffRecord) {
  try {
    return (await planAllowance(context, record))?.allowance;
  } catch (error) {
    if (error instanceof SignoffError) return undefined;
    throw error;
  }
}

function proposalEntries({ payload, trail }: SignoffRecord, { t }: Context): DetailEntry[] {
  const { labels } = t.review;
  const { path, mode, to, reason, fold } = changeOf(payload);
  if (fold) {
    return [
      [t.review.kinds.handoff, reason],
      [labels.note, path],
    ];
  }
  return [
    [labels.note, path],
    [t.moves.destination, mode === 'move' ? to : undefined],
    [labels.reason, reason && plainSummary(t, reason)],
    [labels.rule, trail[0] && whyOf(t, trail[0])],
  ];
}
