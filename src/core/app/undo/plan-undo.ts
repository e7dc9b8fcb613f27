import { entryIdsIn } from '../../assistant/memory/entries';
import { findMemoryLocation } from '../../assistant/memory/memory-notes';
import { promotedIn } from '../../assistant/memory/promotion';
import { PERSON } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { lazy } from '../../base/lazy';
import { dayAfter } from '../../base/time';
import { changeSetsOf } from '../../history/sets/change-sets';
import type { FileTexts } from '../../history/sets/file-texts';
import { pathNow } from '../../history/sets/follow-moves';
import { openHistory } from '../../history/store/open-history';
import { textsOfWrite } from '../../history/undo/write-versions';
import { revertText } from '../../markdown/edits/revert';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { checkWritable } from '../../writes/check-write';
import { destinationAt, type Destination } from '../../writes/destination';
import type { LogEntry } from '../../writes/log/log-entry';
import { readLog } from '../../writes/log/read-log';
import {
  hasReverse,
  isRecent,
  UNDO_DAYS,
  undoneIn,
  WHOLE_SET,
  withTheirGroups,
} from '../../writes/log/undo-state';
import { fileTest } from '../changes/find-set';

/** The logged writes to undo. An `id` may name a log entry, a proposal, a job or a run. */
export interface UndoChoice {
  readonly id?: string;
  readonly job?: string;
  readonly run?: string;
  /** Only the writes to these files. */
  readonly paths?: readonly string[];
  /** The entries behind the change set that `id` names. */
  readonly entries?: readonly string[];
}

export type UndoStep = { readonly entry: LogEntry; readonly path: string } & (
  | {
      readonly kind: 'text';
      readonly before: string | null;
      readonly after: string | null;
      readonly exact: boolean;
    }
  | { readonly kind: 'move'; readonly to: string }
);

/**
 * Works out every step, newest first, before any is taken: a job is undone whole or not at all. `lookAround` is called
 * if a note is gone, so that the history learns where it went.
 */
export async function planUndo(
  context: Context,
  choice: UndoChoice,
  lookAround?: () => Promise<unknown>,
): Promise<UndoStep[]> {
  const texts = new Map<string, string | null>();
  const textAt = async (path: string) =>
    texts.has(path) ? (texts.get(path) ?? null) : context.files.readForEdit(path);
  const look = lazy(async () => lookAround?.());
  const placeOf = async ({ paths: [path = ''], at, after }: LogEntry) => {
    if (after === undefined || (await textAt(path)) !== null) return path;
    await look();
    return pathNow(await changeSetsOf(context, await openHistory(context)), path, Date.parse(at));
  };
  const steps: UndoStep[] = [];
  const { entries, writes } = await chosenEntries(context, choice);
  for (const entry of entries) {
    const [path, movedTo = ''] = [await placeOf(entry), entry.paths[1]];
    const destination = await destinationAt(context, path);
    await checkWritable(context, destination);
    checkStillAllowed(context, entry, destination);
    const before = await textAt(path);

    if (!entry.before && !entry.after && entry.mode !== WHOLE_SET) {
      const moved = await textAt(movedTo);
      if (moved === null) throw new SignoffError('conflict', (t) => t.files.missing(movedTo));
      if (before !== null) throw new SignoffError('conflict', (t) => t.files.taken(path));
      texts.set(path, moved).set(movedTo, null);
      steps.push({ kind: 'move', entry, path: movedTo, to: path });
    } else {
      const written =
        entry.mode === WHOLE_SET ? undefined : await textsOfWrite(context, await openHistory(context), entry);
      if (!written) throw new SignoffError('not-found', (t) => t.undo.noData(entry.id));
      // A note that is gone fails a single undo, but need not stop the rest of a job's.
      const isGone = before === null && written.after !== null;
      const result = isGone && entries.length === 1 ? undefined : reversed(entry, written, before);
      if (!result)
        throw new SignoffError('conflict', (t) =>
          isGone ? t.undo.noteGone(path) : t.undo.editedSince(path),
        );
      await checkPromotedKept(context, { entry, path, before, after: result.text }, writes, textAt);
      texts.set(path, result.text);
      steps.push({ kind: 'text', entry, path, before, after: result.text, exact: result.exact });
    }
  }
  return steps;
}

