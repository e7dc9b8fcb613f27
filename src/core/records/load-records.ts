import { phraseOf, SignoffError } from '../base/errors';
import { compareText, nameOf } from '../base/vault/paths';
import type { Context } from '../vault/context';
import { inSlices } from '../vault/in-slices';
import { assembleRecord, type Assembled } from './assemble-record';
import { readDrops, type LeftFile } from './read-drops';
import type { RecordNote } from './read-record-note';
import { isSameId, type RecordKind, type RecordProblem, type RecordType, type SignoffRecord } from './record';
import { listRecordFiles, readRecordFiles, type ParsedNotes, type RecordFiles } from './record-files';
import { findFinished, isFinished } from './tidy/finished-records';

export interface RecordSet {
  /** Oldest first. Dropped files that have no note yet are among them. */
  readonly records: readonly SignoffRecord[];
  readonly problems: readonly RecordProblem[];
  readonly left: readonly LeftFile[];
}

/** How long an agent is reminded of a decision. A weekly job still hears of its last one. */
export const NEWS_MS = 8 * 24 * 3600_000;

interface LoadOptions {
  readonly types?: readonly RecordType[];
  /** Files to read as drops although they are history or look like ordinary notes. */
  readonly chosen?: readonly string[];
  /** Records that came to one of these statuses before `NEWS_MS` may be left out, which spares parsing a year's. */
  readonly omitOld?: readonly string[];
  readonly parsed?: ParsedNotes;
}

/** Writes nothing. */
export async function loadRecords(
  context: Context,
  { types, chosen = [], omitOld, parsed }: LoadOptions = {},
): Promise<RecordSet> {
  const isOmitted = omitOld && endedIn(omitOld, context.clock.now().getTime() - NEWS_MS);
  const files = await readRecordFiles(context, await listRecordFiles(context, types), { isOmitted, parsed });
  const stored = await assembleAll(context, files);
  const dropped = await readDrops(context, files, chosen);
  const started = [...stored.records, ...dropped.records].map((record) => ({
    record,
    at: Date.parse(record.trail[0]?.at ?? ''),
  }));
  return {
    records: started
      .sort((a, b) => a.at - b.at || compareText(a.record.id, b.record.id))
      .map(({ record }) => record),
    problems: [...files.problems, ...stored.problems, ...dropped.problems],
    left: dropped.left,
  };
}

/** Undefined when there is no such record; an error when there is one that cannot be used. */
export async function findRecord(context: Context, id: string): Promise<SignoffRecord | undefined> {
  const named = await listRecordFiles(context, undefined, id);
  const pick = ({ records, problems }: Omit<RecordSet, 'left'>) => {
    const record = records.find((each) => isSameId(each.id, id));
    const problem = problems.find((each) => each.id !== undefined && isSameId(each.id, id));
    if (record || !problem) return record;
    throw new SignoffError('invalid-input', (t) => t.input.inFile(problem.path, problem.cause(t)));
  };
  return (
    pick(await assembleAll(context, await readRecordFiles(context, named))) ??
    pick(await loadRecords(context)) ??
    findFinished(context, id)
  );
}

export async function getRecord(context: Context, id: string, kind?: RecordKind): Promise<SignoffRecord> {
  const record = await findRecord(context, id);
  if (record && (!kind || record.type.kind === kind)) return record;
  throw new SignoffError('not-found', (t) => t.records.notFound(id, kind));
}

/** Goes by a note's text, without parsing it. In doubt it says no. */
function endedIn(statuses: readonly string[], before: number): (text: string) => boolean {
  return (text) => {
    const start = text.lastIndexOf('\n', text.lastIndexOf(' · to `')) + 1;
    const [, at = '', status = ''] = /^- (\S+) .* · to `(\w+)`/.exec(text.slice(start)) ?? [];
    if (!statuses.includes(status) || !(Date.parse(at) < before)) return false;
    const parents = text.match(/ · parent `\w+/g) ?? [];
    const isForked = new Set(parents).size < parents.length;
    const awaitsFold = status === 'accepted' && text.includes('"key"');
    return !isForked && !awaitsFold;
  };
}

/** Neither the time nor the rules change a finished record, so it is the same for as long as its note is. */
const finished = new WeakMap<RecordNote, Assembled>();

async function assembleAll(context: Context, { stored }: RecordFiles): Promise<Omit<RecordSet, 'left'>> {
  await context.progress?.('records', 0, stored.length);
  const groups = new Map<string, RecordFiles['stored']>();
  // Every sync service names a conflict copy by adding to the name, so the shortest is the original.
  for (const file of [...stored].sort((a, b) => nameOf(a.path).length - nameOf(b.path).length)) {
    const key = `${file.type.kind}:${file.id.toLowerCase()}`;
    groups.set(key, [...(groups.get(key) ?? []), file]);
  }
  const assembled: Assembled[] = [];
  await inSlices(context, 'records', [...groups.values()], (slice) => {
    for (const [own, ...copies] of slice) {
      if (!own) continue;
      const isAlone = copies.length === 0;
      const one =
        (isAlone && finished.get(own.note)) || assembleRecord(context, own.type, own.id, [own, ...copies]);
      if (isAlone && one.record && isFinished(one.record)) finished.set(own.note, one);
      assembled.push(one);
    }
  });
  const records: SignoffRecord[] = [];
  for (const record of assembled.flatMap((each) => each.record ?? [])) {
    const outdatedReason =
      record.status === 'pending' && (await record.type.outdatedReason?.(record, context).catch(phraseOf));
    records.push(outdatedReason ? { ...record, status: 'outdated', outdatedReason } : record);
  }
  return { records, problems: assembled.flatMap(({ problem }) => problem ?? []) };
}
