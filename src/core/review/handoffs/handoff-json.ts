import { timestampIn } from '../../base/time';
import { commonJson } from '../../records/common-json';
import { getRecord } from '../../records/load-records';
import type { SignoffRecord } from '../../records/record';
import type { Context } from '../../vault/context';
import { handoffOf, handoffProblems } from './handoff';
import { loadRelations, type RelationsOf } from './relations';
import { hoursWaited, isWaiting, waitingSince } from './waiting';

export type HandoffJson = ReturnType<typeof handoffJson>;

export function handoffJson(record: SignoffRecord, context: Context, relations: RelationsOf) {
  const { conflicts, proposal = null } = relations(record.id);
  const pending = isWaiting(record);
  const since = new Date(waitingSince(context, record));
  return {
    ...handoffOf(record.payload),
    ...commonJson(record),
    handoff: record.payload.handoff,
    problems: handoffProblems(record.payload).map((problem) => problem.cause(context.t)),
    pending,
    waitingSince: pending ? timestampIn(since, context.control.policy.timezone) : null,
    waitingHours: pending ? Math.floor(hoursWaited(context, record) * 10) / 10 : null,
    conflicts,
    proposal,
  };
}

export async function loadHandoffJson(context: Context, id: string): Promise<HandoffJson> {
  const record = await getRecord(context, id, 'handoff');
  return handoffJson(record, context, await loadRelations(context, record));
}
