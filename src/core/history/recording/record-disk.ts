import { jsonHash } from '../../base/hash';
import { isInSystemFolder } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { lockedFolders, type Unreadable } from '../../vault/unreadable';
import { hasOtherDevice } from '../attribute';
import { ABSENT, isFolderPath, type Change } from '../change';
import { rulesInForce } from '../rules-in-force';
import type { FileRow } from '../store/format';
import type { History } from '../store/history';
import { compareWithScan } from './compare';
import { findMoves } from './find-moves';
import { readSuspects, type Found } from './read-suspects';
import { admissionTest, isForgotten } from './scope';

export interface DiskHints {
  /** Files to read whatever their size and time say. */
  readonly touched?: ReadonlySet<string>;
  /** The old path of each file that is known to have moved, by its new one. */
  readonly moves?: ReadonlyMap<string, string>;
  /** Whether a file is to be left for the next snapshot. */
  readonly isBusy?: (path: string) => boolean;
}

/** Compares the disk with the history, and records what differs. Returns what could not be read. */
export async function recordDisk(
  context: Context,
  history: History,
  hints: DiskHints,
): Promise<Unreadable[]> {
  const { control, files, clock } = context;
  const scan = await files.scan(context.progress);
  const all = await compareWithScan(context, history, scan, hints.touched);
  const { settings } = history;
  const [seenAt, lastSavedAt = 0] = [clock.now().getTime(), history.times.at(-1)];
  const unreadable = lockedFolders(context, { ...scan, files: [] });
  const candidates = all.suspects.filter(([path]) => !isForgotten(control, path));
  if (settings.isComplete && !settings.isInherited && candidates.length + all.missing.length === 0)
    return unreadable;

  const rules = await rulesInForce(context, history);
  const admits = admissionTest(rules);
  const isOwn = (path: string) => rules.some(({ folders }) => isInSystemFolder(folders, path));
  const exclusions = jsonHash(
    rules.flatMap(({ exclude, areExclusionsKnown }) => (areExclusionsKnown ? exclude : null)).filter(isFirst),
  ).slice(0, 8);
  if (settings.startedAt === undefined) history.record({ settings: { startedAt: seenAt } });
  const missing = all.missing.filter((path) => !hints.isBusy?.(path));
  const suspects = candidates.filter(
    ([path]) => (history.files.has(path) || admits(path)) && !hints.isBusy?.(path),
  );
  const read = await readSuspects(
    context,
    history,
    { suspects, missing },
    {
      isOwn,
      // A folder that is no longer excluded brings files that are new only to the history.
      isOld: (_, file) =>
        !settings.isComplete || (exclusions !== settings.exclusions && (file?.modifiedAt ?? 0) < lastSavedAt),
    },
  );

  const gone = missing.map((path): Found => ({ row: [path, ABSENT], before: history.hashAt(path) }));
  const versions = (list: readonly Found[], hashOf: (found: Found) => string) =>
    list.flatMap((found) => (isFolderPath(found.row[0]) ? [] : { path: found.row[0], hash: hashOf(found) }));
  const added = versions(
    read.found.filter(({ before }) => before === ABSENT),
    ({ row }) => row[1],
  );
  const moves = await findMoves(
    context,
    history,
    { missing: versions(gone, ({ before }) => before), added },
    hints.moves,
  );
  const tidied = new Set([...moves].filter((paths) => paths.every(isOwn)).flat());
  const isNoChange = ({ row: [path, hash], before }: Found) =>
    tidied.has(path) ||
    (before === ABSENT && !moves.has(path) && (isOwn(path) || !settings.isComplete)) ||
    // What this disk lacks of another replica's history may not have synced yet.
    (settings.isInherited &&
      (hash === ABSENT || history.changesTo(path).some((change) => change.before === hash)));

  // A deletion comes before the creation that makes it a move.
  const found = [...gone, ...read.found];
  const changed = found.filter((each) => !isNoChange(each));
  const waits = changed.length > 0 && (await hasOtherDevice(context, history));
  const changeOf = ({ row: [path, after, , modifiedAt = 0], before }: Found): Change => ({
    id: context.ids.next(),
    path,
    before,
    after,
    from: moves.get(path),
    // A file that was moved or copied here keeps an older time.
    at:
      modifiedAt > lastSavedAt - MAX_SYNC_DELAY_MS && modifiedAt < seenAt && !moves.has(path)
        ? modifiedAt
        : seenAt,
    seenAt,
    isOwn: isOwn(path) || undefined,
    waits: waits || undefined,
    isLate:
      (waits && after !== ABSENT && !moves.has(path) && modifiedAt < (settings.startedAt ?? 0)) || undefined,
  });
  const rowsOf = (list: readonly Found[]): FileRow[] => list.map(({ row }) => row);
  history.record({
    changes: changed.map(changeOf),
    stamps: rowsOf(changed),
    files: rowsOf(found.filter(isNoChange)),
  });

  const controlFiles = rules
    .flatMap(({ mapPath, instructions }) => [mapPath ?? [], instructions?.path ?? []].flat())
    .filter(isFirst);
  const next = { ...history.settings, isComplete: true, isInherited: false, controlFiles, exclusions };
  if (jsonHash(next) !== jsonHash(history.settings)) history.record({ settings: next });
  return [...unreadable, ...read.unreadable];
}

/** A file whose time is this much older than the last snapshot is dated by when it was seen. */
const MAX_SYNC_DELAY_MS = 15 * 60_000;

function isFirst<Item>(item: Item, at: number, all: readonly Item[]): boolean {
  return all.indexOf(item) === at;
}
