import { lazy } from '../base/lazy';
import type { Secret } from '../base/secrets/find-secrets';
import { loadAudit, type Audit } from '../monitoring/audit/findings';
import { checkSchedules, type ScheduleReport } from '../monitoring/schedules/status/check-schedules';
import type { ScheduleStatus } from '../monitoring/schedules/status/schedule-status';
import { isRetired } from '../monitoring/schedules/status/timeline';
import type { Context } from '../vault/context';
import type { HealthFinding, RuleName } from './finding';
import type { ClassifiedNote } from './links/inbound-links';
import type { VaultState } from './vault-state';

/** What a rule reports. The scan adds the rule's name. */
export type RuleFinding = Omit<HealthFinding, 'rule'>;

/** A check may wait to read a few notes, but never all: the plugin has no text at hand. */
type Found = RuleFinding[] | Promise<RuleFinding[]>;

interface Checks {
  /** Checks the vault as a whole. It runs only in a full scan. */
  readonly checkVault: (state: VaultState) => Found;
  /** Checks the given notes one by one, so after an edit it runs again on only the affected notes. */
  readonly checkNotes: (state: VaultState, notes: readonly ClassifiedNote[]) => Found;
  /** Checks the secrets found in the given files, by path. It runs again on a note that was edited. */
  readonly checkSecrets: (
    state: VaultState,
    secrets: ReadonlyMap<string, readonly Secret[]>,
  ) => RuleFinding[];
  /** Checks what agents and jobs have done. As a rule's only check, it runs again when the log grows. */
  readonly checkActivity: (activity: ActivityData) => Promise<RuleFinding[]>;
}

type Only<Name extends keyof Checks> = Pick<Checks, Name> &
  Partial<Record<Exclude<keyof Checks, Name>, never>>;

/** A check that runs again replaces its rule's findings, so it cannot share a rule with another check. */
export type HealthRule =
  | Only<'checkVault'>
  | Only<'checkNotes'>
  | Only<'checkSecrets'>
  | Only<'checkActivity'>
  | Only<'checkVault' | 'checkActivity'>;

export type HealthRules = Readonly<Record<RuleName, HealthRule>>;

/** What the checks of activity share. Each part is loaded once, when a rule first asks for it. */
export interface ActivityData {
  readonly context: Context;
  readonly schedules: () => Promise<ScheduleReport>;
  /** The schedules that will run again and again: neither paused, gone, finished nor for a single run. */
  readonly recurring: () => Promise<ScheduleStatus[]>;
  readonly audit: () => Promise<Audit>;
}

export function activityIn(context: Context): ActivityData {
  const schedules = lazy(() => checkSchedules(context));
  return {
    context,
    schedules,
    recurring: async () =>
      (await schedules()).statuses.filter(
        ({ schedule }) => !isRetired(schedule) && schedule.timing?.kind !== 'once',
      ),
    audit: lazy(() => loadAudit(context)),
  };
}
