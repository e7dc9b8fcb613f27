import { phraseOf, SignoffError } from '../errors';
import type { Context } from '../operation';
import { isMarkdown, nameOf } from '../vault/paths';
import { digestOf, recordOfDrop } from './drop';
import { isWatched, loadHistory } from './history';
import { readSubmission } from './read-submission';
import { isSameId, type RecordProblem, type RecordType, type SignoffRecord } from './record';
import { typesAt, type RecordFiles } from './record-files';
import type { TrailEvent } from './trail-event';

/** A file in a record route that is left alone unless the person chooses it. */
export interface LeftFile {
  readonly path: string;
  readonly reason: 'earlier' | 'own-note';
}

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
  const beginnings = files.stored.flatMap(({ id, note }) =>
    note.events.flatMap(({ event }) => (event.parent ? [] : [{ id, event }])),
  );
  const taken = new Set(beginnings.map(({ event }) => event.digest));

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
      if (!record?.trail[0] || isResent(record, beginnings)) continue;
      taken.add(digest);
      beginnings.push({ id: record.id, event: record.trail[0] });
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
    const readings = types.map((type) => ({ type, fields: readSubmission(text, nameOf(path), type.reader) }));
    return (
      readings.find(({ type, fields }) => type.reader.recognizes(fields)) ??
      (isSurely ? readings[0] : undefined)
    );
  } catch (error) {
    if (isSurely || /^\s*"?(?:intent|tool)"?\s*:|\{\s*"(?:intent|tool)"/m.test(text)) throw error;
    return undefined;
  }
}

function isResent(record: SignoffRecord, beginnings: readonly { id: string; event: TrailEvent }[]): boolean {
  const earlier = beginnings.find(({ id }) => isSameId(id, record.id));
  if (!earlier || earlier.event.part === record.trail[0]?.part) return earlier !== undefined;
  throw new SignoffError('conflict', (t) => t.records.idTaken(record.id));
}
