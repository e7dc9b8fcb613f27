import { PERSON } from '../../base/caller';
import { shorten } from '../../base/text/inert';
import { joinSentences } from '../../base/text/sentences';
import {
  DECISIONS,
  enteredBy,
  isFinished,
  outcomeOf,
  type Decision,
  type SignoffRecord,
} from '../../records/record';
import type { FactConflict } from '../../review/handoffs/relations';
import type { Context } from '../../vault/context';
import { RECORD_KINDS } from '../registry';
import type { DecisionOffer, Detail, RecordRow, Surroundings } from './record-view';

export function recordRow(record: SignoffRecord, context: Context, around: Surroundings = {}): RecordRow {
  const { id, type, title, path, status, integrityProblem, last, trail } = record;
  const view = RECORD_KINDS[type.kind];
  const entered = enteredBy(record);
  const {
    conflicts = [],
    remark,
    needsPerson,
    decisions = offersFor(record, context),
    ...own
  } = view.row(record, context, around);
  const shown = integrityProblem?.kind === 'changed-by-hand' ? integrityProblem.shown : undefined;
  return {
    id,
    kind: type.kind,
    title,
    path,
    copies: record.notes.slice(1).map((copy) => copy.path),
    status,
    label: outcomeOf(entered.decision, status),
    agent: (trail[0] ?? last).by,
    movedBy: entered.by,
    relayedBy: trail.filter(({ by }) => by === PERSON).pop()?.relayed,
    since: entered.at,
    ...own,
    remark:
      joinSentences(
        integrityRemark(record, context) ?? remark ?? '',
        ...conflictRemarks(conflicts, context),
      ) || undefined,
    hasConflict: conflicts.length > 0,
    integrityProblem,
    needsPerson: integrityProblem !== undefined || (needsPerson ?? type.needsPerson(record, context)),
    isFinished: isFinished(record),
    decisions,
    confirms: shown
      ? decisions.find(({ decision }) => statusAfter(decision, record, context) === shown)?.decision
      : undefined,
  };
}

export function recordDetails(record: SignoffRecord, context: Context): Detail[] {
  return RECORD_KINDS[record.type.kind]
    .details(record, context)
    .flatMap(([label, value, style]): Detail[] => {
      if (value === undefined || value.length === 0) return [];
      return typeof value === 'string'
        ? [{ label, lines: [value], style: 'text' }]
        : [{ label, lines: value, style: style ?? 'list' }];
    });
}

function offersFor(record: SignoffRecord, context: Context): DecisionOffer[] {
  if (record.status === 'conflicted') return [];
  const verbs = RECORD_KINDS[record.type.kind].offers(record);
  return DECISIONS.flatMap((decision) => {
    const verb = verbs[decision];
    return verb && statusAfter(decision, record, context) ? { decision, verb } : [];
  });
}

function statusAfter(decision: Decision, record: SignoffRecord, context: Context): string | undefined {
  return record.type.decide(record, context, { decision }).pop()?.to;
}

function integrityRemark(record: SignoffRecord, context: Context): string | undefined {
  const { integrityProblem, type, last } = record;
  const { review } = context.t;
  if (integrityProblem?.kind !== 'conflicted')
    return integrityProblem && review.changedByHand(integrityProblem.shown, review.status(last.to));
  return joinSentences(review.conflicted, ...(type.forkEffects?.(record, context.t) ?? []));
}

const MAX_CONFLICTS_NAMED = 3;

function conflictRemarks(conflicts: readonly FactConflict[], { t }: Context): string[] {
  const short = (text: string) => shorten(text, 80);
  const named = conflicts
    .slice(0, MAX_CONFLICTS_NAMED)
    .map(({ key, value, other }) =>
      t.facts.conflict(short(key), short(value), other.title, short(other.value)),
    );
  return conflicts.length > named.length
    ? [...named, t.facts.moreConflicts(conflicts.length - named.length)]
    : named;
}
