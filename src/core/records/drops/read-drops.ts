import { agentCalled, isAgentName, UNKNOWN_AGENT } from '../../base/caller';
import { phraseOf, SignoffError } from '../../base/errors';
import { sha256Hex } from '../../base/hash';
import type { JsonObject } from '../../base/json';
import { isMarkdown, isWithin, nameOf } from '../../base/paths';
import { placesAt } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { assembleRecord } from '../assemble-record';
import { composeNewRecord } from '../compose';
import {
  holdsParts,
  isSameId,
  submittableTypes,
  type RecordProblem,
  type SignoffRecord,
  type SubmittableType,
} from '../record';
import { listRecordFiles, readRecordFiles, typesAt, type RecordFiles } from '../record-files';
import { readRecordNote } from '../record-note';
import { redacting } from '../submissions/fields';
import { readSubmission } from '../submissions/read-submission';
import {
  addToDropList,
  fingerprintOf,
  isSameFile,
  isWatched,
  loadDropList,
  type DropList,
  type Fingerprint,
} from './drop-list';

/** A file in a record route that is not imported. The person can choose to import any but a `repeat`. */
export interface SkippedFile {
  readonly path: string;
  readonly reason: 'earlier' | 'own-note' | 'repeat' | 'record-gone';
}

type KnownRecord = Pick<SignoffRecord, 'id' | 'trail'>;

interface Drops {
  readonly records: SignoffRecord[];
  readonly problems: RecordProblem[];
  readonly left: SkippedFile[];
}

/** Matches the names of documentation files, whose examples would otherwise be read as real submissions. */
export const DOCUMENTATION =
  /^(?:_|(?:readme|index|schema)\.)|(?:template|example|\.schema|模板|示例)\.\w+$/i;

/** Sorts the loose files in the record routes into new records, problems, and files to skip. */
export async function readDrops(
  context: Context,
  files: RecordFiles,
  chosen: readonly string[],
): Promise<Drops> {
  const drops: Drops = { records: [], problems: [], left: [] };
  if (files.loose.length === 0) return drops;
  const { control } = context;
  const dropList = await loadDropList(context);
  const known: KnownRecord[] = files.stored.map(({ id, note }) => ({
    id,
    trail: note.events.map(({ event }) => event),
  }));
  const sources = new Map(
    known.flatMap(({ trail }) => trail.map(({ digest, source }) => [digest, source] as const)),
  );
  const present = new Set(files.loose.map(({ path }) => path));

  // A conflict copy's name extends the original's, so shorter paths go first and the original is the one imported.
  for (const { path, text } of [...files.loose].sort((a, b) => a.path.length - b.path.length)) {
    const types = typesAt(control, path, submittableTypes(context));
    const [place] = placesAt(control.folders, path);
    if (!place || !types[0]) continue;
    const isChosen = chosen.includes(path);
    const isLive = isWatched(control, dropList, place.path);
    // In the person's own folder, a file that is no submission is none of the product's business.
    const isPersons = place.isShared && !isChosen;
    if (isPersons && !isLive) continue;
    const mark = fingerprintOf(path, text);
    const taken = dropList.files.filter((each) => each.action === 'taken' && isSameFile(each, mark));
    const source = [mark, ...taken].map(({ digest }) => sources.get(digest)).find(Boolean);
    if (source) {
      if (source !== path && present.has(source)) drops.left.push({ path, reason: 'repeat' });
      continue;
    }
    const reason = isChosen ? undefined : taken.length > 0 ? 'record-gone' : whyLeft(mark, dropList, isLive);
    try {
      const found = reason
        ? undefined
        : recognize(path, text, types, isChosen || !(isPersons || isMarkdown(path)));
      if (!found && (!isPersons || reason === 'record-gone'))
        drops.left.push({ path, reason: reason ?? 'own-note' });
      const stat = found && (await context.files.stat(path));
      const record =
        stat &&
        recordOfDrop(context, found.type, { mark, ...stat, folder: place.path, fields: found.fields });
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

function whyLeft(mark: Fingerprint, dropList: DropList, isLive: boolean): SkippedFile['reason'] | undefined {
  if (DOCUMENTATION.test(nameOf(mark.path))) return 'own-note';
  return !isLive || dropList.files.some((each) => isSameFile(each, mark)) ? 'earlier' : undefined;
}

/** Reads a file as a submission. Unless it surely is one, it must have a submission's fields. */
function recognize(path: string, text: string, types: readonly SubmittableType[], isSurely: boolean) {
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

function isResent({ id, trail }: SignoffRecord, known: readonly KnownRecord[]): boolean {
  const earlier = known.find((each) => isSameId(each.id, id));
  const digests = trail.flatMap((event) => event.part ?? []);
  if (!earlier || holdsParts(earlier.trail, digests)) return earlier !== undefined;
  throw new SignoffError('conflict', (t) => t.records.idTaken(id));
}

interface Drop {
  readonly mark: Fingerprint;
  readonly modifiedAt: number;
  /** Where its note goes. An agent without the tools looks for that beside the file. */
  readonly folder: string;
  readonly fields: JsonObject;
}

/**
 * Builds the record for a dropped file, before any note is written. Its ids come from the content and its time from the
 * file, so two devices that import the file write identical notes.
 */
function recordOfDrop(context: Context, type: SubmittableType, drop: Drop): SignoffRecord | undefined {
  const { mark, fields } = drop;
  const { path, digest } = mark;
  const { control } = context;
  const sender = { ...context, caller: senderOf(fields) };
  const { id = `${type.kind}-${digest}`, steps } = type.begin(fields, sender);
  const eventIds = steps.map(({ action, to }) => sha256Hex(`${digest} ${action} ${to}`).slice(0, 8));
  const [first, ...rest] = steps;
  const { path: notePath, text } = composeNewRecord(
    {
      ...sender,
      control: { ...control, policy: { ...control.policy, timezone: control.policy.timezone ?? 'UTC' } },
      // Whole seconds, since sync services round file times differently.
      clock: { now: () => new Date(Math.floor(drop.modifiedAt / 1000) * 1000) },
      ids: { next: () => eventIds.shift() ?? '', device: () => 'drop' },
    },
    type,
    id,
    [{ ...first, source: path, digest }, ...rest],
    drop.folder,
  );
  const { record } = assembleRecord(context, type, id, [{ path, text, note: readRecordNote(text) }]);
  return record && { ...record, drop: { mark, notePath } };
}

function senderOf(fields: JsonObject): string {
  const name = [fields.agent, fields.tool].find((value) => typeof value === 'string' && isAgentName(value));
  return typeof name === 'string' ? agentCalled(name) : UNKNOWN_AGENT;
}

/** Starts watching these record folders, and lists the files already in them so that they are not imported. */
export async function watchDropFolders(context: Context, folders: readonly string[]): Promise<void> {
  const paths = (await listRecordFiles(context)).filter((path) =>
    folders.some((folder) => isWithin(path, folder)),
  );
  const { loose } = await readRecordFiles(context, paths);
  await addToDropList(context, [
    ...folders.map((path) => ({ action: 'folder', path }) as const),
    ...loose.map(({ path, text }) => ({ action: 'earlier', ...fingerprintOf(path, text) }) as const),
  ]);
}
