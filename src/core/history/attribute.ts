import { PERSON } from '../base/caller';
import { memoizeWeakly } from '../base/lazy';
import { comparablePath, joinPath, nameOf } from '../base/paths';
import { dayIn } from '../base/time';
import { DAY } from '../base/time-units';
import type { Context } from '../vault/context';
import { inSlices } from '../vault/in-slices';
import type { LogEntry } from '../writes/log/log-entry';
import { readLog } from '../writes/log/read-log';
import { readVersions, shortHash } from '../writes/log/receipts';
import { WHOLE_SET } from '../writes/log/undo-state';
import { actorOf } from './actor-of';
import { ABSENT, ANY, type Actor, type Change, type ChangeMarks, type Evidence } from './change';
import { oldAuditFolder, oldEvidence } from './old-audit-notes';
import type { History } from './store/history';

/** A change can be made on a device that is offline, long before it arrives here. */
const LOOK_BACK_MS = 14 * DAY;
const MOVES = ['note.archive', 'note.restore', 'file.move', 'file.restore', 'undo'];

/** What the last call saw. While that stays the same, the log need not be read again. */
const lastLook = memoizeWeakly<History, { signature?: string }>(() => ({}));

/**
 * Marks who made each change, and which have been reviewed, by the log. The marks are kept in the history, so that
 * they outlast a log that is deleted.
 */
export async function attributeChanges(context: Context, history: History): Promise<void> {
  const open = history.changes.filter(
    ({ actor, isReviewed }) => !isCertain(actor) || (!isReviewed && actor.by !== PERSON),
  );
  const logs = await logSignature(context);
  if (open.length === 0 || lastLook(history).signature === `${history.revision} ${logs}`) return;

  const from = open.reduce((time, { seenAt }) => Math.min(time, seenAt), context.clock.now().getTime());
  const since = dayIn(new Date(Math.max(0, from - LOOK_BACK_MS)), context.control.policy.timezone);
  const { entries } = await readLog(context, { since, limit: Infinity, withHidden: true });
  const old = await oldEvidence(context);
  const wanted = new Set(open.flatMap(({ path, actor }) => (isCertain(actor) ? [] : comparablePath(path))));
  const logged = entries.flatMap((entry) => evidenceIn(entry, wanted));
  const evidence = byPath([...history.evidence, ...logged, ...old.evidence]);
  const reviews = byPath([...entries.flatMap(reviewsIn), ...old.reviews]);

  await inSlices(context, 'comparing', evidence.size + reviews.size > 0 ? open : [], (changes) => {
    for (const change of changes) {
      const key = comparablePath(change.path);
      const marks: ChangeMarks = {};
      const actor = isCertain(change.actor) ? undefined : explain(history, change, evidence.get(key) ?? []);
      if (actor && (!change.actor || isCertain(actor))) marks.actor = actor;
      if (!change.isReviewed && reviews.get(key)?.some((review) => covers(history, review, change)))
        marks.isReviewed = true;
      if (marks.actor ?? marks.isReviewed) history.record({ marks: [[change.id, marks]] });
    }
  });
  lastLook(history).signature = `${history.revision} ${logs}`;
}

function isCertain(actor: Actor | undefined): actor is Actor {
  return actor !== undefined && actor.basis !== 'guess';
}

/** The log's notes of this month and the last. */
export async function recentLogNotes({ files, control, clock }: Context): Promise<string[]> {
  const months = [1, -15, -31].map((days) =>
    new Date(clock.now().getTime() + days * DAY).toISOString().slice(0, 7),
  );
  const trees = await Promise.all(
    [...new Set(months)].map((month) => files.list(joinPath(control.folders.logs, month))),
  );
  return trees.flatMap((tree) => tree.files);
}

/** Whether a device that is no part of this replica has lately written to the log. */
export async function hasOtherDevice(context: Context, { replica }: History): Promise<boolean> {
  const devices = (await recentLogNotes(context)).flatMap(
    (path) => / (\w{8})\.md$/.exec(nameOf(path))?.[1] ?? [],
  );
  return context.isPhone === true || devices.some((device) => !replica.devices.has(device));
}

async function logSignature(context: Context): Promise<string> {
  const { files } = context;
  const notes = [...(await recentLogNotes(context)), ...(await files.list(oldAuditFolder(context))).files];
  let bytes = 0;
  for (const path of notes) bytes += (await files.stat(path).catch(() => null))?.size ?? 0;
  return `${notes.length} ${bytes}`;
}

function evidenceIn(entry: LogEntry, wanted: ReadonlySet<string>): Evidence[] {
  const { action, paths, before, after, source } = entry;
  const [first = '', second] = paths;
  const lists = readVersions(entry.versions);
  if (before ?? after) {
    const isUnchecked = action === 'edit' && !before;
    lists.push({ path: first, hashes: [before ?? (isUnchecked ? ANY : ABSENT), after ?? ABSENT] });
  } else if (second && MOVES.includes(action) && entry.mode !== WHOLE_SET)
    lists.push({ path: first, hashes: [ANY, ABSENT] }, { path: second, hashes: [ABSENT, ANY] });
  return lists.flatMap(({ path, hashes }) => {
    if (source || !wanted.has(comparablePath(path))) return [];
    const [at, actor] = [Date.parse(entry.at), actorOf(entry)];
    return hashes
      .slice(1)
      .map((hash, index) => ({ path, before: hashes[index] ?? ANY, after: hash, at, actor }))
      .reverse();
  });
}

