import * as z from 'zod/mini';
import { openReview } from '../../../src/core/app/views/operations';
import { assignJob, claimJob, renewJob } from '../../../src/core/review/jobs/claim';
import * as jobs from '../../../src/core/review/jobs/operations';
import { defineCommand } from '../program/define-command';
import { EXIT, unreadableLines } from '../program/output';
import { FILE_FIELD, readFileOption } from '../program/read-input';
import { waitForJob, waitInput } from '../wait-for-job';
import { recordListLines, reviewLines, trailLines, transitionReply } from './replies';

const CONTRACT_HELP = `
A contract; only "intent" is required, and one with a "plan" is planned at once:
  {"intent": "Fix the broken links", "allowedActions": ["read_files", "write_files"],
   "plan": ["List them", "Mend them"], "jobId": "links-1", "workspace": "02 Work"}`;

const LEASE_HELP = '<count> how long the lease lasts (default: policy.leaseMinutes, else 60)';

const create = defineCommand({
  usage: 'create',
  description: 'submit a job',
  input: z.object(FILE_FIELD),
  options: { file: '<file> the contract; - reads standard input' },
  helpAfter: CONTRACT_HELP,
  run: async (call, { file }) =>
    transitionReply(
      await call.perform(jobs.createJob, { contract: await readFileOption(call.terminal, file) }),
    ),
});

const plan = defineCommand({
  usage: 'plan <id>',
  description: 'add a plan to a draft, which the policy then queues or holds for approval',
  input: z.extend(jobs.planJob.input, FILE_FIELD),
  options: { file: '<file> {plan[], riskNotes[], acceptance[], recommendedExecutor}' },
  run: async (call, { id, file }) =>
    transitionReply(
      await call.perform(jobs.planJob, { id, plan: await readFileOption(call.terminal, file) }),
    ),
});

const claim = defineCommand({
  usage: 'claim [id]',
  description: 'take a queued job, or the oldest one that suits you, under a lease',
  input: claimJob.input,
  options: { minutes: LEASE_HELP },
  async run(call, input) {
    const claimed = await call.perform(claimJob, input);
    if (claimed) return transitionReply(claimed);
    const json = { jobId: null, status: null, path: null };
    return { json, lines: () => ['No job is queued for you.'], exitCode: EXIT.checkFailed };
  },
});

const renew = defineCommand({
  usage: 'renew <id>',
  description: 'extend your lease, so that the job is not shown as stuck',
  input: renewJob.input,
  options: { minutes: LEASE_HELP },
  run: async (call, input) => transitionReply(await call.perform(renewJob, input)),
});

const assign = defineCommand({
  usage: 'assign <id>',
  description: 'give a job to one agent or profile; a stuck one goes through the policy again',
  input: assignJob.input,
  options: { to: '<agent> such as codex or hermes/work' },
  run: async (call, input) => transitionReply(await call.perform(assignJob, input)),
});

const report = defineCommand({
  usage: 'report <id>',
  description: 'hand in a job that you claimed',
  input: z.extend(jobs.reportJob.input, FILE_FIELD),
  options: { file: '<file> {summary, changedFiles[], checks[] or noChecksReason, risks[]}' },
  run: async (call, { id, file }) =>
    transitionReply(
      await call.perform(jobs.reportJob, { id, report: await readFileOption(call.terminal, file) }),
    ),
});

const review = defineCommand({
  usage: 'review <id>',
  description: "close another agent's job, or send it back",
  input: jobs.reviewJob.input,
  options: { verdict: '<verdict> done or rework', comment: '<text> required for rework' },
  run: async (call, input) => transitionReply(await call.perform(jobs.reviewJob, input)),
});

const fail = defineCommand({
  usage: 'fail <id>',
  description: 'give up on a job',
  input: jobs.failJob.input,
  options: { error: '<text> what went wrong', next: '<text> what should be tried or checked next' },
  run: async (call, input) => transitionReply(await call.perform(jobs.failJob, input)),
});

const retry = defineCommand({
  usage: 'retry <id>',
  description: 'send a failed job through the policy again',
  input: jobs.retryJob.input,
  options: { reason: '<text> goes into the trail' },
  run: async (call, input) => transitionReply(await call.perform(jobs.retryJob, input)),
});

const cancel = defineCommand({
  usage: 'cancel <id>',
  description: 'end a job that is no longer wanted',
  input: jobs.cancelJob.input,
  options: { reason: '<text> goes into the trail' },
  run: async (call, input) => transitionReply(await call.perform(jobs.cancelJob, input)),
});

const show = defineCommand({
  usage: 'show <id>',
  description: 'a job with its plan, report and trail',
  input: z.extend(jobs.showJob.input, z.partial(waitInput).shape),
  options: {
    wait: {
      help: '[seconds] first wait until its status changes; exit with 1 if it does not',
      preset: '300',
    },
    while: '<status> the status that you last saw, so that --wait cannot miss a change',
  },
  async run(call, { id, wait, ...options }) {
    const read = () => call.perform(jobs.showJob, { id });
    const waited = wait === undefined ? undefined : await waitForJob(read, { wait, ...options });
    const json = waited ?? (await read());
    const shown = call.options.json ? [] : reviewLines(await call.perform(openReview, { id }));
    const exitCode = waited?.timedOut ? EXIT.checkFailed : EXIT.done;
    return { json, lines: () => [...shown, ...trailLines(json)], exitCode };
  },
});

const list = defineCommand({
  usage: 'list',
  description: 'all jobs, oldest first',
  input: jobs.listJobs.input,
  options: { status: '<status> only those with this status' },
  async run(call, input) {
    const json = await call.perform(jobs.listJobs, input);
    return {
      json,
      lines: () => [...recordListLines(json.jobs, 'No jobs.'), ...unreadableLines(json.unreadable)],
    };
  },
});

export const jobCommand = defineCommand({
  usage: 'job',
  description: 'work that an agent asks to do, does, and reports on',
  subcommands: [create, plan, claim, renew, assign, report, review, fail, retry, cancel, show, list],
});
