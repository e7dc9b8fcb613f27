import { lazy } from '../../base/lazy';
import type { Context } from '../../vault/context';
import { loadBaselines } from './baseline';
import { isPersons, loadEvidence, originsOf, type Evidence, type EvidenceLookup } from './evidence';
import { isAllowed, type CurrentFile } from './guard';
import { ANY } from './receipts';
import type { UnexplainedChange } from './unexplained-changes';
import { ABSENT, shortHash, type Version } from './version';
import { withoutEdits } from './without-edits';

/** Decides whether a file's change, from its `base` version to the given one, is allowed or explained. */
export type Judge = (change: UnexplainedChange, now: CurrentFile) => Promise<boolean>;

/**
 * Makes a judge that reads the log, the receipts and other devices' baselines only once a change needs them. `atHand`
 * is tried first.
 */
export function judgeIn(context: Context, seenSince: number, atHand: EvidenceLookup = () => []): Judge {
  const evidence = lazy(() => loadEvidence(context, seenSince));
  const baselines = lazy(() => loadBaselines(context));
  return async (change, now) => {
    const { path, firstAt } = change;
    if (await isExplained(context, change, now, atHand(path))) return true;
    if (await isExplained(context, change, now, [...atHand(path), ...(await evidence())(path)])) return true;
    // Only a baseline older than this device's counts, or adding a device would make any change acceptable.
    return (
      firstAt !== undefined &&
      (await baselines()).some(
        ({ takenAt = Infinity, known }) => takenAt < firstAt && known.get(path)?.version.hash === now.hash,
      )
    );
  };
}

async function isExplained(
  context: Context,
  { guard, base, found, at }: UnexplainedChange,
  now: CurrentFile,
  all: readonly Evidence[],
): Promise<boolean> {
  if (isAllowed(guard, base.version, now)) return true;
  const old = base.version.hash;
  const steps = all.filter(
    ({ kind, version: { hash }, at }) =>
      kind !== 'said' && (at >= base.at || (hash !== ABSENT && hash !== ANY)),
  );
  const origins = originsOf(now.hash, steps);
  if (origins.has(old)) return true;

  // What was built on a change that had been seen does not explain that change.
  const isBuiltOn = origins.has(found.hash) && !isPersons(found.hash, steps);
  const past = originsOf(old, steps);
  // A sync service may have given the base its time of arrival.
  const followsBase = ({ at, kind, before, via }: Evidence) =>
    at >= base.at || (kind === 'person' && (before === old || via.includes(shortHash(old))));
  const later = steps.filter(
    (item) => followsBase(item) && !(isBuiltOn && item.at > at) && item.version.hash !== old,
  );
  if ([...origins].some((hash) => isPersons(hash, later))) return true;
  const isNoted = (hash: string) => later.some(({ version }) => version.hash === hash);
  if (now.hash === ABSENT) return isNoted(ABSENT);
  if (old === ABSENT && isNoted(ANY)) return true;

  const persons = later.filter(({ kind }) => kind === 'person' || kind === 'accepted');
  const [newest] = persons.sort((a, b) => b.at - a.at);
  if (newest && isAllowed(guard, newest.version, now)) return true;
  // The log keeps no hashes of sections. To see whether all else was only appended, the logged edits are taken back
  // first.
  const edits = later.filter(({ kind, before }) => kind === 'write' && before && before !== ABSENT);
  if (guard === 'append' && edits.some(({ before, version }) => before === old || !past.has(version.hash))) {
    const texts = await withoutEdits(context, now.text ?? '', edits);
    const addsTo = (version: Version) =>
      typeof now.text === 'string' && texts?.some((text) => isAllowed(guard, version, { ...now, text }));
    if (!texts || addsTo(base.version) || (newest && addsTo(newest.version))) return true;
  }
  return hasMerged(old, past, steps, later);
}

/** Whether the person edited one version on two devices. The sync service's merge of the two has no receipt. */
function hasMerged(
  base: string,
  past: Set<string>,
  steps: readonly Evidence[],
  later: readonly Evidence[],
): boolean {
  const branches = steps.filter(({ kind, before }) => kind === 'person' && before && past.has(before));
  return branches.some(
    (one) =>
      !past.has(one.version.hash) &&
      branches.some(
        (other) =>
          other.before === one.before &&
          other.version.hash !== one.version.hash &&
          (one.before !== base || later.includes(other)),
      ),
  );
}
