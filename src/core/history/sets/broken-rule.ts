import { UNKNOWN_AGENT } from '../../base/caller';
import { endedLines } from '../../base/patch/patch';
import { withoutBom } from '../../base/text/decode';
import { freshnessReader } from '../../markdown/properties/freshness-properties';
import { readProperties } from '../../markdown/properties/read-properties';
import type { ControlPlane } from '../../vault/config/control-plane';
import { isControlFile, mapRightsAt, rightsAt, routeOf } from '../../vault/config/rights';
import { isInSystemFolder } from '../../vault/config/system-folders';
import { isNamedAsConflict } from '../../vault/conflict-names';
import type { Context } from '../../vault/context';
import { ABSENT, type BrokenRule, type Change } from '../change';
import { withoutTicks } from '../recording/small-edits';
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
  const [before, after] = [texts.before, texts.after].map((text) => text && essenceOf(text));
  const hasTexts = before !== undefined && after !== undefined;
  if (!step.from && hasTexts && before === after) return undefined;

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

/** A text without what editors, Git and linters change unasked: line ends, a BOM and last-changed properties. */
function essenceOf(stored: string): string {
  const text = withoutBom(stored).replace(/\r\n?/g, '\n');
  const { properties, bodyStart } = readProperties(text);
  const { changed = [] } = freshnessReader()(properties);
  const head = endedLines(text.slice(0, bodyStart)).filter(
    (line) => !changed.some(({ name }) => line.startsWith(`${name}:`)),
  );
  // Two lines are only the fences of a block that is now empty.
  return ((head.length > 2 ? head.join('') : '') + text.slice(bodyStart)).replace(/^\n+/, '').trimEnd();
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
