import type { Phrase } from '../../../locales/catalogue';
import { SignoffError } from '../../base/errors';
import { dayIn } from '../../base/time';
import { DAY } from '../../base/time-units';
import { actorOf } from '../../history/actor-of';
import { ABSENT, type Change } from '../../history/change';
import { markReviewed } from '../../history/keep';
import { hasLog, versionsIn } from '../../history/receipts';
import { changesAfter, changesOf, type ChangedFile, type ChangeSet } from '../../history/sets/change-sets';
import { isUnchecked } from '../../history/sets/concerns';
import type { History } from '../../history/store/history';
import { openHistory, saveHistory } from '../../history/store/open-history';
import { applyReverts, versionsOf, withFreshRules } from '../../history/undo/apply-reverts';
import { changesNothing, planReverts, type Choice, type Revert } from '../../history/undo/plan-revert';
import type { Audit } from '../../monitoring/audit/findings';
import { followUndo, reverseOfFold } from '../../review/facts/fold-proposal';
import type { Context } from '../../vault/context';
import { newLogEntry, PATHS_LOGGED, writeLogEntry } from '../../writes/log/append-log';
import { readLog } from '../../writes/log/read-log';
import { appendReceipt } from '../../writes/log/receipts';
import { WHOLE_SET } from '../../writes/log/undo-state';
import { checkAsShown } from '../changes/decisions';
import { filesAt } from '../changes/find-set';
import { followMovesBack, noteLinksThatCameBack } from './links-after-undo';

/** Which part of a set to undo, and what stays where that collides with later edits. */
export interface SetChoice {
  readonly paths?: readonly string[];
  /** With one path. */
  readonly hunks?: readonly number[];
  readonly keep?: Choice;
  /** Goes before `keep`, by the path under which the set lists a file. */
  readonly choices?: Readonly<Record<string, Choice>>;
  readonly shown?: string;
}

export function planSetUndo(context: Context, { history, sets }: Audit, set: ChangeSet, choice: SetChoice) {
  const { paths, hunks, keep, choices = {} } = choice;
  const files = filesAt(set, paths);
  if (hunks && files.length !== 1) throw new SignoffError('invalid-input', (t) => t.history.hunksOfOne);
  const byPath = new Map(Object.entries(choices));
  const choiceFor = (path: string) => byPath.get(path) ?? keep;
  return { files, choiceFor, reverts: planReverts(context, history, sets, files, { hunks, choiceFor }) };
}

/** Takes a set back as the person. A snapshot must have been taken just before. */
export async function undoSet(context: Context, audit: Audit, set: ChangeSet, choice: SetChoice) {
  checkAsShown(set, choice.shown);
  const plan = planSetUndo(context, audit, set, choice);
  const reverts = await plan.reverts;
  const undecided = reverts.filter(({ obstacle, listed }) => obstacle && !plan.choiceFor(listed));
  if (undecided.length > 0)
    throw new SignoffError('conflict', (t) => t.history.collides(undecided.map(({ path }) => path)));
  const impossible = reverts.flatMap(({ path, isNotKept, failure }) =>
    isNotKept || failure ? { path, message: failure ?? context.t.history.notKept(path) } : [],
  );
  if (reverts.every((revert) => changesNothing(revert) && !revert.obstacle)) {
    const [first] = impossible;
    throw new SignoffError(
      first ? 'not-found' : 'conflict',
      (t) => first?.message ?? t.undo.alreadyUndone(set.id),
    );
  }

  const summary: Phrase = (t) => t.history.undid(set.actor?.by, plan.files.length);
  const draft = newLogEntry(context, { action: 'undo', summary, mode: WHOLE_SET, undoes: set.id });
  const { done, failed } = await applyReverts(
    context,
    audit.history,
    actorOf(draft),
    reverts,
    choice.paths ? [] : set.folders,
  );

  const relinked = await followMovesBack(context, set, actorOf(draft), done);

  const skipped = [...impossible, ...failed];
  const open = new Set(skipped.map(({ path }) => path));
  const settled = new Set(
    reverts.flatMap(({ listed, path, to }) => (choice.hunks || open.has(path) || open.has(to) ? [] : listed)),
  );
  const files = plan.files.filter(({ path }) => settled.has(path));
  const changes = files.flatMap(changesOf);
  const reviewed = [...changes, ...files.flatMap((file) => earlierRepair(audit.history, file))];
  const history = await openHistory(context);
  markReviewed(history, set, reviewed);
  await noteLinksThatCameBack(context, history, set, done);
  await saveHistory(context, history);

  const fresh = await withFreshRules(context);
  if (await hasLog(fresh)) {
    const entries = await entriesBehind(fresh, set, new Set(changes.map(({ actor }) => actor?.entry)));
    const { id, undoes } = draft;
    await appendReceipt(fresh, {
      undoes,
      group: id,
      summary,
      versions: [...done, ...relinked].flatMap(versionsOf),
      reviewed: reviewed.map(versionsIn),
    });
    const paths = done.slice(0, PATHS_LOGGED).map(({ to }) => to);
    await writeLogEntry(fresh, {
      ...newLogEntry(fresh, { ...draft, paths }),
      whose: set.actor?.by,
      reverts: entries.map((entry) => entry.id),
    });
    for (const fold of entries.flatMap((entry) => reverseOfFold(entry) ?? []))
      await followUndo(fresh, fold.mode, fold.handoff);
  }
  return { id: draft.id, done, skipped };
}

/**
 * The later changes that have already taken a file back to how it was. The undo settles them too, or they would become a
 * concern of their own, and making the set's change again would pass for their repair.
 */
function earlierRepair(history: History, file: ChangedFile): Change[] {
  const later = changesAfter(history, file, file.path);
  return later.slice(0, later.findIndex(({ after }) => after === file.before) + 1).filter(isUnchecked);
}

async function entriesBehind(context: Context, { changes }: ChangeSet, ids: ReadonlySet<string | undefined>) {
  if (![...ids].some(Boolean)) return [];
  const first = changes.reduce((time, { at }) => Math.min(time, at), Infinity);
  const since = dayIn(new Date(first - 14 * DAY), context.control.policy.timezone);
  return (await readLog(context, { since, limit: Infinity })).entries.filter(({ id }) => ids.has(id));
}

export function effectOfRevert({ t }: Context, revert: Revert): string {
  const { effects } = t.undo;
  const { path, to, current, result, bytes, obstacle } = revert;
  if (revert.failure) return revert.failure;
  if (revert.isNotKept) return effects.notKept;
  if (obstacle) return effects.obstacles[obstacle];
  if (changesNothing(revert)) return effects.none;
  if (result === ABSENT) return effects.removes;
  if (path !== to) return effects.moves(to);
  return current === ABSENT ? effects.returns : bytes ? effects.merges : effects.restores;
}
