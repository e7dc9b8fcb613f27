import type { LabelledStatus } from '../../../locales/en/review';
import type { Transition } from '../../records/record';

export const HANDOFF_STATUSES = [
  'untriaged',
  'submitted',
  'reviewed',
  'deferred',
  'accepted',
  'folded',
  'rejected',
  'archived',
] as const satisfies LabelledStatus[];
export type HandoffStatus = (typeof HANDOFF_STATUSES)[number];

export const HANDOFF_TRANSITIONS: readonly Transition<HandoffStatus>[] = [
  { action: 'submit', from: [], to: 'submitted', by: ['anyone'] },
  { action: 'submit', from: [], to: 'untriaged', by: ['anyone'] },
  { action: 'mend', from: ['untriaged'], to: 'submitted', by: ['anyone'] },
  { action: 'review', from: ['submitted'], to: 'reviewed', by: ['reviewer', 'coordinator'] },
  { action: 'accept', from: ['reviewed'], to: 'accepted', by: ['person'] },
  { action: 'defer', from: ['reviewed'], to: 'deferred', by: ['person'] },
  { action: 'reject', from: ['reviewed'], to: 'rejected', by: ['person'] },
  { action: 'reopen', from: ['deferred', 'accepted'], to: 'submitted', by: ['policy'] },
  { action: 'fold', from: ['accepted'], to: 'folded', by: ['person'] },
  { action: 'unfold', from: ['folded', 'archived'], to: 'accepted', by: ['person'] },
  {
    action: 'archive',
    from: ['untriaged', 'accepted', 'folded', 'rejected'],
    to: 'archived',
    by: ['reviewer', 'coordinator'],
  },
];
