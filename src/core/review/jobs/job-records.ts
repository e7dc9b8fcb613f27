import { commonJson } from '../../records/common-json';
import { getRecord, loadRecords } from '../../records/load-records';
import { lastEvent, type SignoffRecord, type TrailStep } from '../../records/record';
import { advance } from '../../records/store';
import type { Context } from '../../vault/context';
import { approvalComment } from './approval-comment';
import { assigneeOf } from './assignment';
import { jobOf, type Contract } from './contract';
import { whyHeld } from './gate-hold';
import { isStuck, leaseEndOf } from './lease';
import { notesListed, WRITES } from './report';
import { assess } from './risk';
import type { JobStatus } from './transitions';

export type JobJson = Awaited<ReturnType<typeof jobJson>>;

export async function jobJson(record: SignoffRecord, context: Context) {
  const { contract, plan, report } = jobOf(record.payload);
  return {
    ...contract,
    ...commonJson(record),
    jobId: record.id,
    risk: assess(contract, context.control.policy).risk,
    assignee: assigneeOf(record) ?? null,
    executor: lastEvent(record, 'claim')?.by ?? null,
    leaseUntil: leaseEndOf(record) ?? null,
    stuck: isStuck(record, context),
    heldBecause: (await whyHeld(record, context)) ?? null,
    approvalComment: approvalComment(record) ?? null,
    writes: notesListed(record, WRITES),
    contract,
    plan: plan ?? null,
    report: report ?? null,
  };
}

/** Oldest first. */
export async function allJobs(
  context: Context,
  omitOld?: readonly JobStatus[],
): Promise<readonly SignoffRecord[]> {
  return (await loadRecords(context, { kinds: ['job'], omitOld })).records;
}

export async function stepJob(
  context: Context,
  jobId: string,
  action: string,
  stepsFor: (contract: Contract, record: SignoffRecord) => TrailStep[] | Promise<TrailStep[]>,
): Promise<JobJson> {
  const record = await getRecord(context, jobId, 'job');
  await advance(context, record, action, await stepsFor(jobOf(record.payload).contract, record));
  return jobJson(await getRecord(context, record.id), context);
}
