import { PERSON } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { lazy } from '../../base/lazy';
import { changeSetsOf } from '../../history/sets/change-sets';
import type { FileTexts } from '../../history/sets/file-texts';
import { pathNow } from '../../history/sets/follow-moves';
import { openHistory } from '../../history/store/open-history';
import { planMoveBack } from '../../history/undo/plan-move-back';
import { textsOfWrite } from '../../history/undo/write-versions';
import { revertText } from '../../markdown/edits/revert';
import { checkMove } from '../../review/moves/check-move';
import type { Context } from '../../vault/context';
import { checkWritable } from '../../writes/check-write';
import { destinationAt, type Destination } from '../../writes/destination';
import type { LogEntry } from '../../writes/log/log-entry';
import { isMove, WHOLE_SET } from '../../writes/log/undo-state';
import { DraftVault } from '../../writes/move/draft-vault';
import type { MovePlan } from '../../writes/move/plan-move';
import { checkPromotedKept } from './check-promoted';
import { chosenEntries, type UndoChoice } from './chosen-entries';

export type UndoStep = { readonly entry: LogEntry; readonly path: string } & (
  | {
      readonly kind: 'text';
      readonly before: string | null;
      readonly after: string | null;
      readonly exact: boolean;
    }
  | { readonly kind: 'move'; readonly to: string; readonly plan: MovePlan }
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
  const draft = new DraftVault(context);
  const textAt = (path: string) => draft.text(path);
  const look = lazy(async () => lookAround?.());
  const placeOf = async ({ paths: [path = ''], at, after }: LogEntry) => {
    if (after === undefined || (await textAt(path)) !== null) return path;
    await look();
    return pathNow(await changeSetsOf(context, await openHistory(context)), path, Date.parse(at));
  };
  const textsOf = async (entry: LogEntry) => {
    const find = async () => textsOfWrite(context, await openHistory(context), entry);
    // A vault that was copied to this computer gets its history with the first snapshot.
    return (await find()) ?? look().then(find);
  };
  const steps: UndoStep[] = [];
  const { entries, writes } = await chosenEntries(context, choice);
  for (const entry of entries) {
    if (isMove(entry)) {
      const plan = await planMoveBack(context, entry, draft);
      await checkMayMoveBack(context, plan);
      draft.move(plan);
      for (const { path, after } of plan.edits) draft.write(path, after);
      steps.push({ kind: 'move', entry, path: plan.from, to: plan.to, plan });
      continue;
    }
    const path = await placeOf(entry);
    const destination = await destinationAt(context, path);
    await checkWritable(context, destination);
    checkStillAllowed(context, entry, destination);
    const before = await textAt(path);
    const written = entry.mode === WHOLE_SET ? undefined : await textsOf(entry);
    if (!written) throw new SignoffError('not-found', (t) => t.undo.noData(entry.id));
    // A note that is gone fails a single undo, but need not stop the rest of a job's.
    const isGone = before === null && written.after !== null;
    const result = isGone && entries.length === 1 ? undefined : reversed(entry, written, before);
    if (!result)
      throw new SignoffError('conflict', (t) => (isGone ? t.undo.noteGone(path) : t.undo.editedSince(path)));
    await checkPromotedKept(context, { entry, path, before, after: result.text }, writes, textAt);
    draft.write(path, result.text);
    steps.push({ kind: 'text', entry, path, before, after: result.text, exact: result.exact });
  }
  return steps;
}

async function checkMayMoveBack(context: Context, plan: MovePlan): Promise<void> {
  const why = context.caller === PERSON ? undefined : await checkMove(context, plan);
  if (why !== undefined) throw new SignoffError('refused', (t) => t.undo.notAllowed(plan.from, why(t)));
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
