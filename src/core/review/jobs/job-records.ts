import type { Phrase } from '../../../locales/catalogue';
import { commonJson } from '../../records/common-json';
import { getRecord, loadRecords } from '../../records/load-records';
import { lastEvent, type SignoffRecord, type TrailStep } from '../../records/record';
import { advance } from '../../records/store';
import type { Context } from '../../vault/context';
import { approvalComment } from './approval-comment';
import { assigneeOf } from './assignment';
import { jobOf, type Contract } from './contract';
import { ratingsFor, settingHolding, whyHeldBy } from './gate-hold';
import { isStuck, leaseEndOf } from './lease';
import { notesListed, WRITES } from './report';
import { assess, obstacleOf, type Obstacle } from './risk';
import type { JobStatus } from './transitions';

export type JobJson = Awaited<ReturnType<typeof jobJson>>;

export async function jobJson(record: SignoffRecord, context: Context) {
  const { held, advice } = await whyWaiting(record, context);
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
    heldBecause: held ?? null,
    waitsBecause: advice?.(context.t) ?? null,
    approvalComment: approvalComment(record) ?? null,
    writes: notesListed(record, WRITES),
    contract,
    plan: plan ?? null,
    report: report ?? null,
  };
}

interface Wait {
  /** What keeps it waiting for approval. */
  readonly obstacle?: Obstacle;
  /** Why the gate holds it. */
  readonly held?: string;
  /** Names the setting that would let such jobs through. */
  readonly advice?: Phrase;
}

/** Why a job waits for approval or at the gate. It is empty for any other job. */
export async function whyWaiting(record: SignoffRecord, context: Context): Promise<Wait> {
  if (record.status === 'waiting_approval') {
    const obstacle = obstacleOf(jobOf(record.payload).contract, context.control.policy);
    if (!obstacle) return {};
    const action = 'action' in obstacle ? obstacle.action : '';
    return { obstacle, advice: (t) => t.jobs.obstacle(obstacle.kind, action) };
  }
  const rated = await ratingsFor(record, context);
  if (!rated) return {};
  const setting = settingHolding(rated, record, context);
  return {
    held: whyHeldBy(rated, record, context),
    advice: setting ? (t) => t.jobs.gateSetting(setting) : undefined,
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
