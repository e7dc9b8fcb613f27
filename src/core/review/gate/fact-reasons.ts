import { DAY } from '../../base/time-units';
import { canonicalPath } from '../../vault/config/rights';
import type { Context } from '../../vault/context';
import type { FactRow } from '../facts/fact-table';
import type { FactSource } from '../facts/sources';
import { hasChanged, type Verification } from '../facts/verification';
import type { Limits } from './limits';
import type { Reason } from './reason';

export interface CheckedFact extends FactRow {
  readonly stamp: Verification;
  readonly sources: readonly FactSource[];
}

export function factReasons(context: Context, fact: CheckedFact, limits: Limits, today: string): Reason[] {
  const words = context.t.facts.reasons;
  const { key, value, stamp, sources, table } = fact;
  const reason = (
    kind: Reason['kind'],
    status: Reason['status'],
    message: string,
    path = canonicalPath(context.control),
  ): Reason[] => [{ kind, status, message, path, key, value }];

  const ofSources = sources.flatMap((source) => {
    const { state, path } = source;
    if (state === 'missing') return reason('source-missing', 'WARN_HIGH', words.sourceMissing(key, path));
    if (!hasChanged(source, stamp)) return [];
    return reason('source-changed', 'WARN_HIGH', words.sourceChanged(key, path), path);
  });
  // A table without the column makes no claim about when anything was true.
  if (table.columns.verified === undefined) return ofSources;
  if (stamp.day === undefined) return [...ofSources, ...reason('fact-undated', 'WARN', words.undated(key))];

  const age = Math.round((Date.parse(today) - Date.parse(stamp.day)) / DAY);
  const limit = limits.maxAgeDays;
  if (age <= limit) return ofSources;
  const status = age > 2 * limit ? 'WARN_HIGH' : 'WARN';
  return [...ofSources, ...reason('fact-old', status, words.old(key, age, limit))];
}
