import * as z from 'zod/mini';
import { checkHealth } from '../../health/check-health';
import { RULES, type Finding } from '../../health/finding';
import { loadRecords } from '../../records/load-records';
import { defineOperation } from '../../vault/operation';
import { HEALTH_RULES } from './health-rules';

export const showHealth = defineOperation({
  name: 'health.show',
  access: 'read',
  input: z.object({ rule: z.optional(z.enum(RULES)) }),
  run: async (context, { rule }) => {
    const { notes, findings, dismissed } = await checkHealth(
      context,
      await loadRecords(context),
      HEALTH_RULES,
    );
    const isWanted = (finding: Finding) => rule === undefined || finding.rule === rule;
    return {
      notes,
      findings: findings.filter(isWanted).map(withoutRemedies),
      dismissed: dismissed.filter(isWanted).length,
    };
  },
});

function withoutRemedies(finding: Finding): Omit<Finding, 'remedies'> {
  const { rule, severity, path, subject, message, suggestion } = finding;
  return { rule, severity, path, subject, message, suggestion };
}
