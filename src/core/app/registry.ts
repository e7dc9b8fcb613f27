import { rememberedChange } from '../assistant/memory/link-from-daily';
import { promotionChange } from '../assistant/memory/promotion-change';
import { archiveChange } from '../health/archive-change';
import type { RecordKind } from '../records/record';
import { foldChange } from '../review/facts/fold-change';
import { moveChange } from '../review/moves/move-change';
import { approvalRecovery } from '../review/proposals/approve';
import type { ChangeKind } from '../review/proposals/change-kind';
import type { Context } from '../vault/context';
import { writeRecovery } from '../writes/journal/journal';
import type { Recovery } from '../writes/journal/pending';
import { handoffView } from './views/kinds/handoff';
import { jobView } from './views/kinds/job';
import { createProposalView } from './views/kinds/proposal';
import type { RecordView } from './views/record-view';

/** The first kind that matches a proposal's change handles it. A change that matches none is a plain edit. */
const CHANGE_KINDS: readonly ChangeKind[] = [
  foldChange,
  moveChange,
  archiveChange,
  promotionChange,
  rememberedChange,
];

export const RECORD_KINDS: Readonly<Record<RecordKind, RecordView>> = {
  job: jobView,
  handoff: handoffView,
  proposal: createProposalView(CHANGE_KINDS),
};

export const RECORD_TYPES = Object.fromEntries(
  Object.entries(RECORD_KINDS).map(([kind, { type }]) => [kind, type]),
) as Context['recordTypes'];

/** Writes come first, because an approval is finished only if the log shows its write. */
export const RECOVERIES: readonly Recovery[] = [writeRecovery, approvalRecovery(CHANGE_KINDS)];
