import { rememberRules } from '../vault/config/control-plane';
import type { Context } from '../vault/context';
import { historyFolder, joinReplica } from '../vault/replica';
import type { Unreadable } from '../vault/unreadable';
import { HIDDEN_FOLDER } from '../vault/ports';
import { SignoffError } from '../base/errors';
import { CALLS } from '../writes/journal/pending';
import { joinPath } from '../base/paths';
import { hasOldAuditNotes, removeOldAuditNotes } from './old-audit-notes';
import { importOldUndoNotes, removeOldUndoNotes } from './old-undo-notes';
import { inheritHistory } from './recording/inherit';
import { recordDisk, type DiskHints } from './recording/record-disk';
import { isForgotten } from './recording/scope';
import { changeSetsOf } from './sets/change-sets';
import { openSets } from './sets/open-concerns';
import { removeReplaced } from './store/checkpoint';
import { compact, isCompactionDue } from './store/compact';
import type { History } from './store/history';
import { openHistory, saveHistory } from './store/open-history';
import { purgeOthers, removeAbandoned } from './store/other-replicas';
import { releasePacks } from './store/packs';

/** Reading so few files again next time costs less than a new index file. */
const FEWEST_STAMPS_SAVED = 50;
/** A purge gives way to a compaction by the other program, and then starts again. */
const MOST_PURGES = 3;

export interface SnapshotOptions extends DiskHints {
  /** Called before the disk is compared, to record what the caller knows. */
  readonly prepare?: (history: History) => Promise<void> | void;
  /** Ends the open set of changes by nobody known. */
  readonly endsBurst?: boolean;
}

export interface Snapshot {
  readonly history: History;
  /** Whether this was the replica's first. */
  readonly isFirst: boolean;
  /** The set that `endsBurst` ended. */
  readonly ended?: string;
  readonly unreadable: readonly Unreadable[];
}

/** Records the vault as it is now. It needs no lock, and changes nothing outside the hidden folder but 0.2.0's notes. */
export async function takeSnapshot(context: Context, options: SnapshotOptions = {}): Promise<Snapshot> {
  // Otherwise the next snapshot would copy an excluded folder that has been renamed meanwhile.
  await rememberRules(context.files, context.control);
  await joinReplica(context);
  let history = await openHistory(context);
  const isFirst = history.settings.startedAt === undefined && history.damaged.size === 0;
  // A phone would have to copy the computer's attachments.
  if (isFirst && !context.isPhone && (await inheritHistory(context, history)))
    history = await openHistory(context);

  await options.prepare?.(history);
  const unreadable = await recordDisk(context, history, options);
  await importOldUndoNotes(context, history);
  const burstEnd = options.endsBurst ? lastOfBurst(history) : undefined;
  if (burstEnd) history.record({ marks: [[burstEnd.id, { endsBurst: true }]] });
  const news = history.unsaved.flatMap(({ changes = [], writes = [] }) => [...changes, ...writes]);
  const paths = new Set([...news, ...(burstEnd ? [burstEnd] : [])].map(({ path }) => path));
  // The sets are worked out now, because their concerns go by the rules and the links as they are now.
  if (await hasOldAuditNotes(context)) await changeSetsOf(context, history);
  const sets = paths.size > 0 ? await changeSetsOf(context, history, paths) : [];
  if (isWorthSaving(history)) await saveHistory(context, history);
  await removeOldUndoNotes(context, history);
  await removeOldAuditNotes(context, history);

  const ended = burstEnd && sets.find((set) => !set.actor && set.changes.includes(burstEnd))?.id;
  releasePacks(history);
  const lost = new Set(history.damaged);
  const latest = await keepUp(context, history, lost);
  const damaged = [...lost].map((name) => ({
    path: joinPath(HIDDEN_FOLDER, historyFolder(history.replica.id), name),
    message: context.t.history.damaged,
  }));
  return { history: latest, isFirst, ended, unreadable: [...unreadable, ...damaged] };
}

function lastOfBurst({ changes }: History) {
  for (let at = changes.length - 1; at >= 0 && !changes[at]?.endsBurst; at--)
    if (!changes[at]?.actor) return changes[at];
  return undefined;
}

function isWorthSaving({ unsaved, loose, journals }: History): boolean {
  const stamps = unsaved.reduce((sum, part) => sum + (part.stamps?.length ?? 0), 0);
  const hasMore = unsaved.some((part) =>
    Object.entries(part).some(
      ([name, value]) => name !== 'stamps' && (!Array.isArray(value) || value.length > 0),
    ),
  );
  return hasMore || loose.size + journals.size > 0 || stamps >= FEWEST_STAMPS_SAVED;
}

/** Compacts a saved history if that is due, or if it holds what has since been excluded. Damage found is added to `lost`. */
async function keepUp(context: Context, history: History, lost: Set<string>): Promise<History> {
  // They may hold what was to be forgotten when a compaction was cut short.
  await removeReplaced(context, history, history.leftovers);
  const drops = (path: string) => isForgotten(context.control, path);
  const holdsExcluded =
    context.control.exclude.length > 0 &&
    (history.changes.some(({ path }) => drops(path)) || [...history.files.keys()].some(drops));
  if (holdsExcluded) return forgetPaths(context, drops, false);
  if (!isCompactionDue(context, history)) return history;
  const latest = await openHistory(context);
  await compact(context, latest, { needed: await neededChanges(context, latest) });
  for (const name of latest.damaged) lost.add(name);
  await removeAbandoned(context, latest);
  return openHistory(context);
}

/** Removes every copy and every change of some paths. With `keepsNames`, those that exist stay known. */
export async function forgetPaths(
  context: Context,
  drops: (path: string) => boolean,
  keepsNames: boolean,
): Promise<History> {
  const { files } = context;
  for (const name of await files.listHidden(CALLS)) await files.removeHidden(joinPath(CALLS, name));
  for (let attempt = 0; attempt < MOST_PURGES; attempt++) {
    const history = await openHistory(context);
    const needed = await neededChanges(context, history);
    // This replica comes last, since it is how the next attempt knows that there is work left.
    const isDone =
      (await purgeOthers(context, history, { drops, keepsNames })) &&
      (await compact(context, history, { needed, drops, keepsNames }));
    if (isDone) return openHistory(context);
  }
  throw new SignoffError('conflict', (t) => t.files.changedMeanwhile(HIDDEN_FOLDER));
}

/** The changes of the sets that are in the Inbox. It also saves the history, as compacting requires. */
async function neededChanges(context: Context, history: History) {
  const open = await openSets(context, history, await changeSetsOf(context, history));
  await saveHistory(context, history);
  return new Set(open.flatMap(({ set }) => set.changes));
}
