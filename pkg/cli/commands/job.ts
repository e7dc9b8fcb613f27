import { Option, type Command } from 'commander';
import { openReview } from '../../../src/core/app/views/operations';
import { assignJob, claimJob, renewJob } from '../../../src/core/review/jobs/claim';
import * as jobs from '../../../src/core/review/jobs/operations';
import type { JobStatus } from '../../../src/core/review/jobs/transitions';
import { respond } from '../program/invocation';
import { EXIT } from '../program/output';
import { readFileOption } from '../program/read-input';
import { waitForJob } from '../wait-for-job';
import { recordListLines, reviewLines, trailLines, transitionReply } from './replies';

const CONTRACT_HELP = `
A contract; only "intent" is required, and one with a "plan" is planned at once:
  {"intent": "Fix the broken links", "allowedActions": ["read_files", "write_files"],
   "plan": ["List them", "Mend them"], "jobId": "links-1", "workspace": "02 Work"}`;

type WithFile = { file: string };
type WithReason = { reason?: string };

export function addJobCommands(program: Command): void {
  const job = program.command('job').description('work that an agent asks to do, does, and reports on');

  job
    .command('create')
    .description('submit a job')
    .requiredOption('--file <file>', 'the contract; - reads standard input')
    .addHelpText('after', CONTRACT_HELP)
    .action(
      respond(async (call, { file }: WithFile) =>
        transitionReply(
          await call.perform(jobs.createJob, { contract: await readFileOption(call.terminal, file) }),
        ),
      ),
    );

  job
    .command('plan <id>')
    .description('add a plan to a draft, which the policy then queues or holds for approval')
    .requiredOption('--file <file>', '{plan[], riskNotes[], acceptance[], recommendedExecutor}')
    .action(
      respond(async (call, id: string, { file }: WithFile) =>
        transitionReply(
          await call.perform(jobs.planJob, { id, plan: await readFileOption(call.terminal, file) }),
        ),
      ),
    );

  addClaimCommands(job);

  job
    .command('report <id>')
    .description('hand in a job that you claimed')
    .requiredOption('--file <file>', '{summary, changedFiles[], checks[] or noChecksReason, risks[]}')
    .action(
      respond(async (call, id: string, { file }: WithFile) =>
        transitionReply(
          await call.perform(jobs.reportJob, { id, report: await readFileOption(call.terminal, file) }),
        ),
      ),
    );

  job
    .command('review <id>')
    .description("close another agent's job, or send it back")
    .option('--verdict <verdict>', 'done or rework', 'done')
    .option('--comment <text>', 'required for rework')
    .action(
      respond(async (call, id: string, options: { verdict: 'done' | 'rework'; comment?: string }) =>
        transitionReply(await call.perform(jobs.reviewJob, { id, ...options })),
      ),
    );

  job
    .command('fail <id>')
    .description('give up on a job')
    .requiredOption('--error <text>', 'what went wrong')
    .requiredOption('--next <text>', 'what should be tried or checked next')
    .action(
      respond(async (call, id: string, options: { error: string; next: string }) =>
        transitionReply(await call.perform(jobs.failJob, { id, ...options })),
      ),
    );

  for (const [name, description, operation] of [
    ['retry', 'send a failed job through the policy again', jobs.retryJob],
    ['cancel', 'end a job that is no longer wanted', jobs.cancelJob],
  ] as const) {
    job
      .command(`${name} <id>`)
      .description(description)
      .option('--reason <text>', 'goes into the trail')
      .action(
        respond(async (call, id: string, { reason }: WithReason) =>
          transitionReply(await call.perform(operation, { id, reason })),
        ),
      );
  }

  job
    .command('show <id>')
    .description('a job with its plan, report and trail')
    .addOption(
      new Option('--wait [seconds]', 'first wait until its status changes; exit with 1 if it does not')
        .preset('300')
        .argParser(Number),
    )
    .option('--while <status>', 'the status that you last saw, so that --wait cannot miss a change')
    .action(
      respond(async (call, id: string, { wait, ...options }: { wait?: number; while?: string }) => {
        const show = () => call.perform(jobs.showJob, { id });
        const waited = wait === undefined ? undefined : await waitForJob(show, { wait, ...options });
        const json = waited ?? (await show());
        const shown = call.options.json ? [] : reviewLines(await call.perform(openReview, { id }));
        const exitCode = waited?.timedOut ? EXIT.checkFailed : EXIT.done;
        return { json, lines: () => [...shown, ...trailLines(json)], exitCode };
      }),
    );

  job
    .command('list')
    .description('all jobs, oldest first')
    .option('--status <status>', 'only those with this status')
    .action(
      respond(async (call, { status }: { status?: JobStatus }) => {
        const json = await call.perform(jobs.listJobs, { status });
        return { json, lines: () => recordListLines(json.jobs, 'No jobs.') };
      }),
    );
}

const LEASE = [
  '--minutes <count>',
  'how long the lease lasts (default: policy.leaseMinutes, else 60)',
  Number,
] as const;

type WithLease = { minutes?: number };

function addClaimCommands(job: Command): void {
  job
    .command('claim [id]')
    .description('take a queued job, or the oldest one that suits you, under a lease')
    .option(...LEASE)
    .action(
      respond(async (call, id: string | undefined, { minutes }: WithLease) => {
        const claimed = await call.perform(claimJob, { id, minutes });
        if (claimed) return transitionReply(claimed);
        const json = { jobId: null, status: null, path: null };
        return { json, lines: () => ['No job is queued for you.'], exitCode: EXIT.checkFailed };
      }),
    );

  job
    .command('renew <id>')
    .description('extend your lease, so that the job is not shown as stuck')
    .option(...LEASE)
    .action(
      respond(async (call, id: string, { minutes }: WithLease) =>
        transitionReply(await call.perform(renewJob, { id, minutes })),
      ),
    );

  job
    .command('assign <id>')
    .description('give a job to one agent or profile; a stuck one goes through the policy again')
    .requiredOption('--to <agent>', 'such as codex or hermes/work')
    .action(
      respond(async (call, id: string, { to }: { to: string }) =>
        transitionReply(await call.perform(assignJob, { id, to })),
      ),
    );
}
