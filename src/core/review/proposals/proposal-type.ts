import type { LabelledStatus } from '../../../locales/en/review';
import { shorten } from '../../base/text/inert';
import { check } from '../../base/validation';
import { nameOf } from '../../base/vault/paths';
import type { RecordType, Transition } from '../../records/record';
import { changeOf, changeSchema } from './change';
import { fitOf } from './fit';
import { renderProposalPart } from './proposal-section';

/** `outdated` is never stored: it is how a pending one is shown while its note no longer fits. */
export const PROPOSAL_STATUSES = [
  'pending',
  'outdated',
  'applied',
  'rejected',
] as const satisfies LabelledStatus[];
export type ProposalStatus = (typeof PROPOSAL_STATUSES)[number];

const TRANSITIONS: readonly Transition<ProposalStatus>[] = [
  { action: 'propose', from: [], to: 'pending', by: ['anyone'] },
  { action: 'amend', from: ['pending'], to: 'pending', by: ['person'] },
  { action: 'apply', from: ['pending'], to: 'applied', by: ['person'] },
  { action: 'reject', from: ['pending'], to: 'rejected', by: ['person'] },
];

const VERBS = {
  create: 'Create',
  append: 'Add to',
  replace: 'Rewrite',
  edit: 'Edit',
  property: 'Edit',
  archive: 'Archive',
};

export function isUndecided(status: string): boolean {
  return status === 'pending' || status === 'outdated';
}

export const proposalType: RecordType = {
  kind: 'proposal',
  folder: 'proposals',
  transitions: TRANSITIONS,
  signed: ['change'],
  render: renderProposalPart,
  check: (payload) => check(changeSchema, payload.change).problems ?? [],
  properties: () => ({}),
  expiry: () => undefined,
  // For an outdated fold it is the handoff that needs the person, if anything does.
  needsPerson: ({ status, payload }) => (changeOf(payload).fold ? status === 'pending' : isUndecided(status)),

  title(payload) {
    const { mode, base, path, fold, promotion } = changeOf(payload);
    const verb = fold ? 'Fold facts into' : promotion ? 'Promote to' : VERBS[base === null ? 'create' : mode];
    return shorten(`${verb} ${nameOf(path)}`, 120);
  },

  async outdatedReason({ payload }, context) {
    const change = changeOf(payload);
    return (await fitOf(context, change, await context.files.read(change.path))).outdatedReason;
  },

  whyNotApprovable: ({ outdatedReason }) =>
    outdatedReason && ((t) => t.proposals.nothingWritten(outdatedReason(t))),

  decide(decision, { status }, _context, { reason: why }) {
    if (decision === 'reject' && isUndecided(status)) return [{ action: 'reject', to: 'rejected', why }];
    return decision === 'approve' && status === 'pending'
      ? [{ action: 'apply', to: 'applied', why, signs: true }]
      : [];
  },
};
