import { comparableName } from '../../base/text/normalize';
import type { Policy } from '../../vault/config/policy';

export interface Limits {
  readonly maxAgeDays: number;
  readonly maxWaitHours: number;
}

export function limitsOf({ freshness }: Policy, domain: string): Limits {
  const [, own] =
    Object.entries(freshness?.domains ?? {}).find(
      ([name]) => comparableName(name) === comparableName(domain),
    ) ?? [];
  return {
    maxAgeDays: own?.maxAgeDays ?? freshness?.maxAgeDays ?? 30,
    maxWaitHours: own?.maxWaitHours ?? freshness?.maxWaitHours ?? 48,
  };
}
