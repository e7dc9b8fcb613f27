import type { Phrase } from '../../../locales/catalogue';
import { agentCalled, isAgentName, UNKNOWN_AGENT } from '../../base/caller';
import { phraseOf, SignoffError } from '../../base/errors';
import { sha256Hex } from '../../base/hash';
import type { JsonObject } from '../../base/json';
import { isBinary, isMarkdown, isWithin } from '../../base/paths';
import { DAY } from '../../base/time-units';
import { placesAt, type Place } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { isLedger } from '../../vault/ledger-name';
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
import { isReadAsDrop, listRecordFolders, readRecordFiles, typesAt, type RecordFiles } from '../record-files';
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
import { isDocumentation, type SkippedFile } from './skipped-file';

type KnownRecord = Pick<SignoffRecord, 'id' | 'trail'>;

interface Drops {
  readonly records: SignoffRecord[];
  readonly problems: RecordProblem[];
  readonly left: SkippedFile[];
}

/** An incomplete note that has lain this long is not taken in unasked, so that a folder of old ones floods no Inbox. */
const OLD_AFTER_MS = 14 * DAY;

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
    const leave = (why: SkippedFile['reason'], cause?: string) => {
      if (why === 'record-gone' || !isPersons || isForHandoffs(context, path))
        drops.left.push({ path, reason: why, ...(cause && { cause }) });
    };
    if (reason) {
      leave(reason);
      continue;
    }
    try {
      const { type, fields, cause } = recognize(
        path,
        text,
        types,
        isChosen || !(isPersons || isMarkdown(path)),
      );
      if (!type) {
        if (isPersons || text.trim() === '' || isKept(dropList, path)) leave('own-note', cause?.(context.t));
        else leave('unrecognized', cause?.(context.t));
        continue;
      }
      const stat = await context.files.stat(path);
      const record = stat && recordOfDrop(context, type, { mark, ...stat, folder: place.path, fields });
      if (!record) continue;
      const isOld = context.clock.now().getTime() - stat.modifiedAt > OLD_AFTER_MS;
      const isHeldBack = isOld && !isChosen && isMarkdown(path) && type.isIncomplete?.(record);
      if (isHeldBack || isResent(record, known)) {
        leave(isHeldBack ? 'old' : 'repeat');
        continue;
      }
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
  const listed = dropList.files.find((each) => isSameFile(each, mark));
  if (isDocumentation(mark.path) || listed?.action === 'own') return 'own-note';
  return !isLive || listed ? 'earlier' : undefined;
}

/** Whether the person has said that the file at this path is theirs. It is still imported once it reads as a submission. */
function isKept({ files }: DropList, path: string): boolean {
  return files.some((each) => each.action === 'own' && each.path === path);
}

/** A folder of the person's that is routed as `jobs` may be about finding work, but one for handoffs is what it says. */
function isForHandoffs({ control }: Context, path: string): boolean {
  return placesAt(control.folders, path).every(({ store }) => store === 'handoffs');
}

type Reading =
  | { type: SubmittableType; fields: JsonObject; cause?: undefined }
  | { type?: undefined; fields?: undefined; cause?: Phrase };

/** Reads a file as a submission. Unless it surely is one, it must have a submission's fields. */
function recognize(
  path: string,
  text: string,
  types: readonly SubmittableType[],
  isSurely: boolean,
): Reading {
  try {
    const readings = types.map((type) => ({
      type,
      fields: readSubmission(text, path, redacting(type.reader)),
    }));
    return (
      readings.find(({ type, fields }) => type.reader.recognizes(fields)) ??
      (isSurely ? readings[0] : undefined) ??
      {}
    );
  } catch (error) {
    if (isSurely || /^[ \t]*"?(?:intent|tool)"?\s*:|\{\s*"(?:intent|tool)"/im.test(text)) throw error;
    return { cause: phraseOf(error) };
  }
}

/** The files in the drop folders that are never read as a drop: those of another format, and misplaced records. */
export async function otherFilesAmong(
  context: Context,
  paths: readonly string[],
  { misplaced }: RecordFiles,
): Promise<SkippedFile[]> {
  const { control } = context;
  const placeOf = (path: string): Place | undefined => placesAt(control.folders, path)[0];
  const others = [...paths.filter((path) => !isReadAsDrop(path) && !isLedger(path)), ...misplaced].filter(
    (path) =>
      typesAt(control, path, submittableTypes(context)).length > 0 &&
      (!placeOf(path)?.isShared || isForHandoffs(context, path)),
  );
  if (others.length === 0) return [];
  const dropList = await loadDropList(context);
  return others.flatMap((path): SkippedFile[] => {
    const { path: folder = '', isShared } = placeOf(path) ?? {};
    if (!isWatched(control, dropList, folder)) return isShared ? [] : [{ path, reason: 'earlier' }];
    if (isReadAsDrop(path)) return [{ path, reason: 'misplaced' }];
    const isOwn = isShared || isBinary(path) || isDocumentation(path) || isKept(dropList, path);
    return [{ path, reason: isOwn || /\.(?:base|canvas|svg)$/i.test(path) ? 'own-note' : 'other-format' }];
  });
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
  const paths = (await listRecordFolders(context)).filter((path) =>
    folders.some((folder) => isWithin(path, folder)),
  );
  const { loose } = await readRecordFiles(context, paths.filter(isReadAsDrop));
  const others = paths.filter((path) => !isReadAsDrop(path) && !isBinary(path) && !isLedger(path));
  await addToDropList(context, [
    ...folders.map((path) => ({ action: 'folder', path }) as const),
    ...loose.map(({ path, text }) => ({ action: 'earlier', ...fingerprintOf(path, text) }) as const),
    ...others.map((path) => ({ action: 'own', path }) as const),
  ]);
}
