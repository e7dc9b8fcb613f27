import * as z from 'zod/mini';
import { today } from '../control/daily-notes';
import { phraseOf, SignoffError } from '../errors';
import type { Context } from '../operation';
import { isObject, type JsonObject } from '../text/json';
import { partStamp } from './assemble-record';
import type { FieldReader } from './fields';
import { findRecord, getRecord } from './load-records';
import { readSubmission } from './read-submission';
import { holdsParts, type RecordType, type SignoffRecord } from './record';
import { createRecord, takeIn } from './store';

/** A file's name and text, or fields that are already parsed. */
export const submission = z.union([
  z.strictObject({ fileName: z.string(), fileText: z.string() }),
  z.custom<JsonObject>(isObject),
]);

export function fieldsOf(sent: z.output<typeof submission>, reader: FieldReader): JsonObject {
  const { fileName, fileText } = sent;
  if (typeof fileName !== 'string' || typeof fileText !== 'string') {
    return readSubmission(JSON.stringify(sent), '', reader);
  }
  try {
    return readSubmission(fileText, fileName, reader);
  } catch (error) {
    throw new SignoffError('invalid-input', (t) => t.input.inFile(fileName, phraseOf(error)(t)));
  }
}

/** Sending the same content under the same id again is harmless. */
export async function submit(
  context: Context,
  type: RecordType,
  sent: z.output<typeof submission>,
): Promise<SignoffRecord> {
  const { id: namedId, steps } = type.begin(fieldsOf(sent, type.reader), context);
  const id = namedId ?? `${type.kind}-${today(context).replaceAll('-', '')}-${context.ids.next()}`;
  const existing = namedId ? await findRecord(context, id) : undefined;
  const stamps = steps.flatMap(({ part }) => (part ? partStamp(part) : []));
  if (!existing) await createRecord(context, type, id, steps);
  else if (holdsParts(existing.trail, stamps)) await takeIn(context, existing);
  else throw new SignoffError('conflict', (t) => t.records.idTaken(id));
  return getRecord(context, id);
}
