import { phraseOf, SignoffError } from '../base/errors';
import { addTo } from '../base/groups';
import { compareText, nameOf } from '../base/paths';
import type { Context } from '../vault/context';
import { inSlices } from '../vault/in-slices';
import { assembleRecord, type Assembled } from './assemble-record';
import { otherFilesAmong, readDrops } from './drops/read-drops';
import type { SkippedFile } from './drops/skipped-file';
import { findFinished } from './finished-records';
import {
  isFinished,
  isSameId,
  recordTypesOf,
  type RecordKind,
  type RecordProblem,
  type RecordType,
  type SignoffRecord,
} from './record';
import type { RecordCache } from './record-cache';
import {
  isReadAsDrop,
  listRecordFiles,
  listRecordFolders,
  readRecordFiles,
  type RecordFiles,
} from './record-files';
import { namedAfter } from './record-name';

export interface RecordSet {
  /** Oldest first. Dropped files that have no note yet are among them. */
  readonly records: readonly SignoffRecord[];
  readonly problems: readonly RecordProblem[];
  readonly left: readonly SkippedFile[];
}

/** How long an agent is reminded of a decision: long enough for an agent that runs weekly to hear of it. */
export const REMINDER_MS = 8 * 24 * 3600_000;

interface LoadOptions {
  readonly kinds?: readonly RecordKind[];
  /** Files to read as drops even though they predate set-up or look like ordinary notes. */
  readonly chosen?: readonly string[];
  /** Records that reached one of these statuses more than `REMINDER_MS` ago may be left out, to save parsing. */
  readonly omitOld?: readonly string[];
  /** With `omitOld`: a record whose note lacks this name may be left out however lately it ended. */
  readonly omitUnless?: string;
  /** Files to leave unread. */
  readonly skipped?: ReadonlySet<string>;
  readonly cache?: RecordCache;
}

/** Reads the records and the dropped files, without writing anything. */
export async function loadRecords(
  context: Context,
  { kinds, chosen = [], omitOld, omitUnless, skipped, cache }: LoadOptions = {},
): Promise<RecordSet> {
  const types = recordTypesOf(context, kinds);
  const isOmitted =
    omitOld &&
    endedIn(recordTypesOf(context), omitOld, context.clock.now().getTime() - REMINDER_MS, omitUnless);
  const paths = await listRecordFolders(context, types, (path) => !skipped?.has(path));
  const files = await readRecordFiles(context, paths.filter(isReadAsDrop), { isOmitted, cache });
  const stored = await assembleAll(context, files);
  const dropped = await readDrops(context, files, chosen);
  // Two kinds may share a folder.
  const wanted = [...stored.records, ...dropped.records].filter(({ type }) => types.includes(type));
  const started = wanted.map((record) => ({
    record,
    at: Date.parse(record.trail[0]?.at ?? ''),
  }));
  return {
    records: started
      .sort((a, b) => a.at - b.at || compareText(a.record.id, b.record.id))
      .map(({ record }) => asShown(context, record)),
    problems: [...files.problems, ...stored.problems, ...dropped.problems],
    left: [...dropped.left, ...(await otherFilesAmong(context, paths, files))],
  };
}

/** Returns undefined if there is no such record, and throws if it exists but cannot be read. */
export async function findRecord(context: Context, id: string): Promise<SignoffRecord | undefined> {
  const named = await listRecordFiles(context, undefined, namedAfter(id));
  const pick = ({ records, problems }: Omit<RecordSet, 'left'>) => {
    const record = records.find((each) => isSameId(each.id, id));
    const problem = problems.find((each) => each.id !== undefined && isSameId(each.id, id));
    if (record || !problem) return record;
    throw new SignoffError('invalid-input', (t) => t.input.inFile(problem.path, problem.cause(t)));
  };
  const found =
    pick(await assembleAll(context, await readRecordFiles(context, named))) ??
    pick(await loadRecords(context)) ??
    (await findFinished(context, id));
  return found && asShown(context, found);
}

function asShown(context: Context, record: SignoffRecord): SignoffRecord {
  return (context.withholds && record.type.withoutExcluded?.(record, context)) || record;
}

export async function getRecord(context: Context, id: string, kind?: RecordKind): Promise<SignoffRecord> {
  const record = await findRecord(context, id);
  if (record && (!kind || record.type.kind === kind)) return record;
  throw new SignoffError('not-found', (t) => t.records.notFound(id, kind));
}

/**
 * A quick test, without parsing, of whether a note reached one of the statuses, either before a time or without holding a
 * name. If unsure it says no.
 */
function endedIn(
  types: readonly RecordType[],
  statuses: readonly string[],
  before: number,
  name = '',
): (text: string) => boolean {
  return (text) => {
    const start = text.lastIndexOf('\n', text.lastIndexOf(' · to `')) + 1;
    const [, at = '', status = ''] = /^- (\S+) .* · to `(\w+)`/.exec(text.slice(start)) ?? [];
    if (!statuses.includes(status) || !(Date.parse(at) < before || !text.includes(name))) return false;
    const parents = text.match(/ · parent `\w+/g) ?? [];
    const isForked = new Set(parents).size < parents.length;
    return !isForked && !types.some((type) => type.mayStillBeOpen?.(status, text));
  };
}

async function assembleAll(context: Context, { stored }: RecordFiles): Promise<Omit<RecordSet, 'left'>> {
  await context.progress?.('records', 0, stored.length);
  const groups = new Map<string, RecordFiles['stored']>();
  // Every sync service names a conflict copy by adding to the name, so the shortest is the original.
  for (const file of [...stored].sort((a, b) => nameOf(a.path).length - nameOf(b.path).length)) {
    const key = `${file.type.kind}:${file.id.toLowerCase()}`;
    addTo(groups, key, file);
  }
  const assembled: Assembled[] = [];
  await inSlices(context, 'records', [...groups.values()], (slice) => {
    for (const [own, ...copies] of slice) {
      if (!own) continue;
      const isAlone = copies.length === 0;
      const one =
        (isAlone && own.cached.finished) || assembleRecord(context, own.type, own.id, [own, ...copies]);
      if (isAlone && one.record && isFinished(one.record)) own.cached.finished = one;
      assembled.push(one);
    }
  });
  const records: SignoffRecord[] = [];
  for (const record of assembled.flatMap((each) => each.record ?? [])) {
    const outdatedReason = await record.type.outdatedReason?.(record, context).catch(phraseOf);
    records.push(outdatedReason ? { ...record, status: 'outdated', outdatedReason } : record);
  }
  return { records, problems: assembled.flatMap(({ problem }) => problem ?? []) };
}
