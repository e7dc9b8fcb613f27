import { phraseOf, SignoffError } from '../base/errors';
import { isMarkdown, nameOf } from '../base/paths';
import type { Context } from '../vault/context';
import { recordOfDrop } from './drop';
import {
  fingerprintOf,
  isSameFile,
  isWatched,
  loadDropList,
  type DropList,
  type Fingerprint,
} from './drops/drop-list';
import { readSubmission } from './read-submission';
import {
  holdsParts,
  isSameId,
  submittableTypes,
  type RecordProblem,
  type SignoffRecord,
  type SubmittableType,
} from './record';
import { typesAt, type RecordFiles } from './record-files';
import { redacting } from './redacting';

/** A file in a record route that is left alone. The person can choose to take in any but a `repeat`. */
export interface LeftFile {
  readonly path: string;
  readonly reason: 'earlier' | 'own-note' | 'repeat' | 'record-gone';
}

type Known = Pick<SignoffRecord, 'id' | 'trail'>;

interface Drops {
  readonly records: SignoffRecord[];
  readonly problems: RecordProblem[];
  readonly left: LeftFile[];
}

/** These hold examples, which read just like the real thing. */
export const DOCUMENTATION =
  /^(?:_|(?:readme|index|schema)\.)|(?:template|example|\.schema|模板|示例)\.\w+$/i;

/** Sorts the loose files of the record routes into new records, faults, and files to leave alone. */
export async function readDrops(
  context: Context,
  files: RecordFiles,
  chosen: readonly string[],
): Promise<Drops> {
  const drops: Drops = { records: [], problems: [], left: [] };
  if (files.loose.length === 0) return drops;
  const { control } = context;
  const history = await loadDropList(context);
  const known: Known[] = files.stored.map(({ id, note }) => ({
    id,
    trail: note.events.map(({ event }) => event),
  }));
  const sources = new Map(
    known.flatMap(({ trail }) => trail.map(({ digest, source }) => [digest, source] as const)),
  );
  const present = new Set(files.loose.map(({ path }) => path));

  // A copy's name is its original's with more added, so the shortest is the one to take.
  for (const { path, text } of [...files.loose].sort((a, b) => a.path.length - b.path.length)) {
    const types = typesAt(control, path, submittableTypes(context));
    if (!types[0]) continue;
    const mark = fingerprintOf(path, text);
    const taken = history.files.filter((each) => each.action === 'taken' && isSameFile(each, mark));
    const source = [mark, ...taken].map(({ digest }) => sources.get(digest)).find(Boolean);
    if (source) {
      if (source !== path && present.has(source)) drops.left.push({ path, reason: 'repeat' });
      continue;
    }
    const isChosen = chosen.includes(path);
    const isLive = isWatched(control, history, control.folders[types[0].folder]);
    const reason = isChosen ? undefined : taken.length > 0 ? 'record-gone' : whyLeft(mark, history, isLive);
    try {
      const found = reason ? undefined : recognize(path, text, types, isChosen);
      if (!found) drops.left.push({ path, reason: reason ?? 'own-note' });
      const stat = found && (await context.files.stat(path));
      const record = stat && recordOfDrop(context, found.type, { mark, ...stat, fields: found.fields });
      if (!record || isResent(record, known)) continue;
      sources.set(mark.digest, path);
      known.push(record);
      drops.records.push(record);
    } catch (error) {
      drops.problems.push({ path, kind: 'invalid', cause: phraseOf(error) });
    }
  }
  return drops;
}

function whyLeft(mark: Fingerprint, history: DropList, isLive: boolean): LeftFile['reason'] | undefined {
  if (DOCUMENTATION.test(nameOf(mark.path))) return 'own-note';
  return !isLive || history.files.some((each) => isSameFile(each, mark)) ? 'earlier' : undefined;
}

/** JSON in these folders can only be a submission. A note must look like one. */
function recognize(path: string, text: string, types: readonly SubmittableType[], isChosen: boolean) {
  const isSurely = isChosen || !isMarkdown(path);
  try {
    const readings = types.map((type) => ({
      type,
      fields: readSubmission(text, path, redacting(type.reader)),
    }));
    return (
      readings.find(({ type, fields }) => type.reader.recognizes(fields)) ??
      (isSurely ? readings[0] : undefined)
    );
  } catch (error) {
    if (isSurely || /^[ \t]*"?(?:intent|tool)"?\s*:|\{\s*"(?:intent|tool)"/im.test(text)) throw error;
    return undefined;
  }
}

function isResent({ id, trail }: SignoffRecord, known: readonly Known[]): boolean {
  const earlier = known.find((each) => isSameId(each.id, id));
  const stamps = trail.flatMap((event) => event.part ?? []);
  if (!earlier || holdsParts(earlier.trail, stamps)) return earlier !== undefined;
  throw new SignoffError('conflict', (t) => t.records.idTaken(id));
}
