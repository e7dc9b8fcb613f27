import { PERSON } from '../../base/caller';
import { lazy } from '../../base/lazy';
import { extensionOf } from '../../base/paths';
import { isNamedAsConflict } from '../../vault/conflict-names';
import type { ControlPlane } from '../../vault/config/control-plane';
import type { Context } from '../../vault/context';
import { ABSENT, type Actor, type Effect } from '../change';
import { rulesInForce } from '../rules-in-force';
import type { History } from '../store/history';
import { readText } from '../store/packs';
import { linksBrokenByEdit, linksBrokenByRemovals } from './broken-links';
import { ruleBrokenBy } from './broken-rule';
import type { Step } from './net-files';
import { effectOfTexts } from './text-concerns';

/** What editors, `sed -i` and browsers leave for a moment. */
const TEMPORARY = /^(?:|te?mp|sw[op]|bak|orig|part|crdownload|lock|.*~)$/;

export function actorOfStep({ changes }: Step): Actor | undefined {
  return changes.at(-1)?.actor;
}

/** The rules differ from one agent to the next, so an effect is worked out again when a change is put down to one. */
export function effectKey(step: Step): string {
  const actor = actorOfStep(step);
  return `${step.changes.at(-1)?.id} ${step.before.slice(0, 8)}${actor?.basis === 'guess' ? ` ${actor.by}` : ''}`;
}

/**
 * Works out the effects that the history does not have yet. They are kept, because the rules and the links change, and
 * because reading the copies again would be slow. Returns those that cannot be kept yet.
 */
export async function assessSteps(
  context: Context,
  history: History,
  all: readonly Step[],
): Promise<Map<string, Effect>> {
  const steps = all.filter((step) => !history.effects.has(effectKey(step)));
  const rules = lazy(() => rulesInForce(context, history));
  const isRemoval = (step: Step) =>
    (step.from ?? step.after === ABSENT) && step.before !== ABSENT && mayBreakLinks(step);
  const removals = steps.filter(isRemoval);
  const broken = removals.length > 0 ? await linksBrokenByRemovals(context, history, removals) : undefined;
  const [final, provisional] = [new Map<string, Effect>(), new Map<string, Effect>()];
  for (const [at, step] of steps.entries()) {
    await context.progress?.('comparing', at + 1, steps.length);
    const effect = await effectOf(context, history, step, await rules());
    const links = [
      ...(effect.links ?? []),
      ...((isRemoval(step) && broken?.byRemoved.get(step.from ?? step.path)) || []),
    ];
    (isRemoval(step) && !broken?.isComplete ? provisional : final).set(
      effectKey(step),
      links.length > 0 ? { ...effect, links } : effect,
    );
  }
  history.record({ effects: [...final] });
  return provisional;
}

/** The product keeps links working itself, and the person's changes raise no concern. */
function mayBreakLinks(step: Step): boolean {
  const actor = actorOfStep(step);
  return (
    !actor ||
    (actor.by !== PERSON &&
      (actor.basis === 'guess' || step.before !== ABSENT) &&
      actor.basis !== 'undo' &&
      actor.basis !== 'approved')
  );
}

/** The effect of a step by itself, without the links from other notes that it broke. */
export async function effectOf(
  context: Context,
  history: History,
  step: Step,
  rules: readonly ControlPlane[],
  textNow?: string,
): Promise<Effect> {
  const { path } = step;
  const textOf = (hash: string) => (hash === ABSENT ? null : readText(context, history, hash));
  const isSame = step.before === step.after;
  const [before, after] = isSame ? [] : [await textOf(step.before), textNow ?? (await textOf(step.after))];
  const ofTexts =
    before === undefined || after === undefined
      ? { added: 0, removed: 0 }
      : effectOfTexts(path, before, after);
  const isTemporary = TEMPORARY.test(extensionOf(path)) || isNamedAsConflict(path);
  const links =
    before && after && mayBreakLinks(step) ? linksBrokenByEdit(history, step, [before, after]) : [];
  return {
    ...ofTexts,
    ...(step.after === ABSENT && !isTemporary && { concerns: ['deleted'] }),
    ...(links.length > 0 && { links }),
    rule: ruleBrokenBy(context, rules, step, { before: before ?? undefined, after: after ?? undefined }),
  };
}
