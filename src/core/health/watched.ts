import { hotMemoryFull } from '../assistant/memory/hot-memory-full';
import { auditFindings } from '../monitoring/audit/findings';
import { scheduleFindings } from '../monitoring/schedules/rules';
import { watchSchedules } from '../monitoring/schedules/watch';
import type { Context } from '../vault/context';
import type { Finding } from './finding';

/** The findings that come from schedules, memory and the audit, and not from the notes. */
export async function watchedFindings(context: Context): Promise<Finding[]> {
  const { standings, unreadable } = await watchSchedules(context);
  const now = context.clock.now().getTime();
  return [
    ...scheduleFindings(context, standings),
    ...(await hotMemoryFull(context)),
    ...unreadable.map(({ path, cause }): Finding => {
      return { rule: 'invalid-record', severity: 'error', path, message: cause(context.t), remedies: [] };
    }),
    ...(await auditFindings(context))
      .filter(({ dueAt }) => dueAt <= now)
      .map(({ rule, severity, path, subject, message }): Finding => {
        return { rule, severity, path, subject, message, remedies: [{ kind: 'accept', subject }] };
      }),
  ];
}
