import { memoizeWeakly } from '../../base/lazy';
import { MINUTE } from '../../base/time-units';
import type { Context } from '../../vault/context';
import { inSlices } from '../../vault/in-slices';
import { attributeChanges } from '../attribute';
import {
  CONCERN_KINDS,
  isFolderPath,
  type Actor,
  type BrokenLink,
  type BrokenRule,
  type Change,
  type ConcernKind,
  type Effect,
} from '../change';
import { importOldBreaches } from '../old-audit-notes';
import { isForgotten } from '../recording/scope';
import type { History } from '../store/history';
import { stillBrokenTest } from './broken-links';
import { concernsOf, isUnchecked } from './concerns';
import { assessSteps, effectKey } from './effects';
import { groupChanges } from './group-changes';
import { netFiles, type NetFile, type Step } from './net-files';
import { stepsThatPutBack } from './put-back';

/** Notes can sync before the log that explains them. */
export const GRACE_MS = 15 * MINUTE;

export interface ChangedFile extends NetFile {
  readonly added: number;
  readonly removed: number;
  /** The worst first. */
  readonly concerns: readonly ConcernKind[];
  /** `stray` is a run's write outside the paths that its schedule allows. */
  readonly rule?: BrokenRule | 'stray';
  /** How many lines it had, if it shrank. */
  readonly lines?: number;
  readonly links: readonly BrokenLink[];
  /** Its concerns are not raised before this time, in epoch milliseconds. */
  readonly dueAt: number;
}

/** What one actor did in one stretch. */
export interface ChangeSet {
  readonly id: string;
  /** The time of its last change, in epoch milliseconds. */
  readonly at: number;
  /** That of its first change. It is absent if nobody known made the set. */
  readonly actor?: Actor;
  readonly files: readonly ChangedFile[];
  readonly folders: readonly NetFile[];
  readonly changes: readonly Change[];
}

export function isReviewed({ steps }: NetFile): boolean {
  return steps.every(isStepReviewed);
}

export function isStepReviewed({ changes }: Step): boolean {
  return changes.every((change) => change.isReviewed);
}

export function changesOf({ steps }: NetFile): Change[] {
  return steps.flatMap(({ changes }) => changes);
}

/** The changes to a path since the last one that a set's file made there, the oldest first. */
export function changesAfter(history: History, file: NetFile, path: string): Change[] {
  const [all, own] = [history.changesTo(path), new Set(changesOf(file))];
  return all.slice(all.map((change) => own.has(change)).lastIndexOf(true) + 1);
}

const lastResult = memoizeWeakly<History, { revision?: number; sets?: ChangeSet[] }>(() => ({}));

/**
 * Gives the history's change sets, the newest first. With `paths` it may leave out those that changed none of them, and
 * so takes no longer as the history grows. What it learns on the way is recorded, but not saved.
 */
export async function changeSetsOf(
  context: Context,
  history: History,
  paths?: ReadonlySet<string>,
): Promise<ChangeSet[]> {
  await importOldBreaches(context, history);
  // Who changed the rules decides which of them hold.
  const wanted = paths && new Set([...paths, ...(history.settings.controlFiles ?? [])]);
  await attributeChanges(context, history, wanted && history.changes.filter(({ path }) => wanted.has(path)));
  const last = lastResult(history);
  const { revision } = history;
  const changes = history.changes.filter(({ path }) => !isForgotten(context.control, path));
  if (last.sets && last.revision === revision && changes.length === history.changes.length) return last.sets;

  const chosen = groupChanges(changes).filter((group) => !paths || group.some(({ path }) => paths.has(path)));
  const groups: { changes: Change[]; files: NetFile[]; folders: NetFile[] }[] = [];
  await inSlices(context, 'comparing', chosen.reverse(), (slice) => {
    for (const each of slice) {
      const all = netFiles(each);
      const files = all.filter(({ path }) => !isFolderPath(path));
      if (files.length > 0)
        groups.push({ changes: each, files, folders: all.filter(({ path }) => isFolderPath(path)) });
    }
  });
  const stepsOf = (files: readonly NetFile[]) => files.flatMap(({ steps }) => steps);
  const files = groups.flatMap((group) => group.files);
  const provisional = await assessSteps(context, history, stepsOf(files));
  await dropMendedLinks(context, history, stepsOf(files.filter((file) => !isReviewed(file))));

  const effectOf = (step: Step) =>
    history.effects.get(effectKey(step)) ?? provisional.get(effectKey(step)) ?? { added: 0, removed: 0 };
  const concerning = stepsOf(files).filter((step) => concernsOf(step, effectOf(step)).length > 0);
  const repairs = stepsThatPutBack(history, concerning);
  const sets: ChangeSet[] = [];
  await inSlices(context, 'comparing', groups, (slice) => {
    for (const { changes, files, folders } of slice)
      sets.push({
        id: changes[0]?.id ?? '',
        at: changes.reduce((latest, { at }) => Math.max(latest, at), 0),
        actor: changes[0]?.actor,
        files: files.map((file) => judged(file, effectOf, repairs)),
        folders,
        changes,
      });
  });
  if (!paths && provisional.size === 0 && changes.length === history.changes.length)
    Object.assign(last, { revision, sets });
  return sets;
}

async function dropMendedLinks(context: Context, history: History, steps: readonly Step[]): Promise<void> {
  const broken = steps.flatMap((step) => {
    const effect = history.effects.get(effectKey(step));
    return effect?.links?.length ? { key: effectKey(step), effect, links: effect.links } : [];
  });
  if (broken.length === 0) return;
  const isBroken = await stillBrokenTest(
    context,
    history,
    broken.flatMap(({ links }) => links),
  );
  const mended = broken.filter(({ links }) => !links.every(isBroken));
  history.record({
    effects: mended.map(({ key, effect, links }) => [key, { ...effect, links: links.filter(isBroken) }]),
  });
}

function judged(file: NetFile, effectOf: (step: Step) => Effect, repairs: ReadonlySet<Step>): ChangedFile {
  const isDecided = isReviewed(file);
  const steps = file.steps.map((step) => {
    const effect = effectOf(step);
    // What the person has kept must not come up again with a later edit.
    const isSettled = repairs.has(step) || (!isDecided && isStepReviewed(step));
    return { step, effect, concerns: isSettled ? [] : concernsOf(step, effect) };
  });
  const concerning = steps.filter(({ concerns }) => concerns.length > 0);
  const having = (kind: ConcernKind) => concerning.filter(({ concerns }) => concerns.includes(kind));
  const [[first], [breach]] = [concerning, having('rule')];
  const { path, from, kind, before, after } = file;
  // A spread takes several times as long, and this runs for every file of every set.
  return {
    path,
    from,
    kind,
    before,
    after,
    steps: file.steps,
    added: steps.reduce((sum, { effect }) => sum + effect.added, 0),
    removed: steps.reduce((sum, { effect }) => sum + effect.removed, 0),
    concerns: first ? CONCERN_KINDS.filter((each) => having(each).length > 0) : [],
    rule: breach && (breach.effect.rule ?? 'stray'),
    lines: having('shrunk')[0]?.effect.lines,
    links: having('links-broken').flatMap(({ effect }) => effect.links ?? []),
    dueAt: first ? dueTimeOf(first.step) : 0,
  };
}

/** It goes by the first change, so that a concern which was shown does not go away when its file changes again. */
function dueTimeOf({ changes }: Step): number {
  const first = changes.find(isUnchecked);
  return first?.waits ? first.seenAt + GRACE_MS : 0;
}
