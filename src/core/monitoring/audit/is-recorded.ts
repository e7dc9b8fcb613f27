import type { FileChange } from '../schedules/runs/run';
import { isPersons, originsOf, type Evidence } from './evidence';
import { ANY, GRACE_MS } from './receipts';
import { ABSENT } from './version';

/**
 * Whether the log or a receipt accounts for a change that was seen in this time. Where the earlier hash is known, the
 * recorded steps must lead all the way from it, so that one logged line cannot hide a rewrite.
 */
export function isRecorded(
  { kind, before, after }: FileChange,
  { from, to }: { from: number; to: number },
  all: readonly Evidence[],
): boolean {
  const hash = after ?? (kind === 'deleted' ? ABSENT : ANY);
  // Evidence with a hash counts whenever it was recorded. A mere mention counts only for its own time, and an
  // acceptance for all before it.
  const evidence = all.filter(
    ({ version, at, kind: source }) =>
      (version.hash !== ANY && version.hash !== ABSENT) ||
      (source === 'person' && (version.hash === ANY || version.hash === hash)) ||
      (at >= from && (at <= to + GRACE_MS || source === 'accepted')),
  );
  if (evidence.some(({ version }) => version.hash === ANY || (version.hash === ABSENT && hash === ABSENT)))
    return true;
  const origins = originsOf(hash, evidence);
  const start = kind === 'created' ? ABSENT : before;
  if (start ? origins.has(start) : origins.size > 1) return true;
  return [...origins].some((each) => isPersons(each, evidence));
}
