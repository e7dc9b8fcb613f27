import * as z from 'zod/mini';
import { assignJob, claimJob, renewJob } from '../../../../src/core/review/jobs/claim';
import type { JobJson } from '../../../../src/core/review/jobs/job-records';
import * as jobs from '../../../../src/core/review/jobs/operations';
import { count, flag, oneOf, text, texts } from '../fields';
import { recordReply } from '../reply';
import { defineTool, type ToolCall } from '../tool';

const input = z.object({
  action: z.enum([
    'create',
    'plan',
    'assign',
    'claim',
    'renew',
    'report',
    'accept',
    'rework',
    'fail',
    'retry',
    'cancel',
  ]),
  id: text('Optional for create and claim'),
  intent: text(),
  allowedActions: texts('e.g. read_files, run_tests, write_files, deploy'),
  actor: text('Who asked, e.g. telegram:42'),
  workspace: text(),
  domains: texts(),
  riskLevel: oneOf(['low', 'medium', 'high']),
  requiresApproval: flag(),
  plan: texts(),
  riskNotes: texts(),
  acceptance: texts(),
  executor: text('Recommended; for assign, who'),
  minutes: count('Length of the lease'),
  summary: text(),
  changedFiles: texts(),
  checks: texts(),
  noChecksReason: text(),
  risks: texts(),
  comment: text(),
  error: text(),
  next: text('fail: what to try after the error'),
});

export const jobTool = defineTool({
  name: 'job',
  description:
    'Work that may need approval. create: intent, allowedActions, plan. Claim it once it is queued. report: summary, changedFiles, checks. A reviewer accepts it or asks for rework.',
  readOnly: false,
  input,
  run: async (call, sent) => {
    const job = await act(call, sent);
    return job ? recordReply(job) : { json: { id: null, message: 'No job is queued for you.' } };
  },
});

function act(call: ToolCall, sent: z.output<typeof input>): Promise<JobJson | null> {
  const {
    action,
    id,
    comment,
    error,
    next,
    minutes,
    summary,
    changedFiles,
    checks,
    noChecksReason,
    risks,
    ...rest
  } = sent;
  const { plan: steps, riskNotes, acceptance, executor, ...contract } = rest;
  const plan = { plan: steps, riskNotes, acceptance, recommendedExecutor: executor };
  switch (action) {
    case 'create':
      return call.perform(jobs.createJob, { contract: { jobId: id, ...contract, ...plan } });
    case 'plan':
      return call.perform(jobs.planJob, { id, plan });
    case 'claim':
      return call.perform(claimJob, { id, minutes });
    case 'renew':
      return call.perform(renewJob, { id, minutes });
    case 'assign':
      return call.perform(assignJob, { id, to: executor });
    case 'report':
      return call.perform(jobs.reportJob, {
        id,
        report: { summary, changedFiles, checks, noChecksReason, risks },
      });
    case 'accept':
    case 'rework':
      return call.perform(jobs.reviewJob, { id, verdict: action === 'accept' ? 'done' : action, comment });
    case 'fail':
      return call.perform(jobs.failJob, { id, error, next });
    case 'retry':
      return call.perform(jobs.retryJob, { id, reason: comment });
    case 'cancel':
      return call.perform(jobs.cancelJob, { id, reason: comment });
  }
}
