import { PERSON } from '../../base/caller';
import { countChanges } from '../../base/patch/patch';
import { joinSentences } from '../../base/text/sentences';
import {
  enteredBy,
  lastEvent,
  type Decision,
  type IntegrityProblem,
  type RecordKind,
  type SignoffRecord,
} from '../../records/record';
import { isFinished } from '../../records/tidy/finished-records';
import type { RelationsOf } from '../../review/handoffs/relations';
import { jobOf } from '../../review/jobs/contract';
import { isStuck, leaseEndOf } from '../../review/jobs/lease';
import { assess } from '../../review/jobs/risk';
import { assigneeOf } from '../../review/jobs/suits';
import { changeOf, type ProposedChange } from '../../review/proposals/change';
import type { Risk } from '../../vault/config/policy';
import type { Context } from '../../vault/context';
import { offersFor, outcomeOf, type DecisionOffer } from './offers';
import { conflictRemarks, remarkOn, stepOf } from './remarks';

/** A record as a list shows it. */
export interface RecordRow {
  readonly id: string;
  readonly kind: RecordKind;
  readonly title: string;
  readonly path: string;
  /** Its conflict copies. */
  readonly copies: readonly string[];
  readonly status: string;
  /** The status, or what matters more of a job: that it is `stuck`, or `held` by the gate. */
  readonly label: string;
  readonly risk?: Risk;
  /** Whoever has the job in hand or is to get it, else whoever sent the record. */
  readonly agent: string;
  readonly entrypoint?: string;
  /** Who took its last step. */
  readonly movedBy: string;
  /** The agent that passed on the person's latest decision. */
  readonly relayedBy?: string;
  /** For a proposal. `origin` is its job or run. */
  readonly change?: { path: string; added: number; removed: number; reason?: string; origin?: string };
  /** When it came into this status. */
  readonly since: string;
  /** What the status alone does not say: why it failed, lapsed, or is put off. */
  readonly remark?: string;
  readonly integrityProblem?: IntegrityProblem;
  /** For a handoff or its fold: whether another open handoff disagrees on a key. The remark says how. */
  readonly hasConflict: boolean;
  /** What a handoff waits for, where that is no decision. */
  readonly step?: 'mend' | 'fold';
  readonly needsPerson: boolean;
  readonly isFinished: boolean;
  readonly decisions: readonly DecisionOffer[];
  /** For a status that was changed by hand: the decision that would make it true. */
  readonly confirms?: Decision;
}

/** `held` is why the gate holds it, if it does. */
export function recordRow(
  record: SignoffRecord,
  context: Context,
  standings?: RelationsOf,
  held?: string,
): RecordRow {
  const { id, type, title, path, status, integrityProblem, last, trail } = record;
  const entered = enteredBy(record);
  const stuckSince = isStuck(record, context) ? leaseEndOf(record) : undefined;
  const contract = type.kind === 'job' ? jobOf(record.payload).contract : undefined;
  const fold = type.kind === 'proposal' ? changeOf(record.payload).fold : undefined;
  const handoff = type.kind === 'handoff' ? id : status === 'pending' ? fold?.handoff : undefined;
  const { conflicts = [], proposal } = (handoff !== undefined && standings?.(handoff)) || {};
  const step = stepOf(record);
  // While its fold is pending, that stands for the handoff.
  const isDrafted = step === 'fold' && proposal !== undefined;
  const decisions = offersFor(record, context, held !== undefined);
  const shown = integrityProblem?.kind === 'changed-by-hand' ? integrityProblem.shown : undefined;
  return {
    id,
    kind: type.kind,
    title,
    path,
    copies: record.notes.slice(1).map((copy) => copy.path),
    status,
    label: held !== undefined ? 'held' : stuckSince && status === 'running' ? 'stuck' : status,
    risk: contract && assess(contract, context.control.policy).risk,
    agent:
      type.holderOf?.(record) ?? assigneeOf(record) ?? (lastEvent(record, 'claim') ?? trail[0] ?? last).by,
    entrypoint: contract?.actor?.entrypoint,
    movedBy: entered.by,
    relayedBy: trail.filter(({ by }) => by === PERSON).pop()?.relayed,
    change: type.kind === 'proposal' ? changeSummary(changeOf(record.payload)) : undefined,
    since: stuckSince ?? entered.at,
    remark:
      joinSentences(remarkOn(record, context) ?? held ?? '', ...conflictRemarks(conflicts, context)) ||
      undefined,
    hasConflict: conflicts.length > 0,
    step,
    integrityProblem,
    needsPerson:
      integrityProblem !== undefined ||
      held !== undefined ||
      (type.needsPerson(record, context) && !isDrafted),
    isFinished: isFinished(record),
    decisions,
    confirms: shown
      ? decisions.find(({ decision }) => outcomeOf(decision, record, context) === shown)?.decision
      : undefined,
  };
}

function changeSummary({ path, patch, reason, job, run }: ProposedChange): RecordRow['change'] {
  return { path, ...countChanges(patch), reason, origin: job ?? run };
}
