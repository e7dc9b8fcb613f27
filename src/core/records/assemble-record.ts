import type { Phrase } from '../../locales/catalogue';
import { en } from '../../locales/en';
import { phraseOf, SignoffError } from '../base/errors';
import { jsonHash } from '../base/hash';
import { isObject, readJson, type JsonObject } from '../base/json';
import { describeAll } from '../base/validation';
import type { Context } from '../vault/context';
import { isNewerFormat } from '../vault/own-note';
import type {
  IntegrityProblem,
  Payload,
  PayloadPart,
  RecordProblem,
  RecordType,
  SignoffRecord,
} from './record';
import type { PartFence, RecordNote } from './record-note';
import { replay, sidesOf } from './replay';
import type { TrailEvent } from './trail';

export interface StoredNote {
  readonly path: string;
  readonly text: string;
  readonly note: RecordNote;
}

export interface Assembled {
  readonly record?: SignoffRecord;
  readonly problem?: RecordProblem;
}

export function signedHash(type: RecordType, payload: Payload): string {
  return jsonHash(Object.fromEntries(type.signed.map((name) => [name, payload[name]])));
}

export function partDigest({ name, value }: PayloadPart): string {
  return `${name}:${jsonHash(value).slice(0, 12)}`;
}

/** Builds one record from its note and that note's conflict copies. */
export function assembleRecord(
  context: Context,
  type: RecordType,
  id: string,
  notes: readonly [StoredNote, ...StoredNote[]],
): Assembled {
  const [{ path, note: own }] = notes;
  const problem = (cause: Phrase, kind: RecordProblem['kind'] = 'invalid') => ({ path, id, kind, cause });
  if (notes.some(({ note }) => isNewerFormat(note.properties))) {
    return { problem: problem((t) => t.records.newer, 'newer') };
  }

  const lines = notes.flatMap(({ note }) => note.events.map(({ event }) => event));
  const { chains, stray } = replay(lines, type.transitions);
  const [trail = []] = chains;
  const last = trail[trail.length - 1];
  if (!last) return { problem: problem((t) => t.records.noTrail) };

  let read;
  try {
    read = readPayload(trail, notes);
  } catch (error) {
    return { problem: problem(phraseOf(error)) };
  }
  const { payload, edited } = read;
  const faults = type.check(payload, last.to);
  if (faults.length > 0) return { problem: problem((t) => t.records.badPayload(describeAll(faults)(t))) };

  // The hash is computed on demand, because only checking an approval needs it and most records have none to check.
  let hash: string | undefined;
  const state = {
    trail,
    last,
    payload,
    get hash() {
      return (hash ??= signedHash(type, payload));
    },
  };
  const isForked = chains.length > 1;
  const expiry = isForked ? undefined : type.expiry?.(state, context);
  const integrityProblem: IntegrityProblem | undefined = isForked
    ? { kind: 'conflicted', sides: sidesOf(chains) }
    : handEditIn(own, last);
  const status = isForked ? 'conflicted' : (expiry?.to ?? last.to);
  const [firstStray] = stray;
  return {
    record: Object.assign(state, {
      type,
      id,
      title: type.title(payload, en),
      path,
      status,
      expiry,
      integrityProblem,
      edited,
      notes,
    }),
    problem: firstStray && problem((t) => t.records.strayEvent(firstStray.action, firstStray.by)),
  };
}

export function readPayload(
  trail: readonly TrailEvent[],
  notes: readonly { note: RecordNote }[],
): { payload: Payload; edited: boolean } {
  const newest = new Map(
    trail.flatMap((event) => (event.part ? [[event.part.split(':')[0] ?? '', event]] : [])),
  );
  const parts = [...newest].map(([name, event]) => {
    const fence = notes.flatMap(({ note }) => note.fences).find((each) => each.event === event.id);
    if (!fence) throw new SignoffError('invalid-input', (t) => t.records.partMissing(name));
    const value = readFence(fence);
    return { name, value, edited: partDigest({ name, value }) !== event.part };
  });
  return {
    payload: Object.fromEntries(parts.map(({ name, value }) => [name, value])),
    edited: parts.some((part) => part.edited),
  };
}

function readFence({ name, json, line }: PartFence): JsonObject {
  const { value, problem } = readJson(json);
  if (!problem && isObject(value)) return value;
  const cause: Phrase = problem?.cause ?? ((t) => t.input.wrongType('', 'object'));
  throw new SignoffError('invalid-input', (t) =>
    t.records.partBroken(name, line + (problem?.line ?? 1), cause(t)),
  );
}

/** Detects a status property that was edited by hand. A note that merely lags behind a conflict copy does not count. */
function handEditIn(own: RecordNote, last: TrailEvent): IntegrityProblem | undefined {
  const shown = own.properties.signoff_status;
  if (typeof shown !== 'string' || shown === last.to) return undefined;
  const holdsLast = own.events.some(({ event }) => event.id === last.id);
  const isBehind = !holdsLast && shown === own.events[own.events.length - 1]?.event.to;
  return isBehind ? undefined : { kind: 'changed-by-hand', shown };
}
