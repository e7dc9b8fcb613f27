import type { Catalogue, Phrase } from '../../locales/catalogue';
import type { JsonObject } from '../base/json';
import type { Patch } from '../base/patch/patch';
import { redact } from '../base/secrets/redact';
import type { Words } from '../base/stored-phrase';
import { toCaseless } from '../base/text/normalize';
import { textThat, type FieldProblem } from '../base/validation';
import type { Role } from '../vault/config/ownership';
import type { RelayKind } from '../vault/config/policy';
import type { Context } from '../vault/context';
import type { Fingerprint } from './drops/drop-list';
import type { FieldReader } from './submissions/fields';
import type { TrailEvent } from './trail';

/** Each kind needs a line in `app/registry.ts`, which does not compile without it. */
export type RecordKind = 'job' | 'handoff' | 'proposal';

declare module '../vault/context' {
  interface Context {
    /** The kinds of record. `openContext` supplies them, so that the record engine does not depend on any. */
    readonly recordTypes: Readonly<Record<RecordKind, RecordType>>;
    /** During a change: the kinds whose notes it has written so far. */
    readonly changedKinds?: Set<RecordKind>;
  }
}

/** One piece of a payload: a contract, a plan, a report, a handoff or a change. */
export interface PayloadPart {
  readonly name: string;
  readonly value: JsonObject;
}

/** The newest part of each name. */
export type Payload = Readonly<Record<string, JsonObject>>;

/** Who may take a step. `policy` steps follow from another step or from time passing, and no caller requests them. */
export type Actor = Role | 'anyone' | 'person' | 'policy' | 'holder';

export interface Transition<Status extends string = string> {
  readonly action: string;
  /** Empty for the event that begins a record. */
  readonly from: readonly Status[];
  readonly to: Status;
  readonly by: readonly Actor[];
  /** Marks a step that only shows the agent is still working, and changes nothing the person may be deciding on. */
  readonly isRoutine?: boolean;
}

/** An event that is yet to be written. */
export interface TrailStep extends Partial<
  Pick<TrailEvent, 'decision' | 'until' | 'assignee' | 'path' | 'drops' | 'source' | 'digest'>
> {
  readonly action: string;
  readonly to: string;
  readonly why?: Words;
  readonly part?: PayloadPart;
  /** Whether the event stores the hash of the signed parts, and so becomes void if they change. */
  readonly signs?: boolean;
}

export const DECISIONS = ['approve', 'reject', 'defer', 'cancel', 'archive'] as const;
export type Decision = (typeof DECISIONS)[number];

/** What to call the status that a decision led to. A job has no status `rejected`, but the person knows it as that. */
export function outcomeOf(decision: string | undefined, status: string): string {
  return decision === 'reject' && status === 'cancelled' ? 'rejected' : status;
}

/** One of the person's decisions, with what they said about it. */
export interface DecisionInput {
  readonly decision: Decision;
  readonly reason?: string;
  /** With `defer`: the day on which the record comes back. */
  readonly until?: string;
  /** With `approve` on a job: why it may be claimed although the gate holds it. */
  readonly override?: string;
  /** With `approve` on a proposal: the change as the person edited it. */
  readonly edited?: { readonly base: string | null; readonly patch: Patch };
}

/** Everything that is specific to one kind of record. */
export interface RecordType {
  readonly kind: RecordKind;
  readonly folder: 'jobs' | 'handoffs' | 'proposals';
  readonly transitions: readonly Transition[];
  /** The names of the parts that an approval covers. */
  readonly signed: readonly string[];
  title(payload: Payload, t: Catalogue): string;
  /** What is wrong with a payload, which may have been edited by hand. */
  check(payload: Payload, status: string): FieldProblem[];
  /** A part as Markdown, for display only. */
  render(part: PayloadPart): string[];
  /** Note properties beyond those that every record has, without their `signoff_` prefix. */
  properties?(payload: Payload, context: Context): Readonly<Record<string, string>>;

  needsPerson(record: SignoffRecord, context: Context): boolean;
  /** Whether the record is final: neither time nor a change of rules can reopen it. */
  isFinished(record: SignoffRecord): boolean;
  /** The step that is due although nobody acted: an approval became void, or a deferral ended. */
  expiry?(record: RecordState, context: Context): TrailStep | undefined;
  /** Why the record no longer applies to the vault. It is then shown as `outdated`. */
  outdatedReason?(record: SignoffRecord, context: Context): Promise<Phrase | undefined>;
  /** The agent that has claimed the record, for the kinds that can be claimed. */
  holderOf?(record: RecordState): string | undefined;
  /** Describes what each side of a fork did outside the record. Picking a side does not undo those effects. */
  forkEffects?(record: SignoffRecord, t: Catalogue): string[];
  /** Whether an old note in this status may still be open, judged by its text alone so that it need not be parsed. */
  mayStillBeOpen?(status: string, text: string): boolean;
  /** For a kind whose finished records are rolled up into other notes, rather than archived. */
  findRolledUp?(context: Context, id: string): Promise<SignoffRecord[]>;

