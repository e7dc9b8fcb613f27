import type { Phrase } from '../../locales/catalogue';
import { redact } from '../base/secrets/redact';
import type { JsonObject } from '../base/text/json';
import { toCaseless } from '../base/text/normalize';
import { textThat, type FieldProblem } from '../base/validation';
import type { Role } from '../vault/config/ownership';
import type { Context } from '../vault/context';
import type { Fingerprint } from './drops/drop-list';
import type { FieldReader } from './fields';
import type { TrailEvent } from './trail-event';

export type RecordKind = 'job' | 'handoff' | 'proposal';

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

export interface DecisionDetails {
  /** With `approve`: why the job may be claimed although the gate holds it. */
  readonly override?: string;
  readonly reason?: string;
  readonly until?: string;
}

/** All that sets one kind of record apart from another. */
export interface RecordType {
  readonly kind: RecordKind;
  readonly folder: 'jobs' | 'handoffs' | 'proposals';
  readonly transitions: readonly Transition[];
  /** The parts that an approval covers. */
  readonly signed: readonly string[];
  title(payload: Payload): string;
  /** What is wrong with a payload that was edited by hand. */
  check(payload: Payload, status: string): FieldProblem[];
  /** Properties beyond those of every record, without their `signoff_` prefix. */
  properties(payload: Payload, context: Context): Readonly<Record<string, string>>;
  /** A part as Markdown, for display only. */
  render(part: PayloadPart): string[];
  /** The step that has come due without anyone acting: an approval became void, or a deferral ended. */
  expiry(record: RecordState, context: Context): TrailStep | undefined;
  /** What one of the person's decisions means for this record now; nothing when it does not apply. */
  decide(decision: Decision, record: SignoffRecord, context: Context, details: DecisionDetails): TrailStep[];
  /** The agent that has claimed the record, for the kinds that can be claimed. */
  holderOf?(record: RecordState): string | undefined;
  /** Why the person may not approve it, whatever its status. */
  whyNotApprovable?(record: SignoffRecord, context: Context): Phrase | undefined;
  /** Why the vault no longer fits a pending record, which is then shown as `outdated`. */
  outdatedReason?(record: SignoffRecord, context: Context): Promise<Phrase | undefined>;
  needsPerson(record: SignoffRecord, context: Context): boolean;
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

/** Whether a trail already holds all that is being sent, by the parts' stamps. */
export function holdsParts(trail: readonly TrailEvent[], stamps: readonly string[]): boolean {
  return stamps.every((stamp) => trail.some((event) => event.part === stamp));
}

/** Ids are part of file names, and most disks ignore case. */
export function isSameId(a: string, b: string): boolean {
  return toCaseless(a) === toCaseless(b);
}
