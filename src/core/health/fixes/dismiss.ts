import * as z from 'zod/mini';
import type { Phrase } from '../../../locales/catalogue';
import { dayAfter } from '../../base/time';
import { saveDismissal } from '../../monitoring/dismissals';
import { today } from '../../vault/config/daily-notes';
import { defineOperation } from '../../vault/operation';
import { appendLog, PATHS_LOGGED } from '../../writes/log/append-log';
import { RULE_NAMES } from '../finding';

const MAX_SNOOZE_DAYS = 3650;

// These are not trimmed or normalized, since they must equal the finding's exactly.
const findingId = {
  rule: z.enum(RULE_NAMES),
  path: z.string().check(z.minLength(1)),
  subject: z.optional(z.string()),
};

/** Snoozes a finding for some days, or ignores it for good if no days are given. `others` are the rest of its row. */
export const dismissFinding = defineOperation({
  name: 'health.dismiss',
  access: 'decide',
  input: z.object({
    ...findingId,
    others: z.optional(z.array(z.object(findingId))),
    days: z.optional(z.int().check(z.positive(), z.lte(MAX_SNOOZE_DAYS))),
  }),
  run: async (context, { days, others = [], ...finding }) => {
    const { rule } = finding;
    const subject = others.length === 0 ? finding.subject : undefined;
    const paths = [...new Set([finding, ...others].map(({ path }) => path))].slice(0, PATHS_LOGGED);
    const until = days === undefined ? undefined : dayAfter(today(context), days);
    const action = until ? 'snooze' : 'ignore';
    await saveDismissal(context, [finding, ...others], { action, until });
    const summary: Phrase = ({ health }) =>
      until ? health.snoozed(rule, until, subject) : health.ignored(rule, subject);
    await appendLog(context, { action: `health.${action}`, summary, paths });
    return { until };
  },
});

export const restoreFinding = defineOperation({
  name: 'health.restore',
  access: 'decide',
  input: z.object(findingId),
  run: async (context, finding) => {
    await saveDismissal(context, finding, { action: 'restore' });
    const summary: Phrase = (t) => t.health.shownAgain(finding.rule, finding.subject);
    await appendLog(context, { action: 'health.restore', summary, paths: [finding.path] });
  },
});
