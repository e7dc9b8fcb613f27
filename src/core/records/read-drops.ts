import { phraseOf, SignoffError } from '../errors';
import type { Context } from '../operation';
import { isMarkdown } from '../vault/paths';
import { digestOf, recordOfDrop } from './drop';
import { isWatched, loadHistory } from './history';
import { readSubmission } from './read-submission';
import { holdsParts, isSameId, type RecordProblem, type RecordType, type SignoffRecord } from './record';
import { typesAt, type RecordFiles } from './record-files';

/** A file in a record route that is left alone unless the person chooses it. */
export interface LeftFile {
  readonly path: string;
  readonly reason: 'earlier' | 'own-note';
}

type Known = Pick<SignoffRecord, 'id' | 'trail'>;

interface Drops {
  readonly records: SignoffRecord[];
  readonly problems: RecordProblem[];
  readonly left: LeftFile[];
}

/** Sorts the loose files of the record routes into new records, faults, and files to leave alone. */
export async function readDrops(
  context: Context,
  files: RecordFiles,
  chosen: readonly string[],
): Promise<Drops> {
  const drops: Drops = { records: [], problems: [], left: [] };
  if (files.loose.length === 0) return drops;
  const { control } = context;
  const history = await loadHistory(context);
  const known: Known[] = files.stored.map(({ id, note }) => ({
    id,
    trail: note.events.map(({ event }) => event),
  }));
  const taken = new Set(known.flatMap(({ trail }) => trail.map((event) => event.digest)));

  for (const { path, text } of files.loose) {
    const digest = digestOf(text);
    const types = typesAt(control, path);
    const isChosen = chosen.includes(path);
    if (taken.has(digest) || !types[0]) continue;
    if (
      !isChosen &&
      (history.digests.has(digest) || !isWatched(control, history, control.places[types[0].place]))
    ) {
      drops.left.push({ path, reason: 'earlier' });
      continue;
    }
    try {
      const found = recognize(path, text, types, isChosen);
      const stat = await context.files.stat(path);
      if (!found) drops.left.push({ path, reason: 'own-note' });
      const record =
        found && stat && recordOfDrop(context, found.type, { path, digest, ...stat, fields: found.fields });
      if (!record || isResent(record, known)) continue;
      taken.add(digest);
      known.push(record);
      drops.records.push(record);
    } catch (error) {
      drops.problems.push({ path, kind: 'invalid', cause: phraseOf(error) });
    }
  }
  return drops;
}

/** JSON in these folders can only be a submission. A note must look like one. */
function recognize(path: string, text: string, types: readonly RecordType[], isChosen: boolean) {
  const isSurely = isChosen || !isMarkdown(path);
  try {
    const readings = types.map((type) => ({ type, fields: readSubmission(text, path, type.reader) }));
    return (
      readings.find(({ type, fields }) => type.reader.recognizes(fields)) ??
      (isSurely ? readings[0] : undefined)
    );
  } catch (error) {
    if (isSurely || /^\s*"?(?:intent|tool)"?\s*:|\{\s*"(?:intent|tool)"/m.test(text)) throw error;
    return undefined;
  }
}

function isResent({ id, trail }: SignoffRecord, known: readonly Known[]): boolean {
  const earlier = known.find((each) => isSameId(each.id, id));
  if (!earlier) return false;
  if (
    holdsParts(
      earlier.trail,
      trail.flatMap((event) => event.part ?? []),
    )
  )
    return true;
  throw new SignoffError('conflict', (t) => t.records.idTaken(id));
}
