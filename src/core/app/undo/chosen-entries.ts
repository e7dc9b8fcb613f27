import { PERSON } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { dayAfter } from '../../base/time';
import { today } from '../../vault/config/daily-notes';
import type { Context } from '../../vault/context';
import type { LogEntry } from '../../writes/log/log-entry';
import { readLog } from '../../writes/log/read-log';
import { hasReverse, isRecent, UNDO_DAYS, undoneIn, withTheirGroups } from '../../writes/log/undo-state';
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

/** Finds the entries to undo, newest first, and refuses an agent any that is not surely its own. `writes` are all recent ones. */
export async function chosenEntries(context: Context, choice: UndoChoice) {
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
