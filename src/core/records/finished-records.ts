import { compareText, isMarkdown, parentOf } from '../base/paths';
import { finishedFolder } from '../vault/config/system-folders';
import type { Context } from '../vault/context';
import { assembleRecord } from './assemble-record';
import { isFinished, isSameId, recordTypesOf, type RecordKind, type SignoffRecord } from './record';
import { identityOf } from './record-files';
import { namedAfter } from './record-name';
import { readRecordNote } from './record-note';

/** The records that tidying has archived. Each is in a subfolder of the finished folder, named after its old folder. */
export async function archivedRecords(
  context: Context,
  kind?: RecordKind,
  isWanted: (path: string) => boolean = () => true,
): Promise<SignoffRecord[]> {
  const folders = finishedFolders(context);
  const records = [];
  for (const path of await finishedNotes(context)) {
    if (folders.includes(parentOf(path)) || !isWanted(path)) continue;
    const record = finishedRecordIn(context, path, (await context.files.read(path).catch(() => null)) ?? '');
    if (record && !record.type.findRolledUp && (!kind || record.type.kind === kind)) records.push(record);
  }
  return records;
}

export async function findFinished(context: Context, id: string): Promise<SignoffRecord | undefined> {
  const found = await archivedRecords(context, undefined, namedAfter(id));
  for (const type of recordTypesOf(context)) found.push(...((await type.findRolledUp?.(context, id)) ?? []));
  return found.filter((record) => isSameId(record.id, id)).pop();
}

export async function finishedNotes(context: Context): Promise<string[]> {
  const trees = await Promise.all(finishedFolders(context).map((folder) => context.files.list(folder)));
  return trees.flatMap((tree) => tree.files.filter(isMarkdown)).sort(compareText);
}

function finishedFolders({ control }: Context): string[] {
  return control.folders.homes.map((signoff) => finishedFolder({ signoff }));
}

/**
 * Reads a finished record from a note. Open records are ignored, so that a note outside the record folders can never
 * grant anything.
 */
export function finishedRecordIn(context: Context, path: string, text: string): SignoffRecord | undefined {
  const note = readRecordNote(text);
  const [kind, id] = identityOf(context, note);
  const type = recordTypesOf(context).find((each) => each.kind === kind);
  const record = type && id ? assembleRecord(context, type, id, [{ path, text, note }]).record : undefined;
  return record && isFinished(record) ? record : undefined;
}
