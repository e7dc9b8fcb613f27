import * as z from 'zod/mini';
import { phraseOf } from '../../base/errors';
import { nameOf, normalizeVaultPath } from '../../base/paths';
import { redact } from '../../base/secrets/redact';
import { partDigest } from '../../records/assemble-record';
import { fingerprintOf } from '../../records/drops/drop-list';
import { archivedRecords } from '../../records/finished-records';
import { getRecord, loadRecords } from '../../records/load-records';
import type { SignoffRecord } from '../../records/record';
import { readRecordNote } from '../../records/record-note';
import { createRecord, takeIn } from '../../records/store';
import { submittedFields } from '../../records/submissions/submit';
import type { Context } from '../../vault/context';
import { defineOperation } from '../../vault/operation';
import { handoffReader } from './handoff';
import { handoffType } from './handoff-type';

const file = z.object({
  fileName: z.string(),
  fileText: z.string(),
  /** False for a file that was found by scanning a folder, which is imported only if it looks like a handoff. */
  isNamed: z.boolean(),
});

/** Imports handoff files. A handoff that is already in the vault, in any format, makes no second record. */
export const importHandoffs = defineOperation({
  name: 'handoff.import',
  access: 'report',
  addsRecords: true,
  input: z.object({ files: z.array(file) }),
  run: async (context, { files }) => {
    const { records } = await loadRecords(context, { kinds: ['handoff'] });
    const known = [...records, ...(await archivedRecords(context, 'handoff'))];
    const handoffs = [];
    const skipped = [];
    const problems = [];
    for (const each of files) {
      const source = each.fileName;
      try {
        const taken = await importOne(context, each, known);
        if (taken) handoffs.push({ ...taken, source });
        else skipped.push(source);
      } catch (error) {
        problems.push({ path: source, message: phraseOf(error)(context.t) });
      }
    }
    return { handoffs, skipped, problems };
  },
});

async function importOne(
  context: Context,
  { isNamed, ...sent }: z.output<typeof file>,
  known: SignoffRecord[],
) {
  if (readRecordNote(sent.fileText).events.some(({ event }) => event.record)) return undefined;
  const fields = submittedFields(sent, handoffReader);
  if (!isNamed && !handoffReader.recognizes(fields)) return undefined;

  // Use the id that dropping this file would give. Only its name is stored, as its folder is specific to this machine.
  const { digest, path: source } = fingerprintOf(
    redact(nameOf(normalizeVaultPath(sent.fileName))),
    sent.fileText,
  );
  const id = `handoff-${digest}`;
  const [first] = handoffType.begin(fields, context).steps;
  const contentDigest = first.part && partDigest(first.part);
  const earlier = known.find(
    (record) => record.id === id || record.trail.some(({ part }) => part === contentDigest),
  );
  if (earlier) await takeIn(context, earlier);
  else await createRecord(context, handoffType, id, [{ ...first, source, digest }]);

  const record = await getRecord(context, earlier?.id ?? id);
  if (earlier) known.splice(known.indexOf(earlier), 1);
  known.push(record);
  return {
    id: record.id,
    status: record.status,
    path: record.path,
    created: !earlier || Boolean(earlier.drop),
  };
}
