import * as z from 'zod/mini';
import { quickHash } from '../../base/quick-hash';
import type { HealthFinding } from '../../health/finding';
import { dismissalKey, type FindingId } from '../../monitoring/dismissals';

/** What the default report held when the person last looked. Each device keeps its own, which names no note. */
export const lookSchema = z.object({ at: z.number(), seen: z.array(z.number()) });
export type Look = z.infer<typeof lookSchema>;

const markOf = (finding: FindingId) => quickHash(dismissalKey(finding));

export function lookAt(findings: readonly (FindingId & Pick<HealthFinding, 'minor'>)[], at: number): Look {
  return { at, seen: findings.filter(({ minor }) => !minor).map(markOf) };
}

/** Picks the findings of the default report that were not in it. At the first look none is new. */
export function newSince(look: Look | undefined, findings: readonly HealthFinding[]): HealthFinding[] {
  const seen = new Set(look?.seen);
  return look ? findings.filter((finding) => !finding.minor && !seen.has(markOf(finding))) : [];
}
