import { PERSON } from '../base/caller';
import { SignoffError } from '../base/errors';
import { inWordsOf, type Words } from '../base/stored-phrase';
import { byteLength } from '../base/text/decode';
import { today } from '../vault/config/daily-notes';
import type { Context } from '../vault/context';
import { MAX_OWN_FILE_BYTES } from '../vault/own-note';
import { createLogged, editLogged } from '../writes/commit';
import type { LogEntryInput } from '../writes/log/append-log';
import { composeNewRecord, composeSteps } from './compose';
import { addToDropList } from './drops/drop-list';
import type { RecordKind, RecordType, SignoffRecord, TrailStep } from './record';
import { extendRecordNote, readRecordNote, type RecordAddition } from './record-note';

type Subject = Pick<SignoffRecord, 'type' | 'id' | 'payload'>;

/** The date is for human readers. The random part keeps two devices from making the same id. */
export function newRecordId(context: Context, kind: RecordKind): string {
  return `${kind}-${today(context).replaceAll('-', '')}-${context.ids.next()}`;
}

/** Creates a record's note and returns its path. `about` adds fields to the log entry. */
export async function createRecord(
  context: Context,
  type: RecordType,
  id: string,
  steps: readonly TrailStep[],
  about: Partial<LogEntryInput> = {},
): Promise<string> {
  const { path, text, payload, status } = composeNewRecord(context, type, id, steps);
  if (byteLength(text) > MAX_OWN_FILE_BYTES)
    throw new SignoffError('refused', (t) => t.records.tooLargeToKeep(type.kind));
  await createLogged(context, path, text, {
    ...about,
    ...recordLogInput({ type, id, payload }, steps[0]?.action ?? '', status),
  });
  context.changedKinds?.add(type.kind);
  return path;
}

/** Writes the note of a dropped file, in the name of the agent that dropped it. The file stays as it is. */
export async function takeIn(context: Context, record: SignoffRecord): Promise<void> {
  const { drop, notes, trail, status, path } = record;
  if (!drop || !notes[0] || !trail[0]) return;
  const change = { ...recordLogInput(record, 'drop', status), paths: [path] };
  await createLogged({ ...context, caller: trail[0].by }, drop.notePath, notes[0].text, change);
  context.changedKinds?.add(record.type.kind);
  await addToDropList(context, [{ action: 'taken', ...drop.mark }]);
}

/** Appends events to a record. `action` and `why` describe the whole change in the log, and `about` adds fields. */
export async function advance(
  context: Context,
  record: SignoffRecord,
  action: string,
  steps: readonly TrailStep[],
  why = steps[0]?.why,
  about: Partial<LogEntryInput> = {},
): Promise<void> {
  if (record.integrityProblem?.kind === 'conflicted')
    throw new SignoffError('refused', (t) => t.records.forked(record.id));
  // Any step would overwrite the hand-edited status, which may be the person's way of saying stop.
  if (record.integrityProblem && context.caller !== PERSON)
    throw new SignoffError('refused', (t) => t.records.inDoubt(record.id));
  const all = record.expiry ? [record.expiry, ...steps] : steps;
  const addition = composeSteps(context, record.type, record.id, record, all);
  await extendRecord(context, record, addition, {
    ...about,
    ...recordLogInput(record, action, addition.status, why),
  });
}

/** Writes an addition into a record's note. */
export async function extendRecord(
  context: Context,
  record: SignoffRecord,
  addition: RecordAddition,
  change: LogEntryInput,
): Promise<void> {
  await takeIn(context, record);
  const path = record.drop?.notePath ?? record.path;
  const [own, ...copies] = record.notes.map(({ text }) => text);
  const expected = recordDataIn(own ?? '');
  const edit = (text: string) => {
    // The note may have changed since it was read: the plugin and the command share no lock, and a sync takes none.
    if (recordDataIn(text) !== expected)
      throw new SignoffError('conflict', (t) => t.files.changedMeanwhile(path));
    const merged = onlyInCopies(text, copies);
    const fences = [...merged.fences, ...addition.fences];
    return extendRecordNote(text, { ...addition, fences, trail: [...merged.trail, ...addition.trail] }, path);
  };
  const mark = addition.trail[addition.trail.length - 1];
  await editLogged(context, path, edit, { ...change, mark });
  context.changedKinds?.add(record.type.kind);
}

export function recordLogInput(
  { type, id, payload }: Subject,
  action: string,
  status: string,
  why?: Words,
): LogEntryInput {
  return {
    action: `${type.kind}.${action}`,
    summary: (t) => [type.title(payload, t), ...(why ? [inWordsOf(t, why)] : [])].join(' — '),
    status,
    [type.kind]: id,
  };
}

function recordDataIn(text: string): string {
  const { events, fences, properties } = readRecordNote(text);
  return JSON.stringify([
    events.map(({ line }) => line),
    fences.map(({ json }) => json),
    properties.signoff_status,
    properties.signoff_version,
  ]);
}

/**
 * The events and parts that only the conflict copies hold. Once they are in the note, the copies can be deleted safely.
 */
function onlyInCopies(text: string, copies: readonly string[]): Pick<RecordAddition, 'fences' | 'trail'> {
  const own = readRecordNote(text);
  const fences = new Map<string, string>();
  const trail = new Map<string, string>();
  for (const copy of copies) {
    const note = readRecordNote(copy);
    for (const { event, start, end } of note.fences) fences.set(event, copy.slice(start, end).trimEnd());
    for (const { event, line } of note.events) trail.set(event.id, line);
  }
  for (const { event } of own.fences) fences.delete(event);
  for (const { event } of own.events) trail.delete(event.id);
  return { fences: [...fences.values()], trail: [...trail.values()] };
}
