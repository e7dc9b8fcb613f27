import { phraseOf, SignoffError } from '../../base/errors';
import { comparablePath } from '../../base/paths';
import { decodeUtf8 } from '../../base/text/decode';
import { HOUR } from '../../base/time-units';
import { loadControlPlane } from '../../vault/config/control-plane';
import type { Context } from '../../vault/context';
import type { Unreadable } from '../../vault/unreadable';
import type { Versions } from '../../writes/log/receipts';
import { ABSENT, FOLDER, isContentHash, type Actor } from '../change';
import type { NetFile } from '../sets/net-files';
import { takeSnapshot } from '../snapshot';
import type { History } from '../store/history';
import { saveHistory } from '../store/open-history';
import { readCopy } from '../store/packs';
import { changesNothing, type Revert } from './plan-revert';

/** The next snapshot may come much later, if the undo is cut short. */
const EVIDENCE_HOLDS_FOR_MS = 24 * HOUR;

export interface Applied {
  readonly done: readonly Revert[];
  readonly failed: readonly Unreadable[];
}

export function versionsOf({ path, to, current, result }: Revert): Versions[] {
  if (path === to) return [{ path, hashes: [current, result] }];
  return [
    { path, hashes: [current, ABSENT] },
    { path: to, hashes: [ABSENT, result] },
  ];
}

/**
 * Carries out an undo, and records it. A snapshot must have been taken just before, so that whatever it replaces is kept.
 * One file that fails does not stop the others, and an undo that is cut short can simply be made again.
 */
export async function applyReverts(
  context: Context,
  history: History,
  actor: Actor,
  all: readonly Revert[],
  folders: readonly NetFile[] = [],
): Promise<Applied> {
  const { files, clock } = context;
  const reverts = all.filter((revert) => !changesNothing(revert));
  const at = clock.now().getTime();
  const versions = [
    ...reverts.flatMap(versionsOf),
    ...folders.map(({ path, before, after }) => ({ path, hashes: [after, before] })),
  ];
  // This is saved first, so that whoever sees the files change knows why.
  history.record({
    evidence: versions.map(({ path, hashes: [before = ABSENT, after = ABSENT] }) => ({
      path,
      before,
      after,
      at,
      until: at + EVIDENCE_HOLDS_FOR_MS,
      actor,
    })),
  });
  await saveHistory(context, history);

  const failed = new Map<Revert, Unreadable>();
  let count = 0;
  const each = async (isDue: (revert: Revert) => boolean, work: (revert: Revert) => Promise<void>) => {
    for (const revert of reverts) {
      if (!isDue(revert) || failed.has(revert)) continue;
      await work(revert).catch((error: unknown) =>
        failed.set(revert, { path: revert.to, message: phraseOf(error)(context.t) }),
      );
      await context.progress?.('undoing', Math.min(++count, reverts.length), reverts.length);
    }
  };
  const folderPaths = (before: string) =>
    folders
      .filter((folder) => folder.before === before)
      .map(({ path }) => path.slice(0, -1))
      .sort();

  await each(
    ({ result }) => result === ABSENT,
    async ({ path, current }) => {
      await readAsPlanned(context, path, current);
      await files.remove(path);
    },
  );
  await each(
    ({ path, to, current, result }) => path !== to && current !== ABSENT && result !== ABSENT,
    (revert) => move(context, revert),
  );
  // A file may have to go where the set made a folder.
  for (const folder of folderPaths(ABSENT).reverse()) await files.removeIfEmpty(folder);
  for (const folder of folderPaths(FOLDER)) await files.createFolder(folder).catch(() => undefined);
  await each(
    ({ current, result }) => result !== ABSENT && result !== current,
    (revert) => write(context, history, revert),
  );

  const done = reverts.filter((revert) => !failed.has(revert));
  const moves = new Map(done.flatMap(({ path, to }) => (path === to ? [] : [[to, path] as const])));
  // The files are in place, and the next snapshot records them if this one fails.
  await takeSnapshot(await withFreshRules(context), {
    touched: new Set(done.map(({ to }) => to)),
    moves,
  }).catch(() => undefined);
  return { done, failed: [...failed.values()] };
}

/** An undo may have brought the route map back, which says what is excluded and where the log is. */
export async function withFreshRules(context: Context): Promise<Context> {
  return { ...context, control: await loadControlPlane(context) };
}

async function readAsPlanned(
  { files, codec }: Context,
  path: string,
  hash: string,
): Promise<Uint8Array | null> {
  // This saves what the person has just typed, and its refusal of a file that is no text does not matter here.
  await files.readForEdit(path).catch(() => null);
  const bytes = await files.readBytes(path);
  if ((bytes ? await codec.hash(bytes) : ABSENT) === hash) return bytes;
  throw new SignoffError('conflict', (t) => t.files.changedMeanwhile(path));
}

async function move({ files, ids }: Context, { path, to }: Revert): Promise<void> {
  if (comparablePath(path) !== comparablePath(to)) return files.move(path, to);
  // A disk that ignores letter case takes the new name for taken.
  const between = `${path}.${ids.next()}`;
  await files.move(path, between);
  await files.move(between, to);
}

async function write(
  context: Context,
  history: History,
  { to, current, result, bytes: merged }: Revert,
): Promise<void> {
  const { files } = context;
  const bytes = merged ?? (isContentHash(result) ? await readCopy(context, history, result) : undefined);
  if (!bytes) throw new SignoffError('not-found', (t) => t.history.notKept(to));
  const old = current === ABSENT ? null : await readAsPlanned(context, to, current);
  const [before, after] = [old && decodeUtf8(old), decodeUtf8(bytes)];
  if (before === null || after === null) return files.writeBytes(to, bytes, old);
  // In Obsidian only this way is safe from a save that comes at the same moment.
  return files.update(to, (text) => {
    if (text !== before) throw new SignoffError('conflict', (t) => t.files.changedMeanwhile(to));
    return after;
  });
}
