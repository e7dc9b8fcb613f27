import * as z from 'zod/mini';
import { SignoffError } from '../errors';
import { defineOperation, type Context } from '../operation';
import { commonJson } from '../records/common-json';
import { MAX_WHY_LENGTH } from '../records/compose';
import { getRecord, loadRecords } from '../records/load-records';
import { lastEvent, type SignoffRecord, type Step } from '../records/record';
import { advance } from '../records/store';
import { fieldsOf, submission, submit } from '../records/submit';
import { checkOrThrow, filledText } from '../validation';
import { jobOf, planReader, planSchema, reportReader, reportSchema, type Contract } from './contract';
import { jobType } from './job-type';
import { assess } from './risk';
import { againSteps, planSteps } from './steps';
import { suits } from './suits';
import { JOB_STATUSES } from './transitions';

const id = filledText;
const remark = filledText.check(z.maxLength(MAX_WHY_LENGTH / 2 - 20));

export type JobJson = ReturnType<typeof jobJson>;

function jobJson(record: SignoffRecord, { control }: Context) {
  const { contract, plan, report } = jobOf(record.payload);
  return {
    ...contract,
    ...commonJson(record),
    jobId: record.id,
    risk: assess(contract, control.policy).risk,
    executor: lastEvent(record, 'claim')?.by ?? null,
    contract,
    plan: plan ?? null,
    report: report ?? null,
  };
}

async function step(
  context: Context,
  jobId: string,
  action: string,
  stepsFor: (contract: Contract, record: SignoffRecord) => Step[],
): Promise<JobJson> {
  const record = await getRecord(context, jobId, 'job');
  await advance(context, record, action, stepsFor(jobOf(record.payload).contract, record));
  return jobJson(await getRecord(context, record.id), context);
}

async function allJobs(context: Context): Promise<SignoffRecord[]> {
  return (await loadRecords(context, { types: [jobType] })).records.filter(
    (record) => record.type === jobType,
  );
}

export const listJobs = defineOperation({
  name: 'job.list',
  access: 'read',
  input: z.object({ status: z.optional(z.enum([...JOB_STATUSES, 'conflicted'])) }),
  run: async (context, { status }) => ({
    jobs: (await allJobs(context))
      .filter((record) => !status || record.status === status)
      .map((record) => jobJson(record, context)),
  }),
});

export const showJob = defineOperation({
  name: 'job.show',
  access: 'read',
  input: z.object({ id }),
  run: async (context, input) => jobJson(await getRecord(context, input.id, 'job'), context),
});

export const createJob = defineOperation({
  name: 'job.create',
  access: 'write',
  input: z.object({ contract: submission }),
  run: async (context, { contract }) => jobJson(await submit(context, jobType, contract), context),
});

export const planJob = defineOperation({
  name: 'job.plan',
  access: 'write',
  input: z.object({ id, plan: submission }),
  run: (context, input) => {
    const plan = checkOrThrow(planSchema, fieldsOf(input.plan, planReader));
    return step(context, input.id, 'plan', (contract) => planSteps(contract, plan, context));
  },
});

/** Null when no id is given and nothing is queued for this agent. */
export const claimJob = defineOperation({
  name: 'job.claim',
  access: 'write',
  input: z.object({ id: z.optional(id) }),
  run: async (context, input) => {
    const jobId = input.id ?? (await allJobs(context)).find((record) => suits(record, context.caller))?.id;
    if (jobId === undefined) return null;
    return step(context, jobId, 'claim', (_, record) => {
      if (record.doubt?.kind === 'changed-by-hand') {
        throw new SignoffError('refused', (t) => t.jobs.claimInDoubt(record.id));
      }
      if (record.status === 'waiting_approval')
        throw new SignoffError('refused', (t) => t.jobs.notApproved(record.id));
      return [{ action: 'claim', to: 'running' }];
    });
  },
});

export const reportJob = defineOperation({
  name: 'job.report',
  access: 'write',
  input: z.object({ id, report: submission }),
  run: (context, input) => {
    const value = checkOrThrow(reportSchema, fieldsOf(input.report, reportReader));
    return step(context, input.id, 'report', () => [
      { action: 'report', to: 'review', part: { name: 'report', value } },
    ]);
  },
});

export const reviewJob = defineOperation({
  name: 'job.review',
  access: 'write',
  input: z.object({
    id,
    verdict: z._default(z.enum(['done', 'rework']), 'done'),
    comment: z.optional(remark),
  }),
  run: (context, { id: jobId, verdict, comment }) =>
    step(context, jobId, verdict === 'done' ? 'accept' : 'rework', (contract, record) => {
      if (record.status === 'review' && lastEvent(record, 'claim')?.by === context.caller) {
        throw new SignoffError('refused', (t) => t.jobs.ownWork(context.caller));
      }
      if (verdict === 'done') return [{ action: 'accept', to: 'done', why: comment }];
      if (!comment) throw new SignoffError('invalid-input', (t) => t.jobs.reworkNeedsComment);
      return againSteps('rework', contract, context, comment);
    }),
});

export const failJob = defineOperation({
  name: 'job.fail',
  access: 'write',
  input: z.object({ id, error: remark, next: remark }),
  run: (context, { id: jobId, error, next }) =>
    step(context, jobId, 'fail', () => [{ action: 'fail', to: 'failed', why: `${error} — Next: ${next}` }]),
});

export const retryJob = defineOperation({
  name: 'job.retry',
  access: 'write',
  input: z.object({ id, reason: z.optional(remark) }),
  run: (context, input) =>
    step(context, input.id, 'retry', (contract) => againSteps('retry', contract, context, input.reason)),
});

export const cancelJob = defineOperation({
  name: 'job.cancel',
  access: 'write',
  input: z.object({ id, reason: z.optional(remark) }),
  run: (context, input) =>
    step(context, input.id, 'cancel', () => [{ action: 'cancel', to: 'cancelled', why: input.reason }]),
});
