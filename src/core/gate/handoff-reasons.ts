import { factsOf, hoursWaited, isWaiting } from '../handoffs/waiting';
import type { Context } from '../operation';
import type { SignoffRecord } from '../records/record';
import type { Limits } from './limits';
import type { Reason } from './reason';

export function handoffReasons(context: Context, record: SignoffRecord, { maxWaitHours }: Limits): Reason[] {
  const words = context.t.facts.reasons;
  const { id: handoff, title, path, status } = record;
  if (status === 'untriaged')
    return [{ kind: 'handoff-untriaged', status: 'WARN', message: words.untriaged(title), path, handoff }];
  if (!isWaiting(record) || factsOf(record).length === 0) return [];

  const isOverdue = hoursWaited(context, record) > maxWaitHours;
  const message = isOverdue ? words.overdue(title, maxWaitHours) : words.waiting(title);
  return [{ kind: 'handoff-waiting', status: isOverdue ? 'WARN_HIGH' : 'WARN', message, path, handoff }];
}
