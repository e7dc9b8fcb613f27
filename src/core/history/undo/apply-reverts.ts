import { phraseOf, SignoffError } from '../../base/errors';
import { nameOf } from '../../base/paths';
import { decodeUtf8 } from '../../base/text/decode';
import { HOUR } from '../../base/time-units';
import { loadControlPlane } from '../../vault/config/control-plane';
import type { Context } from '../../vault/context';
import type { Unreadable } from '../../vault/unreadable';
import type { Versions } from '../../writes/log/receipts';
import { ABSENT, FOLDER, type Actor } from '../change';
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
  const { files, ids } = context;
  const reverts = all.filter((revert) => !changesNothing(revert));
  const failed = new Map<Revert, Unreadable>();
  const each = async (isDue: (revert: Revert) => boolean, work: (revert: Revert) => Promise<void>) => {
    const due = reverts.filter((revert) => isDue(revert) && !failed.has(revert));
    for (const [at, revert] of due.entries()) {
      await work(revert).catch((error: unknown) =>
        failed.set(revert, { path: revert.to, message: phraseOf(error)(context.t) }),
      );
      await context.progress?.('undoing', at + 1, due.length);
    }
  };
  const foldersThatWere = (before: string) =>
    folders.flatMap((folder) => (folder.before === before ? folder.path.slice(0, -1) : [])).sort();

  await each(
    ({ current, result }) => current !== ABSENT && current !== result,
    (revert) => secure(context, history, revert),
  );
  await announce(context, history, actor, [
    ...reverts.flatMap(stagesOf),
    ...folders.map(({ path, before, after }) => ({ path, hashes: [after, before] })),
  ]);

  await each(
    ({ result }) => result === ABSENT,
    (revert) => remove(context, revert),
  );
  // A place may be held by another file that is to move, by a folder that is to go, or by the file itself on a disk that
  // ignores letter case. The file then waits aside, and keeps its extension, so that a crash cannot hide it.
  const asides = new Map<Revert, string>();
  await each(isMove, (revert) =>
    files
      .move(revert.path, revert.to)
      .catch(() => void asides.set(revert, `${ids.next()} ${nameOf(revert.path)}`)),
  );
  const waits = (revert: Revert) => asides.has(revert);
  const asideOf = (revert: Revert) => asides.get(revert) ?? '';
  const stays = [...asides].map(([{ current }, path]) => ({ path, hashes: [ABSENT, current, ABSENT] }));
  await announce(context, history, actor, stays).catch(() => undefined);
  await each(waits, (revert) => files.move(revert.path, asideOf(revert)));
  // A file may have to go where the set made a folder.
  for (const folder of foldersThatWere(ABSENT).reverse()) await files.removeIfEmpty(folder);
  for (const folder of foldersThatWere(FOLDER)) await files.createFolder(folder).catch(() => undefined);
  await each(waits, (revert) => moveOn(context, revert, asideOf(revert)));
  await each(
    ({ current, result }) => result !== ABSENT && result !== current,
    (revert) => write(context, history, revert),
  );

  const done = reverts.filter((revert) => !failed.has(revert));
  const moves = new Map(done.flatMap(({ path, to }) => (path === to ? [] : [[to, path] as const])));
  const touched = new Set(done.map(({ to }) => to));
  // The files are in place, and the next snapshot records them if this one fails.
  await takeSnapshot(await withFreshRules(context), { touched, moves }).catch(() => undefined);
  return { done, failed: [...failed.values()] };
}

function isMove({ path, to, current, result }: Revert): boolean {
  return path !== to && current !== ABSENT && result !== ABSENT;
}

/** A file is moved before it is written, and may be seen in between. */
function stagesOf(revert: Revert): Versions[] {
  const { to, current, result } = revert;
  const isInTwo = isMove(revert) && current !== result;
  return [...versionsOf(revert), ...(isInTwo ? [{ path: to, hashes: [ABSENT, current, result] }] : [])];
}

/** Saves what is about to happen, so that whoever sees the files change knows why. */
async function announce(
  context: Context,
  history: History,
  actor: Actor,
  versions: readonly Versions[],
): Promise<void> {
  const at = context.clock.now().getTime();
  const until = at + EVIDENCE_HOLDS_FOR_MS;
  const evidence = versions.flatMap(({ path, hashes }) =>
    hashes
      .slice(1)
      .map((after, index) => ({ path, before: hashes[index] ?? ABSENT, after, at, until, actor })),
  );
  history.record({ evidence });
  await saveHistory(context, history);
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

/** Makes sure of the version that is about to be replaced. Its pack may be damaged without anybody knowing yet. */
async function secure(context: Context, history: History, { path, current }: Revert): Promise<void> {
  if (history.hashAt(path) !== current)
    throw new SignoffError('conflict', (t) => t.files.changedMeanwhile(path));
  if (await readCopy(context, history, current)) return;
  const bytes = await readAsPlanned(context, path, current);
  if (bytes) history.keep(current, { path, at: context.clock.now().getTime(), bytes });
}

async function remove(context: Context, { path, current }: Revert): Promise<void> {
  await readAsPlanned(context, path, current);
  await context.files.remove(path);
}

async function moveOn({ files }: Context, { path, to }: Revert, aside: string): Promise<void> {
  try {
    await files.move(aside, to);
  } catch (error) {
    await files.move(aside, path);
    throw error;
  }
}

async function write(
  context: Context,
  history: History,
  { to, current, result, bytes: merged }: Revert,
): Promise<void> {
  const { files } = context;
  const bytes = merged ?? (await readCopy(context, history, result));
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
