import { UNKNOWN_AGENT } from '../../base/caller';
import { essenceOf, onlyAdds } from '../../markdown/edits/only-adds';
import type { ControlPlane } from '../../vault/config/control-plane';
import { isControlFile, mapRightsAt, rightsAt, routeOf } from '../../vault/config/rights';
import { isInSystemFolder } from '../../vault/config/system-folders';
import { isNamedAsConflict } from '../../vault/conflict-names';
import type { Context } from '../../vault/context';
import { ABSENT, type BrokenRule, type Change } from '../change';
import type { History } from '../store/history';
import { lastChangeOf, type Step } from './net-files';

/** From the loosest to the strictest. */
const GUARDS = ['append', 'create', 'propose', 'none', 'control'] as const;
type Guard = (typeof GUARDS)[number];

/** The rule that the map or the ownership table states for a path. The table holds only for an agent that is known. */
export function guardAt(context: Context, path: string, agent?: string): Guard | undefined {
  const { control } = context;
  // A sync service makes conflict copies, and a health rule reports them.
  if (isInSystemFolder(control.folders, path) || isNamedAsConflict(path)) return undefined;
  // Until there is a map, nobody has asked for the instructions to be watched.
  if (control.mapPath !== null && isControlFile(control, path)) return 'control';
  const mapped = mapRightsAt(context, path).write;
  const own = rightsAt({ ...context, caller: agent ?? UNKNOWN_AGENT }, path).write;
  const write = agent !== undefined || own === 'none' ? own : mapped;
  // That an unrouted path takes only proposals is the product's default, and no rule of the person's.
  return write === 'free' || (write === 'propose' && !routeOf(context, path)) ? undefined : write;
}

/** The texts are undefined for a file that is no text, or of which no copy is kept. */
export function ruleBrokenBy(
  context: Context,
  history: History,
  rules: readonly ControlPlane[],
  step: Step,
  texts: { before?: string; after?: string },
): BrokenRule | undefined {
  const change = lastChangeOf(step);
  const guardOf = (path: string) => {
    const guards = rules.map((control) => guardAt({ ...context, control }, path, change.actor?.by));
    return [...GUARDS].reverse().find((guard) => guards.includes(guard));
  };
  const { before, after } = texts;
  const hasTexts = before !== undefined && after !== undefined;
  if (!step.from && hasTexts && essenceOf(before) === essenceOf(after)) return undefined;

  const left = step.from === undefined ? undefined : guardOf(step.from);
  if (left) return left;
  const guard = guardOf(step.path);
  const isNew = step.before === ABSENT || step.from !== undefined;
  const isAllowed = isNew
    ? guard === 'append' || guard === 'create'
    : guard === 'append' && hasTexts && onlyAdds(before, after);
  if (guard && !isAllowed) return guard;
  return isDuringPause(context, history, change) ? 'paused' : undefined;
}

function isDuringPause({ control: { pause } }: Context, { times }: History, { at, seenAt, after }: Change) {
  // A deletion has a concern of its own, unless the file was a temporary one.
  if (!pause || after === ABSENT) return false;
  const since = Date.parse(pause.at ?? '');
  // A move has no time of its own, so it surely came after the pause only if a snapshot since then did not see it.
  return (
    Number.isNaN(since) || (at < seenAt ? at >= since : times.some((time) => time >= since && time < seenAt))
  );
}
