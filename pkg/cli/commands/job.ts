import { Option, type Command } from 'commander';
import { openReview } from '../../../src/core/app/views/operations';
import * as jobs from '../../../src/core/review/jobs/operations';
import type { JobStatus } from '../../../src/core/review/jobs/transitions';
import { respond } from '../invocation';
import { EXIT } from '../output';
import { readFileOption } from '../read-input';
import { listLines, movedReply, reviewLines, trailLines } from '../record-text';
import { waitForJob } from '../wait-for-job';
import { addClaimCommands } from './job-claim';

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
        movedReply(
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
        movedReply(await call.perform(jobs.planJob, { id, plan: await readFileOption(call.terminal, file) })),
      ),
    );

  addClaimCommands(job);

  job
    .command('report <id>')
    .description('hand in a job that you claimed')
    .requiredOption('--file <file>', '{summary, changedFiles[], checks[] or noChecksReason, risks[]}')
    .action(
      respond(async (call, id: string, { file }: WithFile) =>
        movedReply(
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
        movedReply(await call.perform(jobs.reviewJob, { id, ...options })),
      ),
    );

  job
    .command('fail <id>')
    .description('give up on a job')
    .requiredOption('--error <text>', 'what went wrong')
    .requiredOption('--next <text>', 'what should be tried or checked next')
    .action(
      respond(async (call, id: string, options: { error: string; next: string }) =>
        movedReply(await call.perform(jobs.failJob, { id, ...options })),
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
          movedReply(await call.perform(operation, { id, reason })),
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
        return { json, lines: () => listLines(json.jobs, 'No jobs.') };
      }),
    );
}
