import * as z from 'zod/mini';
import { phraseOf, SignoffError } from '../../base/errors';
import { isObject, type JsonObject } from '../../base/json';
import type { Context } from '../../vault/context';
import { partDigest } from '../assemble-record';
import { findRecord, getRecord } from '../load-records';
import { holdsParts, type SignoffRecord, type SubmittableType } from '../record';
import { createRecord, newRecordId, takeIn } from '../store';
import { redacting, type FieldReader } from './fields';
import { readSubmission } from './read-submission';

/** A file's name and text, or fields that are already parsed. */
export const submission = z.union([
  z.strictObject({ fileName: z.string(), fileText: z.string() }),
  z.custom<JsonObject>(isObject),
]);

export function submittedFields(sent: z.output<typeof submission>, reader: FieldReader): JsonObject {
  const { fileName, fileText } = sent;
  if (typeof fileName !== 'string' || typeof fileText !== 'string') {
    return readSubmission(JSON.stringify(sent), '', redacting(reader));
  }
  try {
    return readSubmission(fileText, fileName, redacting(reader));
  } catch (error) {
    throw new SignoffError('invalid-input', (t) => t.input.inFile(fileName, phraseOf(error)(t)));
  }
}

/** Creates a record from a submission. Sending the same content under the same id again is harmless. */
export async function submit(
  context: Context,
  type: SubmittableType,
  sent: z.output<typeof submission>,
): Promise<SignoffRecord> {
  const { id: namedId, steps } = type.begin(submittedFields(sent, type.reader), context);
  const id = namedId ?? newRecordId(context, type.kind);
  const existing = namedId ? await findRecord(context, id) : undefined;
  const digests = steps.flatMap(({ part }) => (part ? partDigest(part) : []));
  if (!existing) await createRecord(context, type, id, steps);
  else if (holdsParts(existing.trail, digests)) await takeIn(context, existing);
  else throw new SignoffError('conflict', (t) => t.records.idTaken(id));
  return getRecord(context, id);
}
