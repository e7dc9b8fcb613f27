import { lazy } from '../health/lazy';
import type { Context } from '../operation';
import { loadBaselines } from './baseline';
import { isAllowed, type Reading } from './guard';
import { isPersons, loadProofs, originsOf, type Proof, type Proofs } from './proofs';
import { ANY } from './receipts';
import type { Sighting } from './sightings';
import { ABSENT } from './version';

/** Whether the way from a sighting's `base` to a reading of its file is in order. */
export type Judge = (sighting: Sighting, now: Reading) => Promise<boolean>;

/** Reads the log, the receipts and other devices' baselines only once a change needs them. `atHand` are tried first. */
export function judgeIn(context: Context, seenSince: number, atHand: Proofs = () => []): Judge {
  const proofs = lazy(() => loadProofs(context, seenSince));
  const baselines = lazy(() => loadBaselines(context));
  return async (sighting, now) => {
    const { path, firstAt } = sighting;
    if (isExplained(sighting, now, atHand(path))) return true;
    if (isExplained(sighting, now, [...atHand(path), ...(await proofs())(path)])) return true;
    // Only an older baseline has a say, or a new device could bless anything.
    return (
      firstAt !== undefined &&
      (await baselines()).some(
        ({ takenAt = Infinity, known }) => takenAt < firstAt && known.get(path)?.version.hash === now.hash,
      )
    );
  };
}

function isExplained({ guard, base, found, at }: Sighting, now: Reading, all: readonly Proof[]): boolean {
  if (isAllowed(guard, base.version, now)) return true;
  const steps = all.filter(
    ({ kind, version: { hash }, at }) =>
      kind !== 'said' && (at >= base.at || (hash !== ABSENT && hash !== ANY)),
  );
  const origins = originsOf(now.hash, steps);
  if (origins.has(base.version.hash)) return true;

  // What was built on a change that had been seen does not explain that change.
  const isBuiltOn = origins.has(found.hash) && !isPersons(found.hash, steps);
  const past = originsOf(base.version.hash, steps);
  const later = steps.filter(
    (proof) =>
      proof.at >= base.at && !(isBuiltOn && proof.at > at) && proof.version.hash !== base.version.hash,
  );
  if ([...origins].some((hash) => isPersons(hash, later))) return true;
  if (later.some(({ version }) => version.hash === (now.hash === ABSENT ? ABSENT : ANY))) return true;
  if (now.hash === ABSENT) return false;

  const persons = later.filter(({ kind }) => kind === 'person' || kind === 'accepted');
  const [newest] = persons.sort((a, b) => b.at - a.at);
  if (newest && isAllowed(guard, newest.version, now)) return true;
  // The log keeps no sections, so there is no telling whether an approved edit has only been added to.
  if (guard === 'append' && later.some(({ kind, before }) => kind === 'write' && before !== ABSENT))
    return true;
  return hasMerged(base.version.hash, past, steps, later);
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
