import { lazy } from '../../base/lazy';
import type { Context } from '../../vault/context';
import { loadBaselines } from './baseline';
import { isPersons, loadProofs, originsOf, type Proof, type Proofs } from './evidence';
import { isAllowed, type Reading } from './guard';
import { ANY } from './receipts';
import type { Sighting } from './unexplained-changes';
import { ABSENT, shortHash, type Version } from './version';
import { withoutEdits } from './without-edits';

/** Whether the way from a sighting's `base` to a reading of its file is in order. */
export type Judge = (sighting: Sighting, now: Reading) => Promise<boolean>;

/** Reads the log, the receipts and other devices' baselines only once a change needs them. `atHand` are tried first. */
export function judgeIn(context: Context, seenSince: number, atHand: Proofs = () => []): Judge {
  const proofs = lazy(() => loadProofs(context, seenSince));
  const baselines = lazy(() => loadBaselines(context));
  return async (sighting, now) => {
    const { path, firstAt } = sighting;
    if (await isExplained(context, sighting, now, atHand(path))) return true;
    if (await isExplained(context, sighting, now, [...atHand(path), ...(await proofs())(path)])) return true;
    // Only an older baseline has a say, or a new device could bless anything.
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
  { guard, base, found, at }: Sighting,
  now: Reading,
  all: readonly Proof[],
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
  const followsBase = ({ at, kind, before, via }: Proof) =>
    at >= base.at || (kind === 'person' && (before === old || via.includes(shortHash(old))));
  const later = steps.filter(
    (proof) => followsBase(proof) && !(isBuiltOn && proof.at > at) && proof.version.hash !== old,
  );
  if ([...origins].some((hash) => isPersons(hash, later))) return true;
  const isNoted = (hash: string) => later.some(({ version }) => version.hash === hash);
  if (now.hash === ABSENT) return isNoted(ABSENT);
  if (old === ABSENT && isNoted(ANY)) return true;

  const persons = later.filter(({ kind }) => kind === 'person' || kind === 'accepted');
  const [newest] = persons.sort((a, b) => b.at - a.at);
  if (newest && isAllowed(guard, newest.version, now)) return true;
  // The log keeps no sections, so whether an edit or an undo has only been added to shows by taking it back.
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
  steps: readonly Proof[],
  later: readonly Proof[],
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
