import { isMarkdown, nameOf } from '../../base/paths';
import { assembleRecord, type StoredNote } from '../../records/assemble-record';
import { readRecordNote } from '../../records/read-record-note';
import type { SignoffRecord } from '../../records/record';
import type { Context } from '../../vault/context';
import { handoffType } from './handoff-type';

/** For judging a fold, which happens while records are being loaded: `findRecord` could start that over. */
export async function storedHandoff(context: Context, id: string): Promise<SignoffRecord | undefined> {
  const { files, control } = context;
  const paths = (await files.list(control.folders.handoffs)).files.filter(isMarkdown);
  // The original's name is shorter than its conflict copies', and starts with the id unless it was renamed.
  paths.sort((a, b) => nameOf(a).length - nameOf(b).length);
  for (const candidates of [paths.filter((path) => nameOf(path).startsWith(id)), paths]) {
    const notes: StoredNote[] = [];
    for (const path of candidates) {
      const text = (await files.read(path).catch(() => null)) ?? '';
      const note = text.includes(id) ? readRecordNote(text) : undefined;
      if (note?.events.some(({ event }) => event.record === `handoff:${id}`))
        notes.push({ path, text, note });
    }
    const [own, ...copies] = notes;
    if (own) return assembleRecord(context, handoffType, id, [own, ...copies]).record;
  }
  return undefined;
}
