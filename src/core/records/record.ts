import type { Catalogue, Phrase } from '../../locales/catalogue';
import type { JsonObject } from '../base/json';
import type { Patch } from '../base/patch/patch';
import { redact } from '../base/secrets/redact';
import { toCaseless } from '../base/text/normalize';
import { textThat, type FieldProblem } from '../base/validation';
import type { Role } from '../vault/config/ownership';
import type { RelayKind } from '../vault/config/policy';
import type { Context } from '../vault/context';
import type { Fingerprint } from './drops/drop-list';
import type { FieldReader } from './submissions/fields';
import type { TrailEvent } from './trail';

/** Each needs a line in `app/registry.ts`, which does not compile without it. */
export type RecordKind = 'job' | 'handoff' | 'proposal';

declare module '../vault/context' {
  interface Context {
    /** The engine knows no kind of record by itself. `openContext` gives it these. */
    readonly recordTypes: Readonly<Record<RecordKind, RecordType>>;
  }
}

/** One piece of a payload: a contract, a plan, a report, a handoff or a change. */
export interface PayloadPart {
  readonly name: string;
  readonly value: JsonObject;
}

/** The newest part of each name. */
export type Payload = Readonly<Record<string, JsonObject>>;

/** `policy` steps follow from another step or from time passing, and are never asked for. */
export type Actor = Role | 'anyone' | 'person' | 'policy' | 'holder';

export interface Transition<Status extends string = string> {
  readonly action: string;
  /** Empty for the event that begins a record. */
  readonly from: readonly Status[];
  readonly to: Status;
  readonly by: readonly Actor[];
  /** A sign of life that changes nothing which the person may be deciding on. */
  readonly isRoutine?: boolean;
}

/** An event that is yet to be written. */
export interface TrailStep extends Partial<
  Pick<TrailEvent, 'why' | 'until' | 'assignee' | 'path' | 'drops' | 'source' | 'digest'>
> {
  readonly action: string;
  readonly to: string;
  readonly part?: PayloadPart;
  /** Whether the event names the hash of the signed parts, and is void once they change. */
  readonly signs?: boolean;
}

export const DECISIONS = ['approve', 'reject', 'defer', 'cancel', 'archive'] as const;
export type Decision = (typeof DECISIONS)[number];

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

/** All that sets one kind of record apart from another. */
export interface RecordType {
  readonly kind: RecordKind;
  readonly folder: 'jobs' | 'handoffs' | 'proposals';
  readonly transitions: readonly Transition[];
  /** The names of the parts that an approval covers. */
  readonly signed: readonly string[];
  title(payload: Payload): string;
  /** What is wrong with a payload, which may have been edited by hand. */
  check(payload: Payload, status: string): FieldProblem[];
  /** A part as Markdown, for display only. */
  render(part: PayloadPart): string[];
  /** Note properties beyond those that every record has, without their `signoff_` prefix. */
  properties?(payload: Payload, context: Context): Readonly<Record<string, string>>;

  needsPerson(record: SignoffRecord, context: Context): boolean;
  /** Whether nothing more will happen to it, whatever the time or the rules. */
  isFinished(record: SignoffRecord): boolean;
  /** The step that is due although nobody acted: an approval became void, or a deferral ended. */
  expiry?(record: RecordState, context: Context): TrailStep | undefined;
  /** Why the record no longer applies to the vault. It is then shown as `outdated`. */
  outdatedReason?(record: SignoffRecord, context: Context): Promise<Phrase | undefined>;
  /** The agent that has claimed the record, for the kinds that can be claimed. */
  holderOf?(record: RecordState): string | undefined;
  /** What the sides of a fork did outside the record, which picking a side does not take back. */
  forkEffects?(record: SignoffRecord, t: Catalogue): string[];
  /** Whether an old note in this status may still be open, judged by its text alone so that it need not be parsed. */
  mayStillBeOpen?(status: string, text: string): boolean;
  /** For a kind whose finished records are rolled up into other notes, rather than archived. */
  findRolledUp?(context: Context, id: string): Promise<SignoffRecord[]>;

  /** The steps that a decision adds to the trail. None if it does not apply to the record now. */
  decide(record: SignoffRecord, context: Context, input: DecisionInput): TrailStep[];
  /** Why the person may not approve it, whatever its status. */
  whyNotApprovable?(record: SignoffRecord, context: Context): Phrase | undefined;
  /** For a kind that the gate can hold: the steps once the gate is asked. `decided` throws if the decision does not apply. */
  passGate?(
    context: Context,
    record: SignoffRecord,
    input: DecisionInput,
    decided: () => TrailStep[],
  ): Promise<TrailStep[]>;
  /** For a kind where a decision does more than add its steps. */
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
}

/** A kind of record that an agent sends, or drops as a file. */
export interface SubmittableType extends RecordType {
  readonly reader: FieldReader;
  /** The first steps for a submission, and its id if it names one. Throws when it can make no record. */
  begin(fields: JsonObject, context: Context): { id?: string; steps: [TrailStep, ...TrailStep[]] };
}

/** What the trail and the payload say. */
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
  /** The note; until a dropped file is taken in, that file. */
  readonly path: string;
  /** What holds now: the trail's last state, unless something has lapsed or the trail has forked. */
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
  /** A `newer` record is not at fault: this version only cannot act on it. */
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

/** The event that brought the record into its state. Those after it, such as a renewal, left it there. */
export function enteredBy({ trail, last }: RecordState): TrailEvent {
  return trail.filter(({ from, to }) => from !== to).pop() ?? last;
}

/** Whether a trail already holds all that is being sent, by the parts' digests. */
export function holdsParts(trail: readonly TrailEvent[], digests: readonly string[]): boolean {
  return digests.every((digest) => trail.some((event) => event.part === digest));
}

/** Ids are part of file names, and most disks ignore case. */
export function isSameId(a: string, b: string): boolean {
  return toCaseless(a) === toCaseless(b);
}

export function recordTypesOf({ recordTypes }: Context, kinds?: readonly RecordKind[]): RecordType[] {
  return kinds?.map((kind) => recordTypes[kind]) ?? Object.values(recordTypes);
}

export function isSubmittable(type: RecordType): type is SubmittableType {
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

/** The first such step on each side of a fork. Sides that part later share their earlier steps, which count once. */
export function forkSteps({ integrityProblem }: SignoffRecord, action: string): TrailEvent[] {
  const sides = integrityProblem?.kind === 'conflicted' ? integrityProblem.sides : [];
  return [...new Set(sides.flatMap((side) => side.find((step) => step.action === action) ?? []))];
}
