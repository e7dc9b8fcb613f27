import * as z from 'zod/mini';
import { dayAfter } from '../../base/text/time';
import { saveDismissal } from '../../monitoring/dismissals';
import { today } from '../../vault/config/daily-notes';
import { defineOperation } from '../../vault/operation';
import { appendLog } from '../../writes/log/append-log';
import { RULES } from '../finding';

const MAX_SNOOZE_DAYS = 3650;

// Not trimmed or tidied: they must equal the finding's to the letter.
const findingId = {
  rule: z.enum(RULES),
  path: z.string().check(z.minLength(1)),
  subject: z.optional(z.string()),
};

/** Snoozes a finding for some days, or without any ignores it for good. */
export const dismissFinding = defineOperation({
  name: 'health.dismiss',
  access: 'decide',
  input: z.object({ ...findingId, days: z.optional(z.int().check(z.positive(), z.lte(MAX_SNOOZE_DAYS))) }),
  run: async (context, { days, ...finding }) => {
    const { rule, path, subject } = finding;
    const { health } = context.t;
    const until = days === undefined ? undefined : dayAfter(today(context), days);
    const action = until ? 'snooze' : 'ignore';
    await saveDismissal(context, finding, { action, until });
    const summary = until ? health.snoozed(rule, until, subject) : health.ignored(rule, subject);
    await appendLog(context, { action: `health.${action}`, summary, paths: [path] });
    return { until };
  },
});

export const restoreFinding = defineOperation({
  name: 'health.restore',
  access: 'decide',
  input: z.object(findingId),
  run: async (context, finding) => {
    await saveDismissal(context, finding, { action: 'restore' });
    const summary = context.t.health.shownAgain(finding.rule, finding.subject);
    await appendLog(context, { action: 'health.restore', summary, paths: [finding.path] });
  },
});
