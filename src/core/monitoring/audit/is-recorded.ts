import type { FileChange } from '../schedules/runs/run';
import { isPersons, originsOf, type Proof } from './evidence';
import { ANY, GRACE_MS } from './receipts';
import { ABSENT } from './version';

/** Whether the log or a receipt accounts for a change that was seen in this time. One logged line hides no rewrite. */
export function isRecorded(
  { kind, before, after }: FileChange,
  { from, to }: { from: number; to: number },
  all: readonly Proof[],
): boolean {
  const hash = after ?? (kind === 'deleted' ? ABSENT : ANY);
  // A hash is good whenever it was noted. A mere mention counts only for its own time, and an acceptance for the past.
  const proofs = all.filter(
    ({ version, at, kind: proof }) =>
      (version.hash !== ANY && version.hash !== ABSENT) ||
      (proof === 'person' && (version.hash === ANY || version.hash === hash)) ||
      (at >= from && (at <= to + GRACE_MS || proof === 'accepted')),
  );
  if (proofs.some(({ version }) => version.hash === ANY || (version.hash === ABSENT && hash === ABSENT)))
    return true;
  const origins = originsOf(hash, proofs);
  const start = kind === 'created' ? ABSENT : before;
  if (start ? origins.has(start) : origins.size > 1) return true;
  return [...origins].some((each) => isPersons(each, proofs));
}
