import { compareText, isMarkdown, nameOf } from '../../base/vault/paths';
import { isWaiting } from '../../review/handoffs/waiting';
import { finishedFolder } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { assembleRecord } from '../assemble-record';
import { readRecordNote } from '../read-record-note';
import { isSameId, type RecordKind, type SignoffRecord } from '../record';
import { identityOf, RECORD_TYPES } from '../record-files';
import { isMonthNote, notesInMonth } from './month-note';

/** A failed job is not among them: it can be retried. */
const FINISHED = ['done', 'cancelled', 'accepted', 'applied', 'folded', 'rejected', 'archived'];

export function isFinished(record: SignoffRecord): boolean {
  return FINISHED.includes(record.status) && !record.integrityProblem && !isWaiting(record);
}

/** The proposals that were rolled up, of those whose note has this text. */
export async function rolledProposals(context: Context, holding: string): Promise<SignoffRecord[]> {
  const { folders } = context.control;
  const records = [];
  for (const path of (await keptPaths(context)).filter((each) => isMonthNote(folders, each))) {
    const text = (await context.files.read(path).catch(() => null)) ?? '';
    const notes = text.includes(holding) ? notesInMonth(text).filter((note) => note.includes(holding)) : [];
    records.push(...notes.flatMap((note) => recordIn(context, path, note, ['proposal'])));
  }
  return records;
}

export async function archivedRecords(
  context: Context,
  kinds: readonly RecordKind[],
  isWanted: (path: string) => boolean = () => true,
): Promise<SignoffRecord[]> {
  const { folders } = context.control;
  const records = [];
  for (const path of await keptPaths(context)) {
    if (isMonthNote(folders, path) || !isWanted(path)) continue;
    records.push(...recordIn(context, path, (await context.files.read(path).catch(() => null)) ?? '', kinds));
  }
  return records;
}

export async function findFinished(context: Context, id: string): Promise<SignoffRecord | undefined> {
  const isNamed = (path: string) => isSameId(nameOf(path).slice(0, id.length), id);
  const found = [
    ...(await archivedRecords(context, ['job', 'handoff'], isNamed)),
    ...(/^proposal-/i.test(id) ? await rolledProposals(context, id.toLowerCase()) : []),
  ];
  return found.filter((record) => isSameId(record.id, id)).pop();
}

async function keptPaths({ files, control }: Context): Promise<string[]> {
  return (await files.list(finishedFolder(control.folders))).files.filter(isMarkdown).sort(compareText);
}

/** Only a finished one counts here, so that nothing outside the record routes can grant anything. */
function recordIn(
  context: Context,
  path: string,
  text: string,
  kinds: readonly RecordKind[],
): SignoffRecord[] {
  const note = readRecordNote(text);
  const [kind, id] = identityOf(note);
  const type = RECORD_TYPES.find((each) => each.kind === kind && kinds.includes(each.kind));
  const record = type && id ? assembleRecord(context, type, id, [{ path, text, note }]).record : undefined;
  return record && isFinished(record) ? [record] : [];
}
