import { phraseOf } from '../../base/errors';
import type { Context } from '../../vault/context';
import type { Unreadable } from '../../vault/unreadable';
import { setBaselineEntry, sizeAndTimeOf, type Baseline, type BaselineEntry } from './baseline';
import type { Judge } from './explain';
import { guardOf, isMapFile, looserOf, readNow, type CurrentFile } from './guard';
import type { UnexplainedChange } from './unexplained-changes';
import { ABSENT } from './version';

const NOTHING = { at: 0, version: { hash: ABSENT } };

/** One pass over the files. */
interface Check {
  readonly baseline: Baseline;
  readonly unexplained: Map<string, UnexplainedChange>;
  readonly hashes?: ReadonlyMap<string, string>;
  readonly context: Context;
  readonly now: number;
  readonly areRulesNew: boolean;
  readonly grace: number;
  readonly judge: Judge;
  readonly flagged: ReadonlyMap<string, UnexplainedChange>;
  /** Collects the protected files that could not be compared. */
  readonly unreadable: Unreadable[];
}

/** Moves the file's baseline on if its change is allowed or explained, and otherwise records an unexplained change. */
export async function checkFile(check: Check, path: string, isMapInDoubt: boolean): Promise<void> {
  const { context, baseline, unexplained, hashes, now } = check;
  const known = baseline.known.get(path);
  const seen = unexplained.get(path);
  const [old, current] = [seen?.guard ?? known?.guard, guardOf(context, path)];
  // A route map that was deleted no longer says that it is protected, so its old rule is kept.
  const guard = old && (isMapInDoubt || isMapFile(path)) ? old : current;
  if (!guard) return old && settle(check, { path, ...NOTHING, at: now });

  const isSettled = known?.guard === guard && !seen;
  if (isSettled && hashes?.get(path) === known.version.hash) return;
  // A file that is locked or half replaced just now is no sign of a change.
  const skip = (error: unknown) => void check.unreadable.push({ path, message: phraseOf(error)(context.t) });
  const stat = await context.files.stat(path).catch(skip);
  if (stat === undefined) return;
  const stamp = sizeAndTimeOf(stat);
  if ((isSettled && !hashes && stamp === known.stamp) || (!stat && !old)) return;

  const reading = await readNow(context, path, guard).catch(skip);
  if (!reading) return;
  const { hash, gist, sections } = reading;
  const found = { hash, gist, sections };
  const flagged = check.flagged.get(path);
  if (flagged?.found.hash === hash) return void unexplained.set(path, flagged);

  const base = seen?.base ?? known ?? NOTHING;
  const { takenAt = now } = baseline;
  const firstAt = base.at <= takenAt ? takenAt : undefined;
  const fresh = { path, at: now, guard: looserOf(old ?? guard, guard), found, firstAt };
  const change = { ...fresh, base: { at: base.at, version: base.version } };
  // A file that new rules have only just come to protect has no earlier version to be compared with.
  const open = !old && check.areRulesNew ? undefined : await stillUnexplained(check, change, seen, reading);
  if (open) return void unexplained.set(path, open);
  const isSame = known?.version.hash === hash;
  if (isSettled && isSame && hashes) return;
  const at = isSame ? known.at : Math.min(now, Math.round(stat?.modifiedAt ?? now));
  settle(check, { path, at, version: found, ...(stat && { guard, stamp }) });
}

async function stillUnexplained(
  { judge, now, grace }: Check,
  fresh: UnexplainedChange,
  seen: UnexplainedChange | undefined,
  reading: CurrentFile,
): Promise<UnexplainedChange | undefined> {
  if (!seen) return (await judge(fresh, reading)) ? undefined : fresh;
  const earlier = { ...seen, guard: fresh.guard };
  if (await judge(earlier, reading)) return undefined;
  if (seen.found.hash === reading.hash) return seen;
  if (await judge(earlier, seen.found)) {
    const next = { ...fresh, base: { at: seen.base.at, version: seen.found } };
    return (await judge(next, reading)) ? undefined : next;
  }
  // While the person types on another device, the newest version is always one whose receipt is still to come.
  if (now - seen.at < grace) return seen;
  // The person's edit of a changed note must not take the place of that change.
  return (await judge(fresh, reading)) ? seen : { ...seen, found: fresh.found };
}

function settle({ baseline, unexplained }: Check, known: BaselineEntry): void {
  unexplained.delete(known.path);
  setBaselineEntry(baseline, known);
}
