import type { ActivityData, HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';

/** Reports records and schedule notes that cannot be read, and records whose payload was edited. */
export const invalidRecord: HealthRule = { checkVault, checkActivity };

function checkVault({ records, conflictCopies, t }: VaultState): RuleFinding[] {
  const unreadable = records.problems.map(({ path, kind, cause }): RuleFinding => ({
    severity: kind === 'newer' ? 'info' : 'error',
    path,
    message: cause(t),
    fixes: [],
  }));
  const edited = records.records
    .filter((record) => record.edited)
    .map(({ path }): RuleFinding => ({
      severity: 'warning',
      path,
      subject: 'payload',
      message: t.health.payloadEdited,
      fixes: [],
    }));
  return [...unreadable, ...edited].filter(({ path }) => !conflictCopies.has(path));
}

async function checkActivity({ context, schedules }: ActivityData): Promise<RuleFinding[]> {
  const { unreadable } = await schedules();
  return unreadable.map(({ path, cause }) => ({
    severity: 'error',
    path,
    message: cause(context.t),
    fixes: [],
  }));
}
