import { entryIdsIn } from '../../assistant/memory/entries';
import { findMemoryLocation } from '../../assistant/memory/memory-notes';
import { promotedIn } from '../../assistant/memory/promotion';
import { PERSON } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { dayAfter } from '../../base/time';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import { checkWritable } from '../../writes/check-write';
import { destinationAt, type Destination } from '../../writes/destination';
import { journalOf, readJournal } from '../../writes/journal/journal';
import { pendingPath } from '../../writes/journal/pending';
import { breaksProperties, reversed } from '../../writes/journal/reverse';
import type { LogEntry } from '../../writes/log/log-entry';
import { readLog } from '../../writes/log/read-log';
import { hasReverse, isRecent, UNDO_DAYS, undoneIn, withTheirGroups } from '../../writes/log/undo-state';

/** What to undo. Exactly one field is set. An `id` may name a log entry, a proposal, a job or a run. */
export interface UndoChoice {
  readonly id?: string;
  readonly job?: string;
  readonly run?: string;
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

/** Works out every step, newest first, before any is taken: a job is undone whole or not at all. */
export async function planUndo(context: Context, choice: UndoChoice): Promise<UndoStep[]> {
  if ([choice.id, choice.job, choice.run].filter(Boolean).length !== 1)
    throw new SignoffError('invalid-input', (t) => t.undo.chooseOne);
  const texts = new Map<string, string | null>();
  const textAt = async (path: string) =>
    texts.has(path) ? (texts.get(path) ?? null) : context.files.readForEdit(path);
  const steps: UndoStep[] = [];
  const { entries, writes } = await chosenEntries(context, choice);
  for (const entry of entries) {
    const journal =
      (await journalOf(context, entry)) ?? (await readJournal(context, pendingPath(context, entry.id)));
    if (!journal) throw new SignoffError('not-found', (t) => t.undo.noData(entry.id));
    const [path = '', movedTo = ''] = journal.entry.paths;
    const destination = await destinationAt(context, path);
    await checkWritable(context, destination);
    checkStillAllowed(context, entry, destination);
    const before = await textAt(path);

    if (journal.reverse.kind === 'move-back') {
      const moved = await textAt(movedTo);
      if (moved === null) throw new SignoffError('conflict', (t) => t.files.missing(movedTo));
      if (before !== null) throw new SignoffError('conflict', (t) => t.files.taken(path));
      texts.set(path, moved).set(movedTo, null);
      steps.push({ kind: 'move', entry, path: movedTo, to: path });
    } else {
      // A note that is gone may have been renamed. That fails a single undo, but need not stop the rest of a job's.
      const isGone = before === null && entry.after !== undefined;
      const result = isGone && entries.length === 1 ? undefined : reversed(journal, before);
      if (!result || (!result.exact && breaksProperties(journal, before ?? '', result.text ?? ''))) {
        throw new SignoffError('conflict', (t) =>
          isGone ? t.undo.noteGone(path) : t.undo.editedSince(path),
        );
      }
      await checkPromotedKept(context, { entry, path, before, after: result.text }, writes, textAt);
      texts.set(path, result.text);
      steps.push({ kind: 'text', entry, path, before, after: result.text, exact: result.exact });
    }
  }
  return steps;
}

/** An undo is a write, so it must obey the current rules, which may be stricter than when the change was made. */
function checkStillAllowed({ caller }: Context, { mode }: LogEntry, { path, rights }: Destination): void {
  const isOwnAddition = rights.write !== 'propose' && (mode === 'create' || mode === 'append');
  if (caller === PERSON || rights.write === 'free' || isOwnAddition) return;
  throw new SignoffError('refused', (t) => t.undo.notAllowed(path, rights.reason(t)));
}

async function chosenEntries(context: Context, { id, job = id, run = id }: UndoChoice) {
  const name = id ?? job ?? run ?? '';
  const { entries, unreadable } = await readLog(context, {
    since: dayAfter(today(context), -UNDO_DAYS),
    limit: Infinity,
  });
  const writes = entries.filter((entry) => hasReverse(entry) && isRecent(entry, context.clock.now()));
  const single = writes.filter((entry) => id !== undefined && (entry.id === id || entry.proposal === id));
  const chosen =
    single.length > 0
      ? single
      : writes.filter((entry) => (job && entry.job === job) || (run && entry.run === run));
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
