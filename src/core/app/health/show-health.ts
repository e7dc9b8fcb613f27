import * as z from 'zod/mini';
import { checkHealth } from '../../health/check-health';
import { RULE_NAMES, type HealthFinding } from '../../health/finding';
import { loadRecords } from '../../records/load-records';
import { defineOperation } from '../../vault/operation';
import { HEALTH_RULES } from './health-rules';

export const showHealth = defineOperation({
  name: 'health.show',
  access: 'read',
  input: z.object({ rule: z.optional(z.enum(RULE_NAMES)) }),
  run: async (context, { rule }) => {
    const { notes, findings, dismissed } = await checkHealth(
      context,
      await loadRecords(context),
      HEALTH_RULES,
    );
    const isWanted = (finding: HealthFinding) => rule === undefined || finding.rule === rule;
    return {
      notes,
      findings: findings.filter(isWanted).map(withoutFixes),
      dismissed: dismissed.filter(isWanted).length,
    };
  },
});

function withoutFixes(finding: HealthFinding): Omit<HealthFinding, 'fixes'> {
  const { rule, severity, path, subject, message, suggestion } = finding;
  return { rule, severity, path, subject, message, suggestion };
}
