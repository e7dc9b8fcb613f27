import { en } from '../../../locales/en';
import { shorten } from '../../base/text/inert';
import { dayAfter } from '../../base/time';
import { describeAll } from '../../base/validation';
import {
  lastEvent,
  type PayloadPart,
  type RecordState,
  type SubmittableType,
  type TrailStep,
} from '../../records/record';
import { factLines, listSection, quotedSection } from '../../records/sections';
import { today } from '../../vault/config/daily-notes';
import { handoffOf, handoffProblems, handoffReader, linesIn, schemaProblems } from './handoff';
import { HANDOFF_TRANSITIONS } from './transitions';
import { factsOf, isWaiting } from './waiting';

export const DEFAULT_DEFERRAL_DAYS = 7;

const REOPEN = { action: 'reopen', to: 'submitted' };
const REVIEW = { action: 'review', to: 'reviewed' };

/** The steps that bring a handoff to `reviewed`. A decision implies the review, and may come before a deferral ends. */
const WAY_TO_REVIEWED: Readonly<Record<string, TrailStep[]>> = {
  deferred: [REOPEN, REVIEW],
  submitted: [REVIEW],
  reviewed: [],
};

export const handoffType: SubmittableType = {
  kind: 'handoff',
  folder: 'handoffs',
  transitions: HANDOFF_TRANSITIONS,
  signed: ['handoff'],
  reader: handoffReader,
  render: handoffSection,
  title: (payload) => shorten(handoffOf(payload).summary ?? 'Handoff without a summary', 120),
  check: (payload, status) =>
    status === 'untriaged' || status === 'archived' ? [] : schemaProblems(payload),
  needsPerson: isWaiting,
  isIncomplete: ({ status }) => status === 'untriaged',
  isFinished: (record) =>
    ['accepted', 'folded', 'rejected', 'archived'].includes(record.status) && !isWaiting(record),
  // An accepted handoff with facts waits for its fold, however old it is.
  mayStillBeOpen: (status, text) => status === 'accepted' && text.includes('"key"'),
  relay: { kindOf: () => 'handoff' },

  begin(fields) {
    const isRedacted = fields.redaction_applied === true;
    const scan = { secret_scan_status: isRedacted ? 'redacted' : 'clean', redaction_applied: isRedacted };
    const value = { ...fields, domains: fields.domains ?? ['general'], ...scan };
    const problems = handoffProblems({ handoff: value });
    const to = problems.length > 0 ? 'untriaged' : 'submitted';
    return {
      steps: [{ action: 'submit', to, why: describeAll(problems)(en), part: { name: 'handoff', value } }],
    };
  },

  expiry(record, context) {
    const status = record.last.to;
    if (status === 'deferred' && (lastEvent(record, 'defer')?.until ?? '') <= today(context)) {
      return { ...REOPEN, why: (t) => t.log.stored.dateCame };
    }
    if (status === 'accepted' && lastEvent(record, 'accept')?.signed !== record.hash) {
      return { ...REOPEN, why: (t) => t.log.stored.handoffChanged };
    }
    if (status === 'untriaged' && handoffProblems(record.payload).length === 0) {
      return { action: 'mend', to: 'submitted', why: (t) => t.log.stored.mendedInNote };
    }
    return undefined;
  },

  decide(record, context, { decision, reason: why, until }) {
    const { status } = record;
    if (decision === 'archive' || (decision === 'reject' && status === 'untriaged')) {
      return mayArchive(record, status) ? [{ action: 'archive', to: 'archived', why }] : [];
    }
    const last: TrailStep | undefined = {
      approve: { action: 'accept', to: 'accepted', why, signs: true },
      reject: { action: 'reject', to: 'rejected', why },
      defer: {
        action: 'defer',
        to: 'deferred',
        why,
        until: until ?? dayAfter(today(context), DEFAULT_DEFERRAL_DAYS),
      },
      cancel: undefined,
    }[decision];
    // The person can withdraw an acceptance until the facts are folded.
    const isRevoked = status === 'accepted' && decision !== 'approve' && isWaiting(record);
    const way = isRevoked ? [REOPEN, REVIEW] : WAY_TO_REVIEWED[status];
    return way && last ? [...way, last] : [];
  },
};

/** Whether a handoff may be archived. An accepted handoff with facts must stay visible until they are folded. */
export function mayArchive(record: RecordState, status: string): boolean {
  if (status === 'accepted') return factsOf(record).length === 0;
  return ['untriaged', 'folded', 'rejected'].includes(status);
}

function handoffSection({ value }: PayloadPart): string[] {
  const handoff = handoffOf({ handoff: value });
  const facts = handoff.facts?.map(
    (fact) => `${fact.key} = ${fact.value}${fact.source_path ? ` (${fact.source_path})` : ''}`,
  );
  return [
    ...(handoff.summary ? quotedSection('Summary', handoff.summary) : []),
    ...factLines({ Tool: handoff.tool, Domains: handoff.domains?.join(', '), Job: handoff.job }),
    ...listSection('## Changes', handoff.changes),
    ...listSection('## Files modified', linesIn(handoff.files_modified)),
    ...listSection('## Verification', handoff.verification),
    ...(handoff.rollback ? quotedSection('Rollback', handoff.rollback) : []),
    ...listSection('## Facts', facts),
    ...listSection('## Risks', handoff.risks),
    ...listSection('## Next steps', linesIn(handoff.next_steps)),
  ];
}