/** A note's text with one write undone, where null means no note. Undefined when later edits are in the way. */
function reversed({ mode }: LogEntry, { before, after }: FileTexts, current: string | null) {
  if (current === before || current === after) return { text: before, exact: true };
  // Others add to a note that an append has started, such as the daily note.
  if (current === null || after === null || (before === null && mode !== 'append')) return undefined;
  const { text, collisions } = revertText(before ?? '', after, current);
  return collisions.length === 0 ? { text, exact: false } : undefined;
}

/** An undo is a write, so it must obey the current rules, which may be stricter than when the change was made. */
function checkStillAllowed({ caller }: Context, { mode }: LogEntry, { path, rights }: Destination): void {
  const isOwnAddition = rights.write !== 'propose' && (mode === 'create' || mode === 'append');
  if (caller === PERSON || rights.write === 'free' || isOwnAddition) return;
  throw new SignoffError('refused', (t) => t.undo.notAllowed(path, rights.reason(t)));
}

async function chosenEntries(context: Context, choice: UndoChoice) {
  const { id, job = id, run = id, paths } = choice;
  const name = id ?? job ?? run ?? '';
  const isWanted = ({ paths: [path = ''] }: LogEntry) =>
    !paths || paths.some((each) => fileTest(each)({ path }));
  const { entries, unreadable } = await readLog(context, {
    since: dayAfter(today(context), -UNDO_DAYS),
    limit: Infinity,
  });
  const writes = entries.filter((entry) => hasReverse(entry) && isRecent(entry, context.clock.now()));
  const ids = new Set(choice.entries ?? [id]);
  const single = writes.filter((entry) => id !== undefined && (ids.has(entry.id) || entry.proposal === id));
  const ofWork = () => writes.filter((entry) => (job && entry.job === job) || (run && entry.run === run));
  const chosen = (single.length > 0 ? single : ofWork()).filter(isWanted);
  const [unread] = unreadable;
  if (chosen.length === 0 && unread) throw new SignoffError('io', () => unread.message);
  if (chosen.length === 0) throw new SignoffError('not-found', (t) => t.undo.nothing(name, UNDO_DAYS));

  const undone = undoneIn(entries);
  const open = withTheirGroups(chosen, writes).filter((entry) => !undone.has(entry.id));
  if (open.length === 0) throw new SignoffError('conflict', (t) => t.undo.alreadyUndone(name));
  const { caller } = context;
  const others = open.find((entry) => entry.agent !== caller);
  if (others && caller !== PERSON)
    throw new SignoffError('refused', (t) => t.undo.notYours(others.id, others.agent));
  const mixed = open.find((entry) => entry.mixed);
  if (mixed && caller !== PERSON) throw new SignoffError('refused', (t) => t.undo.mixed(mixed.id));
  return { entries: open, writes };
}

interface Step {
  readonly entry: LogEntry;
  readonly path: string;
  readonly before: string | null;
  readonly after: string | null;
}

/**
 * Refuses to undo a promotion if that would remove an entry's last copy. The other copy may have been removed since, by
 * hand or by a later promotion that found the entry already in the living note.
 */
async function checkPromotedKept(
  context: Context,
  { entry, path, before, after }: Step,
  writes: readonly LogEntry[],
  textAt: (path: string) => Promise<string | null>,
): Promise<void> {
  const promoted = promotedIn(entry);
  if (!promoted || promoted.isCopy) return;
  const [had, kept] = [entryIdsIn(before), entryIdsIn(after)];
  const parts = writes.filter((each) => promotedIn(each)?.ids.some((id) => promoted.ids.includes(id)));
  for (const other of new Set([
    (await findMemoryLocation(context, 'hot_memory'))?.note,
    ...parts.map(({ paths }) => paths[0]),
  ])) {
    if (other && other !== path) for (const id of entryIdsIn(await textAt(other))) kept.add(id);
  }
  if (promoted.ids.some((id) => had.has(id) && !kept.has(id)))
    throw new SignoffError('conflict', (t) => t.memory.lastCopy(path));
}
