import { oneForEachFile, type AuditFinding } from '../../monitoring/audit/findings';
import type { HealthRule } from '../rule';

export const protectedChange = auditRule('protected-change');
export const unloggedWrite = auditRule('unlogged-write');

/** Reports the audit's findings of one kind, once their grace period is over. */
function auditRule(name: AuditFinding['rule']): HealthRule {
  return {
    async checkActivity({ context, audit }) {
      const now = context.clock.now().getTime();
      return oneForEachFile((await audit()).findings, now)
        .filter(({ rule, dueAt }) => rule === name && dueAt <= now)
        .map(({ severity, path, subject, message }) => ({
          severity,
          path,
          subject,
          message,
          fixes: [{ kind: 'accept', subject }],
        }));
    },
  };
}
