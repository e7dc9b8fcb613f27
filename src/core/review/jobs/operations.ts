import * as z from 'zod/mini';
import { PERSON } from '../../base/caller';
import { SignoffError } from '../../base/errors';
import { checkOrThrow, filledText } from '../../base/validation';
import { unreadableJson } from '../../records/common-json';
import { MAX_WHY_LENGTH } from '../../records/compose';
import { getRecord, loadRecords } from '../../records/load-records';
import { lastEvent } from '../../records/record';
import { submission, submit, submittedFields } from '../../records/submissions/submit';
import { defineOperation } from '../../vault/operation';
import { planReader, planSchema } from './contract';
import { jobJson, stepJob } from './job-records';
import { isEditedSinceApproval, jobType } from './job-type';
import { compareWrites, readReport } from './report';
import { JOB_STATUSES, planSteps, replanSteps } from './transitions';

const id = filledText;
const remark = filledText.check(z.maxLength(MAX_WHY_LENGTH / 2 - 20));

export const listJobs = defineOperation({
  name: 'job.list',
  access: 'read',
  input: z.object({ status: z.optional(z.enum([...JOB_STATUSES, 'conflicted'])) }),
  run: async (context, { status }) => {
    const { records, problems } = await loadRecords(context, { kinds: ['job'] });
    const chosen = records.filter((record) => !status || record.status === status);
    return {
      jobs: await Promise.all(chosen.map((record) => jobJson(record, context))),
      unreadable: unreadableJson(context, problems),
    };
  },
});

export const showJob = defineOperation({
  name: 'job.show',
  access: 'read',
  input: z.object({ id }),
  run: async (context, input) => jobJson(await getRecord(context, input.id, 'job'), context),
});

export const createJob = defineOperation({
  name: 'job.create',
  access: 'report',
  addsRecords: true,
  input: z.object({ contract: submission }),
  run: async (context, { contract }) => jobJson(await submit(context, jobType, contract), context),
});

export const planJob = defineOperation({
  name: 'job.plan',
  access: 'report',
  input: z.object({ id, plan: submission }),
  run: (context, input) => {
    const plan = checkOrThrow(planSchema, submittedFields(input.plan, planReader));
    return stepJob(context, input.id, 'plan', (contract) => planSteps(contract, plan, context));
  },
});

export const reportJob = defineOperation({
  name: 'job.report',
  access: 'report',
  input: z.object({ id, report: submission }),
  run: (context, input) => {
    const report = readReport(input.report);
    return stepJob(context, input.id, 'report', async (_, record) => {
      const value = { ...report, mismatch: await compareWrites(context, record, report.changedFiles ?? []) };
      return [{ action: 'report', to: 'review', part: { name: 'report', value } }];
    });
  },
});

export const reviewJob = defineOperation({
  name: 'job.review',
  access: 'report',
  input: z.object({
    id,
    verdict: z._default(z.enum(['done', 'rework']), 'done'),
    comment: z.optional(remark),
  }),
  run: (context, { id: jobId, verdict, comment }) =>
    stepJob(context, jobId, verdict === 'done' ? 'accept' : 'rework', (contract, record) => {
      if (record.status === 'review' && lastEvent(record, 'claim')?.by === context.caller) {
        throw new SignoffError('refused', (t) => t.jobs.ownWork(context.caller));
      }
      if (verdict === 'done' && isEditedSinceApproval(record) && context.caller !== PERSON)
        throw new SignoffError('refused', (t) => t.jobs.changedWhileRunning(record.id));
      if (verdict === 'done') return [{ action: 'accept', to: 'done', why: comment }];
      if (!comment) throw new SignoffError('invalid-input', (t) => t.jobs.reworkNeedsComment);
      return replanSteps('rework', contract, context, comment);
    }),
});

export const failJob = defineOperation({
  name: 'job.fail',
  access: 'report',
  input: z.object({ id, error: remark, next: remark }),
  run: (context, { id: jobId, error, next }) =>
    stepJob(context, jobId, 'fail', () => [
      { action: 'fail', to: 'failed', why: `${error} — Next: ${next}` },
    ]),
});

export const retryJob = defineOperation({
  name: 'job.retry',
  access: 'report',
  input: z.object({ id, reason: z.optional(remark) }),
  run: (context, input) =>
    stepJob(context, input.id, 'retry', (contract) => replanSteps('retry', contract, context, input.reason)),
});

export const cancelJob = defineOperation({
  name: 'job.cancel',
  access: 'report',
  input: z.object({ id, reason: z.optional(remark) }),
  run: (context, input) =>
    stepJob(context, input.id, 'cancel', () => [{ action: 'cancel', to: 'cancelled', why: input.reason }]),
});
