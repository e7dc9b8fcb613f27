import type { Finding } from '../finding';
import type { VaultState } from '../vault-state';

export function invalidRecord({ records, conflictCopies, t }: VaultState): Finding[] {
  const common = { rule: 'invalid-record', remedies: [] } as const;
  const unreadable = records.problems.map(({ path, kind, cause }): Finding => ({
    ...common,
    severity: kind === 'newer' ? 'info' : 'error',
    path,
    message: cause(t),
  }));
  const edited = records.records
    .filter((record) => record.edited)
    .map(({ path }): Finding => ({
      ...common,
      severity: 'warning',
      path,
      subject: 'payload',
      message: t.health.payloadEdited,
    }));
  return [...unreadable, ...edited].filter(({ path }) => !conflictCopies.has(path));
}
