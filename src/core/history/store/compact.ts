import { joinPath } from '../../base/paths';
import { DAY } from '../../base/time-units';
import type { Context } from '../../vault/context';
import { PART } from '../../vault/ports';
import { historyFolder } from '../../vault/replica';
import type { Change } from '../change';
import { partsOf, removeFromStore, removeReplaced, writeCheckpoint } from './checkpoint';
import { readIndexName, type Alias } from './format';
import type { History } from './history';
import { bytesIn, timeOfPack } from './pack-file';
import { repack, type Wanted } from './repack';
import { budgetBytes, confirmedTime, expiredCount, expiryTime, retainedChanges } from './retention';

const MOST_INDEX_FILES = 24;

export function isCompactionDue({ control: { policy }, clock }: Context, history: History): boolean {
  const { compactedAt = 0, compactedBytes = 0 } = history.settings;
  const now = clock.now().getTime();
  const [bytes, budget] = [bytesIn(history.packs.values()), budgetBytes(policy)];
  return (
    history.indexes.size > MOST_INDEX_FILES ||
    history.damaged.size > 0 ||
    (bytes > budget && bytes > compactedBytes + budget / 10) ||
    (Math.abs(now - compactedAt) > DAY && expiredCount(history, policy, now) > 0)
  );
}

export interface Compaction {
  /** The changes that stay whatever their age or size. */
  readonly needed: ReadonlySet<Change>;
  /** Names the paths of which nothing may stay. */
  readonly drops?: (path: string) => boolean;
  /** Whether a dropped path that exists is still known by its hash, so that it does not pass for a new file. */
  readonly keepsNames?: boolean;
}

/**
 * Writes a saved history anew, in few files and without what has expired. The new files are written before the old are
 * removed. Returns false if it gave way to the other program's compaction. Two that finish at once only leave some copies
 * twice.
 */
export async function compact(
  context: Context,
  history: History,
  { needed, drops, keepsNames }: Compaction,
): Promise<boolean> {
  const { files, control, clock } = context;
  const folder = historyFolder(history.replica.id);
  const now = clock.now().getTime();
  const expiry = expiryTime(history, control.policy, now);
  const changes = retainedChanges(history, control.policy, now, needed).filter(({ path }) => !drops?.(path));
  const aliases = [...history.aliases.values()].filter(([, , , at]) => at >= expiry);
  const names = await files.listHidden(folder);
  const strays = names.filter((name) => timeOfPack(name) !== undefined && !history.packs.has(name));
  const isOverBudget = bytesIn(history.packs.values()) > budgetBytes(control.policy);

  const { kept, written, obsolete, isOvertaken } = await repack(context, history, {
    wanted: wantedCopies(history, changes, aliases, drops),
    cleanBefore: isOverBudget ? Infinity : expiry,
    strays,
    drops,
  });
  if (isOvertaken || (await hasNewCheckpoint(context, history))) {
    await removeReplaced(
      context,
      history,
      written.map(({ name }) => name),
    );
    return false;
  }

  const packs = [...kept, ...written];
  const confirmed = confirmedTime(history, now);
  const known = keepsNames ? [...history.files.values()].filter(([path]) => drops?.(path)) : [];
  const evidence = history.evidence.filter(({ path, until = 0 }) => until > confirmed && !drops?.(path));
  const settings = { compactedAt: now, compactedBytes: bytesIn(packs) };
  await writeCheckpoint(
    context,
    history,
    [{ packs }, ...partsOf(history, changes, drops), { files: known, aliases, evidence, settings }],
    [...obsolete, ...strays.filter((name) => (timeOfPack(name) ?? 0) + DAY < expiry)],
  );

  for (const name of names.filter((each) => each.endsWith(PART))) {
    const born = (await files.birthOfHidden(joinPath(folder, name))) ?? 0;
    // A fresh one may be the other program's, which is still writing it.
    if (drops || Math.abs(now - born) > DAY) await removeReplaced(context, history, [name]);
  }
  // Whoever is told that a path is forgotten must be able to rely on it.
  for (const name of drops ? history.leftovers : []) await removeFromStore(context, history, name);
  return true;
}

function wantedCopies(
  history: History,
  changes: readonly Change[],
  aliases: readonly Alias[],
  drops?: (path: string) => boolean,
): Wanted {
  const wanted = new Map<string, string | undefined>();
  for (const [, before, after] of aliases) wanted.set(before, undefined).set(after, undefined);
  for (const { path, before, after } of changes) wanted.set(before, path).set(after, path);
  for (const [path, hash] of history.files.values()) if (!drops?.(path)) wanted.set(hash, path);
  return wanted;
}

async function hasNewCheckpoint({ files }: Context, history: History): Promise<boolean> {
  const names = await files.listHidden(historyFolder(history.replica.id));
  return names.some((name) => readIndexName(name)?.isCheckpoint && !history.indexes.has(name));
}
