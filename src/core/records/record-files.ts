import { phraseOf, SignoffError } from '../base/errors';
import { memoize } from '../base/lazy';
import { compareText, extensionOf, isWithin, parentOf } from '../base/paths';
import { tally } from '../base/tally';
import type { ControlPlane } from '../vault/config/control-plane';
import { finishedFolder, foldersOf, isInSystemFolder, placesAt } from '../vault/config/system-folders';
import type { Context } from '../vault/context';
import { isOwnFile } from '../vault/own-note';
import { lockedFolders } from '../vault/unreadable';
import type { StoredNote } from './assemble-record';
import { recordTypesOf, submittableTypes, type RecordProblem, type RecordType } from './record';
import { RecordCache, type CachedNote } from './record-cache';
import type { RecordNote } from './record-note';

export interface RecordFiles {
  readonly stored: (StoredNote & { type: RecordType; id: string; cached: CachedNote })[];
  /** Dropped files, and the person's own notes. */
  readonly loose: { path: string; text: string }[];
  /** Records that lie in the folder of another kind. */
  readonly misplaced: string[];
  readonly problems: RecordProblem[];
}

/** The kinds of record that belong at a path: those of the innermost record route that holds it. */
export function typesAt<Type extends RecordType>(
  control: ControlPlane,
  path: string,
  types: readonly Type[],
): Type[] {
  if (isWithin(path, finishedFolder(control.folders))) return [];
  const places = placesAt(control.folders, path);
  return types.filter((type) => places.some(({ store }) => store === type.folder));
}

export function isReadAsDrop(path: string): boolean {
  return ['md', 'json'].includes(extensionOf(path));
}

/** Lists the files in the record folders that may be records or drops. */
export async function listRecordFiles(...args: Parameters<typeof listRecordFolders>): Promise<string[]> {
  return (await listRecordFolders(...args)).filter(isReadAsDrop);
}

/** Lists every file in the record folders. */
export async function listRecordFolders(
  context: Context,
  types = recordTypesOf(context),
  isWanted: (path: string) => boolean = () => true,
): Promise<string[]> {
  const { files, control } = context;
  const folders = new Set(types.flatMap((type) => foldersOf(control.folders, type.folder)));
  const trees = await Promise.all([...folders].map((folder) => files.list(folder)));
  const [locked] = trees.flatMap((tree) => lockedFolders(context, tree));
  if (locked) throw new SignoffError('io', (t) => t.files.folderUnreadable(locked.path));
  const holdsRecords = memoize((folder) => typesAt(control, folder, types).length > 0);
  const paths = trees.flatMap((tree) => tree.files.filter(isWanted));
  return [...new Set(paths)]
    .filter((path) => path !== control.mapPath && holdsRecords(parentOf(path)))
    .sort(compareText);
}

/**
 * Reads the files and sorts them into records and loose files. An unreadable file is reported and the rest are read.
 */
export async function readRecordFiles(
  context: Context,
  paths: readonly string[],
  {
    isOmitted,
    cache = new RecordCache(),
  }: { isOmitted?: (text: string) => boolean; cache?: RecordCache } = {},
): Promise<RecordFiles> {
  const result: RecordFiles = { stored: [], loose: [], misplaced: [], problems: [] };
  const typesIn = memoize((folder) => typesAt(context.control, folder, recordTypesOf(context)));
  const take = (path: string, text: string) => {
    const mayBeRecord = extensionOf(path) === 'md' && isOwnFile(context.control.folders, path, text);
    const cached = mayBeRecord ? cache.parse(path, text) : undefined;
    const [kind, id] = cached ? identityOf(context, cached.note) : [];
    const type = typesIn(parentOf(path)).find((each) => each.kind === kind);
    if (cached && type && id) result.stored.push({ path, text, note: cached.note, type, id, cached });
    else if (!kind) result.loose.push({ path, text });
    else if (!type && kind in context.recordTypes) result.misplaced.push(path);
  };
  const omitted: { path: string; text: string; id: string }[] = [];
  for (const [at, path] of paths.entries()) {
    try {
      const text = await context.files.read(path);
      if (text !== null && isOmitted?.(text)) omitted.push({ path, text, id: idIn(text) });
      else if (text !== null) take(path, text);
    } catch (error) {
      result.problems.push({ path, kind: 'invalid', cause: phraseOf(error) });
    }
    await context.progress?.('records', at + 1, paths.length);
  }
  // Omitted notes are parsed after all if there are dropped files, which are compared with every record, or if they
  // share an id with another note, since a conflict copy must not be mistaken for the original.
  const counts = tally([...omitted, ...result.stored].map(({ id }) => id.toLowerCase()));
  const hasDrops = result.loose.length > 0;
  for (const { path, text, id } of omitted) if (hasDrops || counts[id.toLowerCase()] !== 1) take(path, text);
  return result;
}

function idIn(text: string): string {
  return / · record `\w+:([^`]+)`/.exec(text)?.[1] ?? '';
}

/**
 * A note's record kind and id. A note with a `signoff` property but no id or trail was written by an agent imitating a
 * record, and counts as a dropped file.
 */
export function identityOf(
  context: Context,
  { events, properties }: RecordNote,
): [kind?: string, id?: string] {
  const [kind, id] = events.find(({ event }) => event.record)?.event.record?.split(':') ?? [];
  if (kind && id) return [kind, id];
  const { signoff, signoff_id: ownId } = properties;
  if (typeof signoff !== 'string') return [];
  if (typeof ownId === 'string' || typeof ownId === 'number') return [signoff, String(ownId)];
  return submittableTypes(context).some((type) => type.kind === signoff) ? [] : [signoff];
}

/** Whether a new file at this path would be taken in as a record. */
export function isDropPath(context: Context, path: string): boolean {
  return (
    isReadAsDrop(path) &&
    isInSystemFolder(context.control.folders, path) &&
    typesAt(context.control, path, submittableTypes(context)).length > 0
  );
}
