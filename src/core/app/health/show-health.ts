import * as z from 'zod/mini';
import { timestampIn } from '../../base/time';
import { checkHealth } from '../../health/check-health';
import { RULE_NAMES, type HealthFinding } from '../../health/finding';
import { loadRecords } from '../../records/load-records';
import { defineOperation } from '../../vault/operation';
import { HEALTH_RULES } from './health-rules';
import { lookSchema, newSince } from './new-findings';
import { setsBehind } from './sets-behind';

export type ListedFinding = Omit<HealthFinding, 'fixes'> & { readonly new?: boolean };

export const showHealth = defineOperation({
  name: 'health.show',
  access: 'read',
  input: z.object({ rule: z.optional(z.enum(RULE_NAMES)), lastLook: z.optional(lookSchema) }),
  run: async (context, { rule, lastLook }) => {
    const report = await checkHealth(context, await loadRecords(context), HEALTH_RULES);
    const isWanted = (finding: HealthFinding) => rule === undefined || finding.rule === rule;
    const findings = report.findings.filter(isWanted);
    const fresh = new Set(newSince(lastLook, findings));
    const behind = await setsBehind(context, lastLook?.at ?? 0, [...fresh]);
    const listed = (finding: HealthFinding): ListedFinding => {
      const { rule, severity, path, subject, message, suggestion, minor, cause } = finding;
      const set = behind.get(finding)?.id ?? finding.set;
      return {
        rule,
        severity,
        path,
        subject,
        message,
        suggestion,
        minor,
        cause,
        set,
        new: fresh.has(finding) || undefined,
      };
    };
    return {
      notes: report.notes,
      findings: findings.map(listed),
      dismissed: report.dismissed.filter(isWanted).length,
      sets: [...new Set(behind.values())].map(({ id, at, actor }) => ({
        id,
        at: timestampIn(new Date(at), context.control.policy.timezone),
        by: actor?.by ?? null,
        guessed: actor?.basis === 'guess',
      })),
    };
  },
});
