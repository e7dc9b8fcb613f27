import type { ControlPlane } from '../control/control-plane';
import { finishedFolder } from '../control/places';
import { phraseOf } from '../errors';
import { handoffType } from '../handoffs/handoff-type';
import { jobType } from '../jobs/job-type';
import type { Context } from '../operation';
import { proposalType } from '../proposals/proposal-type';
import { compareText, extensionOf, isWithin } from '../vault/paths';
import type { StoredNote } from './assemble-record';
import { readRecordNote, type RecordNote } from './read-record-note';
import type { RecordProblem, RecordType, SentRecordType } from './record';

export const SENT_TYPES: readonly SentRecordType[] = [jobType, handoffType];
export const RECORD_TYPES: readonly RecordType[] = [...SENT_TYPES, proposalType];

export interface RecordFiles {
  readonly stored: (StoredNote & { type: RecordType; id: string })[];
  /** Dropped files, and the person's own notes. */
  readonly loose: { path: string; text: string }[];
  readonly problems: RecordProblem[];
}

/** The kinds of record that belong at a path: those of the innermost record route that holds it. */
export function typesAt<Type extends RecordType>(
  control: ControlPlane,
  path: string,
  types: readonly Type[],
): Type[] {
  if (isWithin(path, finishedFolder(control.places))) return [];
  const holding = Object.values(control.places).filter((folder) => isWithin(path, folder));
  const innermost = holding.sort((a, b) => b.length - a.length)[0];
  return types.filter((type) => control.places[type.place] === innermost);
}

export async function listRecordFiles({ files, control }: Context, types = RECORD_TYPES): Promise<string[]> {
  const folders = new Set(types.map((type) => control.places[type.place]));
  const trees = await Promise.all([...folders].map((folder) => files.list(folder)));
  return [...new Set(trees.flatMap((tree) => tree.files))]
    .filter((path) => ['md', 'json'].includes(extensionOf(path)))
    .filter((path) => path !== control.mapPath && typesAt(control, path, types).length > 0)
    .sort(compareText);
}

/** One file that cannot be read is reported, and the rest carry on. */
export async function readRecordFiles(context: Context, paths: readonly string[]): Promise<RecordFiles> {
  const result: RecordFiles = { stored: [], loose: [], problems: [] };
  for (const path of paths) {
    try {
      const text = await context.files.read(path);
      if (text === null) continue;
      const note = extensionOf(path) === 'md' ? readRecordNote(text) : undefined;
      const [kind, id] = note ? identityOf(note) : [];
      const type = typesAt(context.control, path, RECORD_TYPES).find((each) => each.kind === kind);
      if (note && type && id) result.stored.push({ path, text, note, type, id });
      else if (!kind) result.loose.push({ path, text });
    } catch (error) {
      result.problems.push({ path, kind: 'invalid', cause: phraseOf(error) });
    }
  }
  return result;
}

/** A note with a `signoff` property but neither id nor trail is an agent's imitation of a record: a dropped file. */
export function identityOf({ events, properties }: RecordNote): [kind?: string, id?: string] {
  const [kind, id] = events.find(({ event }) => event.record)?.event.record?.split(':') ?? [];
  if (kind && id) return [kind, id];
  const { signoff, signoff_id: ownId } = properties;
  if (typeof signoff !== 'string') return [];
  if (typeof ownId === 'string' || typeof ownId === 'number') return [signoff, String(ownId)];
  return SENT_TYPES.some((type) => type.kind === signoff) ? [] : [signoff];
}
