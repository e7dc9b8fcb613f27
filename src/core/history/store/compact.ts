import { joinPath } from '../../base/paths';
import { DAY } from '../../base/time-units';
import type { Context } from '../../vault/context';
import { PART } from '../../vault/ports';
import { historyFolder } from '../../vault/replica';
import { CALLS } from '../../writes/journal/pending';
import type { Change } from '../change';
import { partsOf, writeCheckpoint } from './checkpoint';
import type { Pack } from './format';
import type { History, LooseCopy } from './history';
import { loadHistory, saveHistory } from './open-history';
import { PACK_BYTES, readPack, sizesIn, timeOfPack, writePacks } from './packs';
import { budgetBytes, confirmedTime, expiryTime, keptDays, retainedChanges } from './retention';

const MOST_INDEX_FILES = 24;
const SMALL_PACK_BYTES = PACK_BYTES / 16;
/** A computer may well stay switched off for longer than versions are kept. */
const ABANDONED_AFTER_PERIODS = 3;

export function isCompactionDue({ control: { policy }, clock }: Context, history: History): boolean {
  const { compactedAt = 0, compactedBytes = 0 } = history.settings;
  const now = clock.now().getTime();
  const [bytes, budget] = [sizeOf([...history.packs.values()]), budgetBytes(policy)];
  const hasExpired = (history.changes[0]?.seenAt ?? Infinity) < expiryTime(history, policy, now);
  return (
    history.indexes.size > MOST_INDEX_FILES ||
    history.damaged.size > 0 ||
    (bytes > budget && bytes > compactedBytes + budget / 10) ||
    (hasExpired && Math.abs(now - compactedAt) > DAY)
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
 * Writes the history anew, in few files and without what has expired. It must have been saved. The new files are written
 * before the old are removed, and two programs that compact at once only leave some copies twice.
 */
export async function compact(context: Context, history: History, { needed, drops, keepsNames }: Compaction) {
  const { files, control, clock } = context;
  const now = clock.now().getTime();
  const expiry = expiryTime(history, control.policy, now);
  const changes = retainedChanges(history, control.policy, now, needed).filter(({ path }) => !drops?.(path));
  const aliases = drops ? [] : [...history.aliases.values()].filter(([, , , at]) => at >= expiry);
  const paths = new Map<string, string | undefined>(
    aliases.flatMap(([, before, after]) => [
      [before, undefined],
      [after, undefined],
    ]),
  );
  for (const { path, before, after } of changes) paths.set(before, path).set(after, path);
  for (const [path, hash] of history.files.values()) if (!drops?.(path)) paths.set(hash, path);

  const dropped = new Set<string>();
  for (const { path, before, after } of drops ? history.changes : [])
    if (drops?.(path)) dropped.add(before).add(after);
  for (const [path, hash] of drops ? history.files.values() : []) if (drops?.(path)) dropped.add(hash);
  const isOverBudget = sizeOf([...history.packs.values()]) > budgetBytes(control.policy);
  const isWorn = (pack: Pack) => {
    const copies = sizesIn(pack);
    const unused = copies.filter(([hash]) => !paths.has(hash) || history.packOf(hash) !== pack);
    const sum = (list: typeof copies) => list.reduce((total, [, size]) => total + size, 0);
    const mustBeClean = drops !== undefined || isOverBudget || (timeOfPack(pack.name) ?? 0) < expiry;
    return (
      pack.bytes < SMALL_PACK_BYTES ||
      (mustBeClean ? unused.length > 0 : sum(unused) > sum(copies) / 2) ||
      copies.some(([hash]) => dropped.has(hash))
    );
  };
  const all = [...history.packs.values()];
  const worn = all.filter(isWorn);
  // One sound pack is read each time, so that damage is found before a copy is needed.
  const sound = all.filter((pack) => !worn.includes(pack));
  const checked = sound[history.serial % Math.max(1, sound.length)];
  if (checked) await readPack(context, history, checked);
  const repacked = await repack(context, history, worn, (hash, copy) =>
    !paths.has(hash) ? undefined : drops?.(copy.path) ? { ...copy, path: paths.get(hash) ?? hash } : copy,
  );
  const packs = [...sound.filter(({ name }) => history.packs.has(name)), ...repacked];

  const known = keepsNames ? [...history.files.values()].filter(([path]) => drops?.(path)) : [];
  const evidence = history.evidence.filter(({ path, until = 0 }) => until > now && !drops?.(path));
  const settings = { compactedAt: now, compactedBytes: sizeOf(packs) };
  await writeCheckpoint(context, history, [
    { packs },
    ...partsOf(history, changes, drops),
    { files: known, aliases, evidence, settings },
  ]);

  const folder = historyFolder(history.replica.id);
  for (const name of await files.listHidden(folder)) {
    // A pack that no index names may be about to be, or may hold what a damaged index file listed.
    const isLeftOver =
      drops !== undefined || (timeOfPack(name) ?? 0) < (name.endsWith(PART) ? now - 2 * DAY : expiry);
    const isStray =
      (timeOfPack(name) !== undefined || name.endsWith(PART)) && !packs.some((pack) => pack.name === name);
    if (isStray && (isLeftOver || worn.some((pack) => pack.name === name)))
      await files.removeHidden(joinPath(folder, name));
  }
}

async function repack(
  context: Context,
  history: History,
  packs: readonly Pack[],
  kept: (hash: string, copy: LooseCopy) => LooseCopy | undefined,
): Promise<Pack[]> {
  const written = [];
  let [copies, bytes] = [new Map<string, LooseCopy>(), 0];
  for (const pack of packs) {
    for (const [hash, old] of await readPack(context, history, pack)) {
      const copy = history.packOf(hash) === pack ? kept(hash, old) : undefined;
      if (copy) copies.set(hash, copy);
      bytes += copy?.bytes.length ?? 0;
    }
    if (bytes < PACK_BYTES && pack !== packs.at(-1)) continue;
    written.push(...(await writePacks(context, history, copies)));
    [copies, bytes] = [new Map<string, LooseCopy>(), 0];
  }
  return written;
}

/** Removes the histories of replicas that have long been silent, such as that of the computer that the vault came from. */
export async function removeAbandoned(context: Context, history: History): Promise<void> {
  const { files, control, clock } = context;
  const oldest =
    confirmedTime(history, clock.now().getTime()) - ABANDONED_AFTER_PERIODS * keptDays(control.policy) * DAY;
  for (const id of history.replica.others) {
    const names = await files.listHidden(historyFolder(id));
    const times = names.flatMap((name) => timeOfPack(name) ?? []);
    if (times.length > 0 && times.every((time) => time < oldest))
      for (const name of names) await files.removeHidden(joinPath(historyFolder(id), name));
  }
}

/** Removes all that any replica's history holds of some paths. This replica's must have been saved. */
export async function purge(
  context: Context,
  history: History,
  compaction: Required<Compaction>,
): Promise<void> {
  await compact(context, history, compaction);
  for (const name of await context.files.listHidden(CALLS))
    await context.files.removeHidden(joinPath(CALLS, name));
  for (const id of history.replica.others) {
    const other = await loadHistory(context, { ...history.replica, id });
    await saveHistory(context, other);
    if (other.indexes.size > 0)
      await compact(context, other, { ...compaction, needed: new Set(other.changes) });
  }
}

function sizeOf(packs: readonly Pack[]): number {
  return packs.reduce((sum, { bytes }) => sum + bytes, 0);
}
