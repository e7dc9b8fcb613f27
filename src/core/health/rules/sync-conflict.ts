import { lazy } from '../../base/lazy';
import { nameOf } from '../../base/paths';
import { joinSentences } from '../../base/text/sentences';
import type { HealthRule, RuleFinding } from '../rule';
import type { VaultState } from '../vault-state';

/** Reports the copies that a sync service made in a conflict, and records that two devices changed in ways that clash. */
export const syncConflict: HealthRule = { checkVault };

function checkVault({ conflictCopies, index, records: { records }, t }: VaultState): RuleFinding[] {
  const files = lazy(() => new Set(index.files));
  const recordIds = new Map(records.flatMap(({ id, notes }) => notes.slice(1).map(({ path }) => [path, id])));

  const copies = [...conflictCopies].map(([path, original]): RuleFinding => {
    const common = { severity: 'warning', path } as const;
    const id = recordIds.get(path);
    if (!id && !files().has(original)) {
      return { ...common, message: t.health.loneConflictCopy(nameOf(original)), fixes: [] };
    }
    const message = id ? t.health.recordCopy(id) : t.health.conflictCopy(nameOf(original));
    return { ...common, message, fixes: [{ kind: 'open', path: original }] };
  });
  const forks = records
    .filter(({ integrityProblem }) => integrityProblem?.kind === 'conflicted')
    .map((record): RuleFinding => ({
      severity: 'error',
      path: record.path,
      subject: 'trail',
      message: joinSentences(t.health.recordForked, ...(record.type.forkEffects?.(record, t) ?? [])),
      fixes: [],
    }));
  return [...forks, ...copies];
}