  /** The steps that a decision adds to the trail. None if it does not apply to the record now. */
  decide(record: SignoffRecord, context: Context, input: DecisionInput): TrailStep[];
  /** Why the person may not approve it, whatever its status. */
  whyNotApprovable?(record: SignoffRecord, context: Context): Phrase | undefined;
  /**
   * For a kind that the gate can hold: checks the gate and returns the decision's steps. `decided` gives the ordinary
   * steps, and throws if the decision does not apply.
   */
  passGate?(
    context: Context,
    record: SignoffRecord,
    input: DecisionInput,
    decided: () => TrailStep[],
  ): Promise<TrailStep[]>;
  /** Applies a decision, for a kind where that takes more than adding steps to the trail. */
  carryOut?(
    context: Context,
    record: SignoffRecord,
    input: DecisionInput & { steps: readonly TrailStep[] },
  ): Promise<void>;
  /** How an agent may pass on a decision that the person gave in a chat. */
  readonly relay: {
    kindOf(record: SignoffRecord): RelayKind;
    objection?(record: SignoffRecord, context: Context): Promise<Phrase | undefined> | Phrase | undefined;
  };
  /** The record without what it holds of an excluded note. It is only ever shown, never stored. */
  withoutExcluded?(record: SignoffRecord, context: Context): SignoffRecord;
}

/** A kind of record that an agent sends, or drops as a file. */
export interface SubmittableType extends RecordType {
  readonly reader: FieldReader;
  /** For a kind that keeps a submission although it lacks fields. */
  isIncomplete?(record: SignoffRecord): boolean;
  /** Returns a submission's first steps, and its id if it names one. Throws if the submission is invalid. */
  begin(fields: JsonObject, context: Context): { id?: string; steps: [TrailStep, ...TrailStep[]] };
}

/** A record's state as stored in its trail and payload. */
export interface RecordState {
  /** From the first event to the last. After a fork, the first side. */
  readonly trail: readonly TrailEvent[];
  readonly last: TrailEvent;
  readonly payload: Payload;
  /** The SHA-256 of the signed parts. */
  readonly hash: string;
}

export type IntegrityProblem =
  | { readonly kind: 'changed-by-hand'; readonly shown: string }
  /** Each side holds the events after the fork. */
  | { readonly kind: 'conflicted'; readonly sides: readonly (readonly TrailEvent[])[] };

export interface SignoffRecord extends RecordState {
  readonly type: RecordType;
  readonly id: string;
  readonly title: string;
  /** The path of the record's note, or of the dropped file until that is imported. */
  readonly path: string;
  /** The current status: the trail's last, unless an expiry is due, the record is outdated or the trail has forked. */
  readonly status: string;
  readonly expiry?: TrailStep;
  readonly outdatedReason?: Phrase;
  readonly integrityProblem?: IntegrityProblem;
  /** Whether the payload differs from what its authors sent. */
  readonly edited: boolean;
  /** The notes that it was read from: its own, then any copies. */
  readonly notes: readonly { readonly path: string; readonly text: string }[];
  /** Set for a dropped file that has no note yet. */
  readonly drop?: { readonly mark: Fingerprint; readonly notePath: string };
}

/** A file in a record route that could not be read, or not wholly. */
export interface RecordProblem {
  readonly path: string;
  /** `newer` means that a later version wrote the record. It is not damaged, but this version cannot act on it. */
  readonly kind: 'invalid' | 'newer';
  readonly id?: string;
  readonly cause: Phrase;
}

/** An id that a sender chose. It becomes part of a file name. */
export const recordId = textThat(
  (id) => /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u.test(id) && redact(id) === id,
  'id',
);

export function lastEvent(record: RecordState, action: string): TrailEvent | undefined {
  return record.trail.filter((event) => event.action === action).pop();
}

/** The event that gave the record its current status. Later events, such as a renewal, did not change the status. */
export function enteredBy({ trail, last }: RecordState): TrailEvent {
  return trail.filter(({ from, to }) => from !== to).pop() ?? last;
}

/** Whether a trail already holds every part with these digests. */
export function holdsParts(trail: readonly TrailEvent[], digests: readonly string[]): boolean {
  return digests.every((digest) => trail.some((event) => event.part === digest));
}

/** Compares ids ignoring case, because they are part of file names and most disks ignore case. */
export function isSameId(a: string, b: string): boolean {
  return toCaseless(a) === toCaseless(b);
}

export function recordTypesOf({ recordTypes }: Context, kinds?: readonly RecordKind[]): RecordType[] {
  return kinds?.map((kind) => recordTypes[kind]) ?? Object.values(recordTypes);
}

function isSubmittable(type: RecordType): type is SubmittableType {
  return 'begin' in type;
}

export function submittableTypes(context: Context): SubmittableType[] {
  return recordTypesOf(context).filter(isSubmittable);
}

export function ofKind(records: readonly SignoffRecord[], kind: RecordKind): SignoffRecord[] {
  return records.filter(({ type }) => type.kind === kind);
}

export function isFinished(record: SignoffRecord): boolean {
  return !record.integrityProblem && record.type.isFinished(record);
}

/** The first event with this action on each side of a fork. An event that several sides share is listed once. */
export function forkSteps({ integrityProblem }: SignoffRecord, action: string): TrailEvent[] {
  const sides = integrityProblem?.kind === 'conflicted' ? integrityProblem.sides : [];
  return [...new Set(sides.flatMap((side) => side.find((step) => step.action === action) ?? []))];
}
