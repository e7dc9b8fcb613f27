import type { LabelledStatus } from '../../../locales/en/review';
import { jsonHash } from '../../base/hash';
import { bareLines, hunkText, withHunkText, type Patch } from '../../base/patch/patch';
import { joinPath, nameOf, parentOf } from '../../base/paths';
import { redact } from '../../base/secrets/redact';
import { shorten } from '../../base/text/inert';
import { check } from '../../base/validation';
import {
  forkSteps,
  type DecisionInput,
  type Payload,
  type RecordType,
  type SignoffRecord,
  type Transition,
} from '../../records/record';
import { quotedSection } from '../../records/sections';
import { advance } from '../../records/store';
import { isControlFile } from '../../vault/config/rights';
import { isPrivate, WITHHELD } from '../../vault/config/withhold';
import type { Context } from '../../vault/context';
import { applyProposal } from './approve';
import { changeOf, changeSchema, isUndecided, type ProposedChange } from './change';
import type { ChangeKind, ProposalPreview } from './change-kind';
import { changeKindOf } from './edit-change';
import { rolledProposals } from './month-note';

/** `outdated` is never stored. A pending proposal is shown so while its change no longer applies to the note. */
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

export function createProposalType(kinds: readonly ChangeKind[]): RecordType {
  const kindOf = (payload: Payload) => changeKindOf(kinds, changeOf(payload));
  return {
    kind: 'proposal',
    folder: 'proposals',
    transitions: TRANSITIONS,
    signed: ['change'],
    check: (payload) => check(changeSchema, payload.change).problems ?? [],
    title: (payload, t) =>
      t.proposals.title(
        kindOf(payload).verb(changeOf(payload)),
        shorten(nameOf(changeOf(payload).path), 100),
      ),
    needsPerson: ({ status, payload }) =>
      kindOf(payload).isDerived ? status === 'pending' : isUndecided(status),
    isFinished: ({ status }) => status === 'applied' || status === 'rejected',
    findRolledUp: async (context, id) =>
      /^proposal-/i.test(id) ? rolledProposals(context, id.toLowerCase()) : [],

    render({ value }) {
      const change = changeOf({ change: value });
      const { reason, amended } = change;
      return [
        ...(reason && !amended ? quotedSection('Reason', reason) : []),
        amended ? '## Change, as edited before approval' : '## Change',
        '',
        ...changeKindOf(kinds, change).render(change),
      ];
    },

    async outdatedReason({ status, payload }, context) {
      if (status !== 'pending') return undefined;
      const change = changeOf(payload);
      const kind = kindOf(payload);
      return (await kind.fit(context, change, await textNow(context, kind, change))).outdatedReason;
    },

    withoutExcluded(record, { control }) {
      const { path, mode, job, run } = changeOf(record.payload);
      if (!isPrivate(control, path)) return record;
      const change = { path: WITHHELD, mode, job, run, request: '', base: null, patch: { hunks: [] } };
      return {
        ...record,
        title: WITHHELD,
        // The note's name repeats the title.
        path: joinPath(parentOf(record.path), `${WITHHELD} (proposal ${record.id}).md`),
        payload: { change },
        trail: record.trail.map((event) => ({ ...event, why: '' })),
        last: { ...record.last, why: '' },
        outdatedReason: undefined,
      };
    },

    forkEffects(record, t) {
      const { path } = changeOf(record.payload);
      const times = forkSteps(record, 'apply').length;
      if (times === 0) return [];
      return [times > 1 ? t.review.appliedTwice(path) : t.review.appliedOnOneSide(path)];
    },

    whyNotApprovable: ({ outdatedReason }) =>
      outdatedReason && ((t) => t.proposals.nothingWritten(outdatedReason(t))),

    decide({ status }, _context, { decision, reason: why }) {
      if (decision === 'reject' && isUndecided(status)) return [{ action: 'reject', to: 'rejected', why }];
      return decision === 'approve' && status === 'pending'
        ? [{ action: 'apply', to: 'applied', why, signs: true }]
        : [];
    },

    async carryOut(context, record, { decision, steps, reason, edited }) {
      if (decision !== 'approve') return advance(context, record, decision, steps, reason);
      return applyProposal(context, kindOf(record.payload), record, {
        why: reason && redact(reason),
        edited: edited && rebasedEdit(edited, await previewProposal(context, kinds, record)),
      });
    },

    relay: {
      kindOf: ({ payload }) => kindOf(payload).relayKind,
      async objection(record, context) {
        const { payload } = record;
        if (!kindOf(payload).isDerived && isControlFile(context.control, changeOf(payload).path))
          return (t) => t.records.relayLimits.controlFile;
        const [warning] = (await previewProposal(context, kinds, record)).warnings;
        return warning === undefined ? undefined : () => warning;
      },
    },
  };
}

type EditedChange = NonNullable<DecisionInput['edited']>;

/**
 * Puts the person's text where the proposal itself would go now, if the note has changed since they saw it. The patch
 * alone cannot say that an append belongs after lines that are newer than it.
 */
function rebasedEdit(edited: EditedChange, { base, patch }: ProposalPreview): EditedChange {
  const replaced = ({ hunks }: Patch) => jsonHash(hunks.map(({ before }) => bareLines(before)));
  // The text for a note that did not exist is a whole note, and cannot be added to one that does.
  if (edited.base === base || edited.base === null || replaced(edited.patch) !== replaced(patch))
    return edited;
  const texts = edited.patch.hunks.map(hunkText);
  return { base, patch: texts.reduce((result, text, at) => withHunkText(result, at, text), patch) };
}

export async function previewProposal(
  context: Context,
  kinds: readonly ChangeKind[],
  { payload, status }: SignoffRecord,
): Promise<ProposalPreview> {
  const change = changeOf(payload);
  const { path, patch, base } = change;
  const kind = changeKindOf(kinds, change);
  const current = status === 'pending' ? await textNow(context, kind, change) : null;
  const fit = status === 'pending' ? await kind.fit(context, change, current) : undefined;
  const fitted = fit?.text === undefined ? undefined : { ...fit, current };
  const before = fitted?.current ?? undefined;
  return { path, patch, before, base, warnings: [], ...(await kind.preview(context, change, fitted)) };
}

async function textNow(
  { files }: Context,
  kind: ChangeKind,
  { path }: ProposedChange,
): Promise<string | null> {
  return kind.movesPath ? null : files.read(path);
}
