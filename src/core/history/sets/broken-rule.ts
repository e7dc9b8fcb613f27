import { UNKNOWN_AGENT } from '../../base/caller';
import { withoutBom } from '../../base/text/decode';
import { withDatesOf } from '../../markdown/edits/revert';
import type { ControlPlane } from '../../vault/config/control-plane';
import { isControlFile, mapRightsAt, rightsAt, routeOf } from '../../vault/config/rights';
import { isInSystemFolder } from '../../vault/config/system-folders';
import { isNamedAsConflict } from '../../vault/conflict-names';
import type { Context } from '../../vault/context';
import { ABSENT, type BrokenRule } from '../change';
import { withoutTicks } from '../recording/small-edits';
import type { Step } from './net-files';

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
  rules: readonly ControlPlane[],
  step: Step,
  texts: { before?: string; after?: string },
): BrokenRule | undefined {
  const { actor, at } = step.changes[step.changes.length - 1] ?? step.changes[0];
  const guardOf = (path: string) => {
    const guards = rules.map((control) => guardAt({ ...context, control }, path, actor?.by));
    return [...GUARDS].reverse().find((guard) => guards.includes(guard));
  };
  const [before, after] = [texts.before, texts.after].map(
    (text) => text && plain(withDatesOf(texts.after ?? '', text)),
  );
  const hasTexts = before !== undefined && after !== undefined;
  if (!step.from && hasTexts && before === after) return undefined;

  const [left, guard] = [step.from && guardOf(step.from), guardOf(step.path)];
  const isNew = step.before === ABSENT || step.from !== undefined;
  const isAllowed = isNew
    ? guard === 'append' || guard === 'create'
    : guard === 'append' && hasTexts && onlyAdds(before, after);
  const broken = left || (isAllowed ? undefined : guard);
  if (broken) return broken;
  const pausedAt = rules[0]?.pause && Date.parse(rules[0].pause.at ?? '');
  return pausedAt !== undefined && !(at < pausedAt) && step.after !== ABSENT && !isNamedAsConflict(step.path)
    ? 'paused'
    : undefined;
}

/** Editors and Git change these unasked. */
function plain(text: string): string {
  return withoutBom(text).replace(/\r\n?/g, '\n').trimEnd();
}

/** Whether every line is still there, in its order. Ticking a task loses nothing, and nor does going on with the last line. */
function onlyAdds(before: string, after: string): boolean {
  const linesOf = (text: string) =>
    withoutTicks(text)
      .split('\n')
      .map((line) => line.trimEnd())
      .filter(Boolean);
  const old = linesOf(before);
  let kept = 0;
  for (const line of linesOf(after)) {
    const wanted = old[kept];

    if (wanted !== undefined && (kept === old.length - 1 ? line.startsWith(wanted) : line === wanted)) kept++;
  }
  return kept === old.length;
}
