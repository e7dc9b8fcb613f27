import { extensionOf } from '../../base/paths';
import type { ControlPlane } from '../../vault/config/control-plane';
import { isNamedAsConflict } from '../../vault/conflict-names';
import type { Context } from '../../vault/context';
import { ABSENT, type Effect } from '../change';
import { rulesByTime } from '../rules-in-force';
import type { History } from '../store/history';
import { linksBrokenByEdit, linksBrokenByRemovals } from './broken-links';
import { ruleBrokenBy } from './broken-rule';
import { isAboveConcern } from './concerns';
import { textOf } from './file-texts';
import { lastChangeOf, type Step } from './net-files';
import { effectOfTexts } from './text-concerns';

/** What editors, `sed -i` and browsers leave for a moment. */
const TEMPORARY = /^(?:|te?mp|sw[op]|bak|orig|part|crdownload|lock|.*~)$/;

/** The rules differ from one agent to the next, so an effect is worked out again when a change is put down to one. */
export function effectKey(step: Step): string {
  const { id, actor } = lastChangeOf(step);
  return `${id} ${step.before.slice(0, 8)}${actor?.basis === 'guess' ? ` ${actor.by}` : ''}`;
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
  const rulesAt = rulesByTime(context, history);
  const removals = new Set(steps.filter((step) => leavesItsPath(step) && !isAboveConcern(step)));
  const broken = removals.size > 0 ? await linksBrokenByRemovals(context, history, [...removals]) : undefined;
  const [final, provisional] = [new Map<string, Effect>(), new Map<string, Effect>()];
  for (const [at, step] of steps.entries()) {
    await context.progress?.('comparing', at + 1, steps.length);
    const effect = await effectOf(context, history, step, await rulesAt(lastChangeOf(step).at));
    const toIt = removals.has(step) ? broken?.byRemoved.get(step.from ?? step.path) : undefined;
    const effects = removals.has(step) && !broken?.isComplete ? provisional : final;
    effects.set(effectKey(step), toIt ? { ...effect, links: [...(effect.links ?? []), ...toIt] } : effect);
  }
  history.record({ effects: [...final] });
  return provisional;
}

function leavesItsPath({ from, before, after }: Step): boolean {
  return before !== ABSENT && (from !== undefined || after === ABSENT);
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
  const [before, after] =
    step.before === step.after
      ? []
      : [
          await textOf(context, history, step.before),
          textNow ?? (await textOf(context, history, step.after)),
        ];
  const hasTexts = before !== undefined && after !== undefined;
  const { added, removed, ...found } = hasTexts
    ? effectOfTexts(path, before, after)
    : { added: 0, removed: 0 };
  // A sync service makes conflict copies of what the vault already holds, and a health rule reports them.
  if (isNamedAsConflict(path) && !step.from) return { added, removed };

  const links = before && after ? linksBrokenByEdit(history, step, [before, after]) : [];
  return {
    added,
    removed,
    ...found,
    ...(step.after === ABSENT && !TEMPORARY.test(extensionOf(path)) && { concerns: ['deleted'] }),
    ...(links.length > 0 && { links }),
    rule: ruleBrokenBy(context, history, rules, step, {
      before: before ?? undefined,
      after: after ?? undefined,
    }),
  };
}
