import { jsonHash } from '../../base/hash';
import { nameOf } from '../../base/paths';
import { MINUTE } from '../../base/time-units';
import type { ControlPlane } from '../../vault/config/control-plane';
import { isInSystemFolder } from '../../vault/config/system-folders';
import type { Context } from '../../vault/context';
import { lockedFolders, type Unreadable } from '../../vault/unreadable';
import { ABSENT, isFolderPath, type Change } from '../change';
import { hasOtherDevice } from '../other-devices';
import { rulesInForce } from '../rules-in-force';
import type { Settings } from '../store/format';
import type { History } from '../store/history';
import { compareWithScan } from './compare';
import { findMoves } from './find-moves';
import { awaitedAfter, differsOnlyInBeingKept, isBookkeeping, isSyncLag, oldPathTest } from './no-change';
import { readSuspects, type Found } from './read-suspects';
import { admissionTest, isForgotten } from './scope';

/** A file whose time is this much older than the last snapshot is dated by when it was seen. */
const MAX_SYNC_DELAY_MS = 15 * MINUTE;

export interface DiskHints {
  /** Files to read whatever their size and time say. */
  readonly touched?: ReadonlySet<string>;
  /** The old path of each file that is known to have moved, by its new one. */
  readonly moves?: ReadonlyMap<string, string>;
  /** Whether a file is to be left for the next snapshot. */
  readonly isBusy?: (path: string) => boolean;
}

/** What one snapshot goes by. */
interface Look {
  readonly seenAt: number;
  readonly lastSavedAt: number;
  /** Whether a path is one of the product's own. */
  readonly isOwn: (path: string) => boolean;
  /** Whether a path that the history does not know may have been there all along. */
  readonly isOld: (path: string) => boolean;
}

/** Compares the disk with the history, and records what differs. Returns what could not be read. */
export async function recordDisk(
  context: Context,
  history: History,
  { touched, moves: knownMoves, isBusy }: DiskHints,
): Promise<Unreadable[]> {
  const { control, files, clock } = context;
  const scan = await files.scan(context.progress);
  const differences = await compareWithScan(context, history, scan, touched);
  const candidates = differences.suspects.filter(([path]) => !isForgotten(control, path));
  const locked = lockedFolders(context, { ...scan, files: [] });
  const { isComplete, isInherited, excluded, startedAt } = history.settings;
  const isSettled = isComplete && !isInherited && String(excluded) === String(control.exclude);
  if (isSettled && candidates.length + differences.missing.length === 0) return locked;

  const rules = await rulesInForce(context, history);
  const admits = admissionTest(rules);
  const look: Look = {
    seenAt: clock.now().getTime(),
    lastSavedAt: history.times.at(-1) ?? 0,
    isOwn: (path) => rules.some(({ folders }) => isInSystemFolder(folders, path)),
    isOld: oldPathTest(context, history),
  };
  if (startedAt === undefined) history.record({ settings: { startedAt: look.seenAt } });
  const gone = differences.missing
    .filter((path) => !isBusy?.(path))
    .map((path): Found => ({ row: [path, ABSENT], before: history.hashAt(path) }));
  const suspects = candidates.filter(([path]) => history.files.has(path) || admits(path));
  const { found, unreadable } = await readSuspects(
    context,
    history,
    suspects.filter(([path]) => !isBusy?.(path)),
    noChangeTest(context, history, look, gone),
  );
  // A deletion comes before the creation that makes it a move.
  await recordChanges(context, history, look, [...gone, ...found], knownMoves);

  const unread = [...suspects.map(([path]) => path), ...(scan.locked ?? []), ...(scan.evicted ?? [])];
  const unseen = unread.filter((path) => !history.files.has(path) && admits(path) && look.isOld(path));
  recordSettings(history, rules, unseen);
  return [...locked, ...unreadable];
}

/** Makes the test of what is no change whatever else the snapshot finds. */
function noChangeTest(context: Context, history: History, { isOwn, isOld }: Look, gone: readonly Found[]) {
  const traces = new Set(gone.flatMap(({ row: [path], before }) => [nameOf(path), before]));
  return async ({ row }: Found, bytes?: Uint8Array): Promise<boolean> => {
    const [path, hash] = row;
    const known = history.files.get(path);
    if (known)
      return (
        differsOnlyInBeingKept(known, row) ||
        (bytes !== undefined && isOwn(path) && isBookkeeping(context, history, known, bytes))
      );
    const mayHaveMoved = !isFolderPath(path) && (traces.has(hash) || traces.has(nameOf(path)));
    const hasPast = history.changesTo(path).length > 0 || history.awaited.has(path);
    return !mayHaveMoved && !hasPast && (isOwn(path) || isOld(path));
  };
}

async function recordChanges(
  context: Context,
  history: History,
  { seenAt, lastSavedAt, isOwn, isOld }: Look,
  found: readonly Found[],
  knownMoves?: ReadonlyMap<string, string>,
): Promise<void> {
  const lagging = new Set(found.filter((each) => isSyncLag(history, each)));
  const files = found.filter((each) => !lagging.has(each) && !isFolderPath(each.row[0]));
  const missing = files.flatMap(({ row: [path, hash], before }) =>
    hash === ABSENT ? { path, hash: before } : [],
  );
  const added = files.flatMap(({ row: [path, hash], before }) => (before === ABSENT ? { path, hash } : []));
  const moves = await findMoves(context, history, { missing, added }, knownMoves);

  const tidied = new Set([...moves].filter((paths) => paths.every(isOwn)).flat());
  const isChange = (each: Found) => {
    const [path] = each.row;
    const isArrival = each.before === ABSENT && !moves.has(path);
    return !lagging.has(each) && !tidied.has(path) && !(isArrival && (isOwn(path) || isOld(path)));
  };
  const changed = found.filter(isChange);
  const waits = changed.length > 0 && (await hasOtherDevice(context, history));
  const changes = changed.map(({ row: [path, after, , modifiedAt = 0], before }): Change => {
    const from = moves.get(path);
    // A file that was moved or copied here keeps an older time.
    const hasOwnTime = from === undefined && after !== ABSENT;
    const isRecent = modifiedAt > lastSavedAt - MAX_SYNC_DELAY_MS && modifiedAt < seenAt;
    return {
      id: context.ids.next(),
      path,
      before,
      after,
      from,
      at: hasOwnTime && isRecent ? modifiedAt : seenAt,
      seenAt,
      isOwn: isOwn(path) || undefined,
      waits: waits || undefined,
      isLate: (waits && hasOwnTime && modifiedAt < (history.settings.startedAt ?? 0)) || undefined,
    };
  });
  history.record({
    awaited: awaitedAfter(history, found),
    changes,
    stamps: changed.map(({ row }) => row),
    files: found.filter((each) => !isChange(each)).map(({ row }) => row),
  });
}

function recordSettings(history: History, rules: readonly ControlPlane[], unseen: readonly string[]): void {
  const known = rules.filter(({ areExclusionsKnown }) => areExclusionsKnown);
  const controlFiles = rules.flatMap(({ mapPath, instructions }) =>
    [mapPath ?? [], instructions?.path ?? []].flat(),
  );
  const settings: Settings = {
    isInherited: false,
    controlFiles: [...new Set(controlFiles)],
    // While it is not known what is excluded, no new file has been looked at.
    ...(known.length > 0 && {
      isComplete: true,
      excluded: [...new Set(known.flatMap(({ exclude }) => exclude))],
      unseen,
    }),
  };
  if (jsonHash({ ...history.settings, ...settings }) !== jsonHash(history.settings))
    history.record({ settings });
}
