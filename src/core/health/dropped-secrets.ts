import { findSecrets } from '../base/secrets/find-secrets';
import type { NoteIndex } from '../markdown/note-index';
import type { RecordSet } from '../records/load-records';
import { listRecordFiles, SENT_TYPES } from '../records/record-files';
import type { Context } from '../vault/context';

/**
 * A record is redacted, but the file that it was made from stays as it was dropped. No index reads JSON, and the
 * plugin's has not read a note that came while it was off.
 */
export async function withDroppedSecrets(
  context: Context,
  index: NoteIndex,
  { records }: RecordSet,
): Promise<NoteIndex> {
  const notes = new Set(records.flatMap(({ drop, notes }) => (drop ? [] : notes.map(({ path }) => path))));
  const secrets = new Map(index.secrets);
  for (const path of await listRecordFiles(context, SENT_TYPES)) {
    const text = notes.has(path) ? null : await context.files.read(path).catch(() => null);
    const found = findSecrets(text ?? '');
    if (found.length > 0) secrets.set(path, found);
  }
  return { ...index, secrets };
}
