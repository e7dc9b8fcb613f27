import * as z from 'zod/mini';
import { assignJob, claimJob, renewJob } from '../../../../src/core/review/jobs/claim';
import { contractSchema, planSchema, reportSchema } from '../../../../src/core/review/jobs/contract';
import type { JobJson } from '../../../../src/core/review/jobs/job-records';
import * as jobs from '../../../../src/core/review/jobs/operations';
import { recordReply } from '../reply';
import { defineTool, type ToolCall } from '../tool';
import { actionFields, optionalText } from '../tool-input';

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
  ...actionFields(claimJob.input, { id: 'Optional for create and claim' }),
  ...actionFields(contractSchema, {
    intent: '',
    allowedActions: 'e.g. read_files, run_tests, write_files, deploy',
  }),
  actor: optionalText('Who asked, e.g. telegram:42'),
  ...actionFields(contractSchema, { workspace: '', domains: '', riskLevel: '', requiresApproval: '' }),
  ...actionFields(planSchema, { plan: '', riskNotes: '', acceptance: '' }),
  executor: optionalText('Recommended; for assign, who'),
  ...actionFields(claimJob.input, { minutes: 'Length of the lease' }),
  ...actionFields(reportSchema, { summary: '', changedFiles: '', checks: '', noChecksReason: '', risks: '' }),
  ...actionFields(jobs.reviewJob.input, { comment: '' }),
  ...actionFields(jobs.failJob.input, { error: '', next: 'fail: what to try after the error' }),
});

export const jobTool = defineTool({
  name: 'job',
  description:
    'Work that may need approval. create: intent, allowedActions, plan. Claim it once it is queued. report: summary, changedFiles, checks. A reviewer accepts it or asks for rework.',
  readOnly: false,
  onlyAdds: true,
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