function reviewsIn(entry: LogEntry): Evidence[] {
  if (!entry.reviewed || entry.agent !== PERSON) return [];
  const [at, actor] = [Date.parse(entry.at), actorOf(entry)];
  return readVersions(entry.reviewed).flatMap(({ path, hashes }) =>
    hashes.slice(1).map((after, index) => ({ path, before: hashes[index] ?? ANY, after, at, actor })),
  );
}

/** Each path's newest first. */
function byPath(evidence: readonly Evidence[]): Map<string, Evidence[]> {
  const found = new Map<string, Evidence[]>();
  for (const item of [...evidence].sort((a, b) => b.at - a.at)) {
    const key = comparablePath(item.path);
    if (!found.get(key)?.push(item)) found.set(key, [item]);
  }
  return found;
}

/** A file that one device knows only by its size may have any hash on another. */
function isSame(a: string, b: string): boolean {
  const [one, other] = [shortHash(a), shortHash(b)];
  return one === other || ((one === ANY || other === ANY) && one !== ABSENT && other !== ABSENT);
}

/** A review covers the first change to that version, and not one that makes it again after an undo. */
function covers(history: History, review: Evidence, change: Change): boolean {
  if (!isSame(review.after, change.after)) return false;
  const earlier = earlierThan(history, change);
  const isAgain = earlier.some(({ after }) => after === change.after);
  const isVague = review.after === ANY || (change.after === ABSENT && !isSame(review.before, change.before));
  return (
    !(isAgain || isVague) ||
    review.at >= (isAgain ? change.at : (earlier.at(-1)?.at ?? change.at - LOOK_BACK_MS))
  );
}

function earlierThan(history: History, change: Change): readonly Change[] {
  const all = history.changesTo(change.path);
  return all.slice(0, all.indexOf(change));
}

/** `evidence` is all that there is about the change's path, the newest first. */
function explain(history: History, change: Change, evidence: readonly Evidence[]): Actor | undefined {
  if (evidence.length === 0) return undefined;
  const earlier = earlierThan(history, change);
  const since = earlier.at(-1)?.at ?? history.settings.startedAt ?? 0;
  const leftAt = earlier.filter(({ before }) => before === change.after).at(-1)?.at ?? -Infinity;
  const others = history.changesTo(change.path).filter((each) => each !== change);
  const usable = evidence.filter(
    ({ before, after, at, until = Infinity, actor }, index) =>
      change.seenAt <= until &&
      // This replica announces an undo before making it. That may well repeat a change from before.
      !(actor.basis === 'undo' && until !== Infinity && change.seenAt < at) &&
      !(
        actor.entry && others.some((each) => each.actor?.entry === actor.entry && isSame(each.after, after))
      ) &&
      // Evidence without a hash can only be about what came last.
      (![before, after].every((hash) => hash === ANY || hash === ABSENT) || (index === 0 && at >= since)),
  );

  const steps: Evidence[] = [];
  for (let hash = change.after; ;) {
    const step = usable.find((each) => isSame(each.after, hash) && !steps.includes(each));
    // That a file arrived says nothing about a later edit of it.
    if (!step || (step.after === ANY && step.before === ABSENT && change.before !== ABSENT)) break;
    steps.push(step);
    hash = step.before;
    if (hash === ANY ? step.at > leftAt : isSame(hash, change.before)) return jointActor(steps);
  }
  const [last] = steps;
  if (last?.actor.by === PERSON && last.at > leftAt && last.at >= (history.settings.startedAt ?? 0))
    return last.actor;
  return mergedBranch(change, earlier, usable);
}

/** A device that saw only the end of several edits names the last agent among them. */
function jointActor(steps: readonly Evidence[]): Actor | undefined {
  const actors = steps.map(({ actor }) => actor);
  const actor =
    actors.find(({ basis }) => basis === 'guess') ?? actors.find(({ by }) => by !== PERSON) ?? actors[0];
  return actor && actors.some(({ entry }) => entry !== actor.entry) ? { ...actor, isMixed: true } : actor;
}

/**
 * Two devices edited one version, and a sync service merged the two or chose one. The result has no evidence of its own,
 * so the first change after such a branch is taken for it.
 */
function mergedBranch(
  change: Change,
  earlier: readonly Change[],
  evidence: readonly Evidence[],
): Actor | undefined {
  if (change.before === ABSENT || change.after === ABSENT) return undefined;
  const seen = earlier.flatMap(({ before, after, via = [] }) => [before, after, ...via]);
  const leadsHere = (step: Evidence, passed: readonly Evidence[]): boolean =>
    seen.some((hash) => isSame(hash, step.after)) ||
    evidence.some(
      (next) =>
        isSame(next.before, step.after) && !passed.includes(next) && leadsHere(next, [...passed, next]),
    );
  const branch = evidence.find(
    (step) =>
      step.before !== ANY &&
      isCertain(step.actor) &&
      earlier.some(
        ({ before, at }) => isSame(before, step.before) && change.seenAt - Math.max(at, step.at) < DAY,
      ) &&
      !earlier.some(({ actor }) => actor?.entry === step.actor.entry) &&
      !leadsHere(step, [step]),
  );
  return branch && { ...branch.actor, isMixed: true };
}
