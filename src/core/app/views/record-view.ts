import type { JsonObject } from '../../base/json';
import type { Decision, IntegrityProblem, RecordKind, RecordType, SignoffRecord } from '../../records/record';
import type { Gate } from '../../review/gate/gate';
import type { FactConflict, RelationsOf } from '../../review/handoffs/relations';
import type { Obstacle } from '../../review/jobs/risk';
import type { Allowance } from '../../review/proposals/allowance';
import type { ProposalPreview } from '../../review/proposals/change-kind';
import type { Risk } from '../../vault/config/policy';
import type { Context } from '../../vault/context';
import type { MendForm } from './mend-form';

export interface DecisionOffer {
  readonly decision: Decision;
  /** What the decision amounts to for this record, which is what its button says. */
  readonly verb:
    | 'approve'
    | 'apply'
    | 'reject'
    | 'accept'
    | 'rework'
    | 'retry'
    | 'cancel'
    | 'defer'
    | 'archive'
    | 'override';
}

/** The work that a handoff or a job's report tells of. Times are epoch milliseconds. */
export interface Work {
  readonly agent: string;
  readonly job?: string;
  /** Absent if the record does not say when it began. */
  readonly since?: number;
  readonly until: number;
  /** What the agent says that it did. */
  readonly account: readonly string[];
}

/** A record as a list shows it. */
export interface RecordRow {
  readonly id: string;
  readonly kind: RecordKind;
  readonly title: string;
  readonly path: string;
  /** The paths of the record's conflict copies. */
  readonly copies: readonly string[];
  readonly status: string;
  /** The status to display. For a job, `stuck`, `held` (by the gate) or `rejected` is shown instead when it applies. */
  readonly label: string;
  readonly risk?: Risk;
  /** The agent that holds the job or is assigned to it, or else the record's sender. */
  readonly agent: string;
  readonly entrypoint?: string;
  /** Who moved the record into its current status. */
  readonly movedBy: string;
  /** The agent that relayed the person's latest decision. */
  readonly relayedBy?: string;
  /** For a proposal. `origin` is its job or run. */
  readonly change?: { path: string; added: number; removed: number; reason?: string; origin?: string };
  readonly work?: Work;
  /** Set for a proposal that puts a handoff's facts into the canonical note. */
  readonly isFold?: boolean;
  /** When the record entered its current status. */
  readonly since: string;
  /** What the status alone does not say, such as why the record failed, lost its approval or was deferred. */
  readonly remark?: string;
  readonly integrityProblem?: IntegrityProblem;
  /** For a handoff or its fold: whether another open handoff disagrees on a key. The remark says how. */
  readonly hasConflict: boolean;
  /** The action that a handoff waits for, when that is not a decision. */
  readonly step?: 'mend' | 'fold';
  readonly needsPerson: boolean;
  readonly isFinished: boolean;
  readonly decisions: readonly DecisionOffer[];
  /** For a status that was edited by hand, the decision that would really lead to that status. */
  readonly confirms?: Decision;
}

/** One labelled piece of what the person is asked to decide on. */
export interface Detail {
  readonly label: string;
  readonly lines: readonly string[];
  /** For each line, the note that it opens. */
  readonly paths?: readonly string[];
  readonly style: 'text' | 'list' | 'steps';
}

export type DetailEntry = readonly [
  label: string,
  value: string | readonly string[] | undefined,
  style?: 'steps',
];

/** What the other records and the gate say about a record. */
export interface Surroundings {
  readonly relations?: RelationsOf;
  /** Why the gate holds the job, if it does. */
  readonly held?: string;
}

/** What the review dialog shows for one kind, beyond the row and the details. */
export interface ReviewExtras extends Surroundings {
  readonly moreDetails?: readonly Detail[];
  readonly preview?: ProposalPreview;
  readonly allowance?: Allowance;
  readonly gate?: Gate;
  readonly obstacle?: Obstacle;
  readonly mend?: MendForm;
  /** Whether accepting the handoff is followed by a fold. */
  readonly hasFacts?: boolean;
}

/** One kind of record: its rules, and how it is shown. */
export interface RecordView {
  readonly type: RecordType;
  /** The row's fields that are specific to this kind. `remark` is what the status alone does not say. */
  row(
    record: SignoffRecord,
    context: Context,
    around: Surroundings,
  ): Partial<RecordRow> & { conflicts?: readonly FactConflict[] };
  /** The buttons to offer, by decision. Those that the record's type does not allow now are left out. */
  offers(record: SignoffRecord): Partial<Record<Decision, DecisionOffer['verb']>>;
  /** The details to review. They come from the payload, which an approval covers, never from the readable sections. */
  details(record: SignoffRecord, context: Context): DetailEntry[];
  review?(context: Context, record: SignoffRecord): Promise<ReviewExtras>;
}

export function detailIf(label: string, text: string | undefined): Detail[] {
  return text ? [{ label, lines: [text], style: 'text' }] : [];
}

/** Not shown as fields, since a redaction is visible in the text itself. */
export const SCAN_FIELDS = ['secret_scan_status', 'redaction_applied'];

/** The fields that are not in `shown`. An approval covers unknown fields too, so the person must see them. */
export function otherFields(fields: JsonObject, shown: readonly string[] = []): string[] {
  return Object.entries(fields)
    .filter(([name]) => !shown.includes(name))
    .map(([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`);
}
